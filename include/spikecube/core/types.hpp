#pragma once

#include <span>
#include <spikecube/core/simd.hpp>
// simd.hpp must see the intrinsics before Eigen does.
#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <spikecube/core/list.hpp>
#include <utility>

namespace spikecube {

static_assert(std::is_same_v<index, Eigen::Index>);

template <class T>
using aligned_list = list<T, simd::allocator<T>>;

/// A signal: (channel, time).
using series = Eigen::MatrixXf;

namespace detail {

template <class Real>
bool all_finite(const Real* values, index count) {
    using pack = simd::lanes_of<Real>;
    constexpr index lanes = pack::size;
    const auto zero_or_nan = [&](index i) { return pack::load_unaligned(values + i) * Real{0}; };
    pack sum(0);
    index i = 0;
    for (; i + 4 * lanes <= count; i += 4 * lanes)
        sum += (zero_or_nan(i) + zero_or_nan(i + lanes)) +
               (zero_or_nan(i + 2 * lanes) + zero_or_nan(i + 3 * lanes));
    for (; i + lanes <= count; i += lanes) sum += zero_or_nan(i);
    Real rest = 0;
    for (; i < count; ++i) rest += values[i] * 0;
    return xsimd::all(sum == pack(rest));
}

}  // namespace detail

/// Whether every value is finite. It is several times as fast as Eigen's `allFinite`.
[[nodiscard]] bool all_finite(const auto& matrix) {
    static_assert(std::decay_t<decltype(matrix)>::InnerStrideAtCompileTime == 1,
                  "Its values must be neighbours in memory: copy a row first.");
    if (matrix.outerSize() <= 1 || matrix.outerStride() == matrix.innerSize())
        return detail::all_finite(matrix.data(), matrix.size());
    for (index j = 0; j < matrix.outerSize(); ++j)
        if (!detail::all_finite(matrix.data() + j * matrix.outerStride(), matrix.innerSize()))
            return false;
    return true;
}

/// Some channels of a signal.
[[nodiscard]] inline series with_channels(const series& signal, const list<index>& kept) {
    for (const index row : kept)
        require(row >= 0 && row < signal.rows(), "there is no row ", row, " in a signal of ",
                signal.rows(), " channels");
    series narrow(kept.count(), signal.cols());
    list<std::pair<index, index>> runs;  // of neighbouring rows: the first, and how many
    for (const index row : kept) {
        if (runs.empty() || runs.back().first + runs.back().second != row)
            runs.emplace_back(row, 0);
        ++runs.back().second;
    }
    float* to = narrow.data();
    for (index t = 0; t < signal.cols(); ++t) {
        const float* const step = signal.data() + t * signal.rows();
        if (kept.count() >= 8 * runs.count())
            for (const auto& [first, count] : runs) to = std::copy_n(step + first, count, to);
        else
            for (const index row : kept) *to++ = step[row];
    }
    return narrow;
}

/// Signals that are stored elsewhere, such as a fold's training samples.
using series_refs = list<std::reference_wrapper<const series>>;

/// The number of channels of a set of signals, which may not be empty.
[[nodiscard]] inline index channels_of(const series_refs& samples) {
    require(!samples.empty(), "there are no samples");
    return samples[0].get().rows();
}

/// The number of steps of the longest of some signals.
[[nodiscard]] inline index longest_of(const series_refs& samples) {
    index longest = 0;
    for (const series& x : samples) longest = std::max(longest, x.cols());
    return longest;
}

/// x, y and z in millimetres.
using point = Eigen::Vector3f;

/// One point per column.
using points = Eigen::Matrix3Xf;

}  // namespace spikecube
