#pragma once

// Loops written as formulas. Each nested Eigen expression is a type of its own, which every program
// that includes it pays to compile; a lambda costs almost nothing. See docs/architecture.md.

#include <array>
#include <cassert>
#include <span>
#include <spikecube/core/types.hpp>
#include <type_traits>
#include <utility>

namespace spikecube {

/// The matrix whose entry (i, j) is `entry(i, j)`, called in storage order.
template <class Matrix = Eigen::MatrixXd>
[[nodiscard]] Matrix tabulate(index rows, index columns, const auto& entry) {
    Matrix table(rows, columns);
    auto* next = table.data();
    for (index j = 0; j < columns; ++j)
        for (index i = 0; i < rows; ++i) *next++ = static_cast<Matrix::Scalar>(entry(i, j));
    return table;
}

/// The array, vector or `list` whose entry i is `entry(i)`, called in order.
template <class Vector = Eigen::ArrayXd>
[[nodiscard]] Vector tabulate(index count, const auto& entry) {
    Vector table(count);
    auto* const first = table.data();
    for (index i = 0; i < count; ++i) first[i] = static_cast<Vector::value_type>(entry(i));
    return table;
}

/// term(0) + ... + term(count - 1), in the type of a term. Conditions are counted.
[[nodiscard]] auto sum_over(index count, const auto& term) {
    using term_type = std::decay_t<decltype(term(count))>;
    std::conditional_t<std::is_same_v<term_type, bool>, index, term_type> sum = 0;
    for (index i = 0; i < count; ++i) sum += term(i);
    return sum;
}

/// `body(i)` for every i below `count`, in a form that compilers vectorise at -O2. No call may read
/// what another writes.
[[gnu::always_inline]] inline void vectorised(index count, const auto& body) {
    constexpr index lanes = simd::width;
    index first = 0;
    for (; first + lanes <= count; first += lanes) {
#ifndef __clang__  // which checks for overlap at run time
#pragma GCC ivdep
#endif
        for (index k = 0; k < lanes; ++k) body(first + k);
    }
    for (; first < count; ++first) body(first);
}

/// `sum_over` for long sums of floating-point terms, which it adds in vector lanes.
[[nodiscard]] auto vectorised_sum(index count, const auto& term) {
    using real = std::decay_t<decltype(term(count))>;
    constexpr index lanes = simd::width;
    std::array<real, lanes> sums{};
    real* const lane = sums.data();
    index first = 0;
    for (; first + lanes <= count; first += lanes)
        for (index k = 0; k < lanes; ++k) lane[k] += term(first + k);
    real sum = 0;
    for (; first < count; ++first) sum += term(first);
    for (const real part : sums) sum += part;
    return sum;
}

namespace detail {

template <class Real>
Real dot(const Real* a, const Real* b, index count) {
    using pack = simd::lanes_of<Real>;
    constexpr index lanes = pack::size;
    const auto add = [&](index i, pack sum) {
        return simd::fused<Real>(pack::load_unaligned(a + i), pack::load_unaligned(b + i), sum);
    };
    pack even(0);
    pack odd(0);
    index i = 0;
    for (; i + 2 * lanes <= count; i += 2 * lanes) {
        even = add(i, even);
        odd = add(i + lanes, odd);
    }
    if (i + lanes <= count) even = add(std::exchange(i, i + lanes), even);
    Real sum = simd::total<Real>(even + odd);
    for (; i < count; ++i) sum += a[i] * b[i];
    return sum;
}

}  // namespace detail

/// The sum of the products of two runs of numbers of one length.
[[nodiscard]] inline float dot(std::span<const float> a, std::span<const float> b) {
    assert(a.size() == b.size());
    return detail::dot(a.data(), b.data(), std::ssize(a));
}
[[nodiscard]] inline double dot(std::span<const double> a, std::span<const double> b) {
    assert(a.size() == b.size());
    return detail::dot(a.data(), b.data(), std::ssize(a));
}
[[nodiscard]] auto squared_norm(const auto& values) { return dot(values, values); }

[[nodiscard]] constexpr auto squared(auto x) { return x * x; }

/// The entries of a whole matrix or array, as they lie in memory.
template <class Plain>
    requires std::is_same_v<std::remove_const_t<Plain>, typename Plain::PlainObject>
[[nodiscard]] auto span_of(Plain& values) {
    return std::span(values.data(), static_cast<std::size_t>(values.size()));
}

/// The entries of one column of a matrix, or of a block of one.
template <class Dense>
    requires(!Dense::IsRowMajor)
[[nodiscard]] auto span_of(Dense& values, index column) {
    return std::span(values.data() + column * values.outerStride(),
                     static_cast<std::size_t>(values.rows()));
}

}  // namespace spikecube
