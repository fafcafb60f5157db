#pragma once

#include <span>
#include <spikecube/core/simd.hpp>
// simd.hpp must see the intrinsics before Eigen does.
#include <Eigen/Core>
#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <numeric>
#include <spikecube/core/error.hpp>
#include <utility>
#include <vector>

namespace spikecube {

/// Sizes and positions are signed, as Eigen's are.
using index = Eigen::Index;

/// A `std::vector` that also takes signed sizes and positions.
template <class T, class Allocator = std::allocator<T>>
class list : public std::vector<T, Allocator> {
    using base = std::vector<T, Allocator>;

public:
    list() = default;
    list(std::initializer_list<T> items) : base(items) {}
    list(base items) : base(std::move(items)) {}  // NOLINT(*-explicit-*)
    explicit list(std::integral auto count) : base(static_cast<std::size_t>(count)) {}
    list(std::integral auto count, const T& item) : base(static_cast<std::size_t>(count), item) {}
    template <std::input_iterator Iterator>
    list(Iterator first, Iterator last) : base(first, last) {}

    T& operator[](std::integral auto i) { return base::operator[](static_cast<std::size_t>(i)); }
    const T& operator[](std::integral auto i) const {
        return base::operator[](static_cast<std::size_t>(i));
    }

    /// `size()`, signed.
    [[nodiscard]] index count() const { return static_cast<index>(base::size()); }
    void resize(std::integral auto count) { base::resize(static_cast<std::size_t>(count)); }
    void reserve(std::integral auto count) { base::reserve(static_cast<std::size_t>(count)); }
};

template <class T>
using aligned_list = list<T, simd::allocator<T>>;

/// 0, 1, ..., count - 1.
template <class T = index>
[[nodiscard]] list<T> indices(index count) {
    list<T> all(count);
    std::iota(all.begin(), all.end(), T{0});
    return all;
}

namespace detail {

/// One sort serves every key of a type.
template <class Key>
list<index> positions_in_order(list<std::pair<Key, index>> keyed, index kept) {
    if (kept < keyed.count()) {
        std::nth_element(keyed.begin(), keyed.begin() + kept, keyed.end());
        keyed.resize(kept);
    }
    std::sort(keyed.begin(), keyed.end());  // NOLINT(*-use-ranges): this compiles faster
    list<index> order(keyed.size());
    for (index i = 0; i < order.count(); ++i) order[i] = keyed[i].second;
    return order;
}

}  // namespace detail

/// The numbers below `count` by ascending `key(number)`, or the first `kept`. Ties keep their
/// order.
template <class Key>
[[nodiscard]] list<index> order_by(index count, const Key& key, index kept = PTRDIFF_MAX) {
    using own = std::decay_t<decltype(key(count))>;
    using compared = std::conditional_t<std::is_floating_point_v<own>, double, own>;
    list<std::pair<compared, index>> keyed(count);
    for (index i = 0; i < count; ++i) keyed[i] = {static_cast<compared>(key(i)), i};
    return detail::positions_in_order(std::move(keyed), kept);
}

/// The positions that share each key, in the order of the keys.
[[nodiscard]] inline list<list<index>> positions_by_key(const list<index>& keys) {
    list<list<index>> groups;
    for (const index i : order_by(keys.count(), [&](index k) { return keys[k]; })) {
        if (groups.empty() || keys[groups.back()[0]] != keys[i]) groups.emplace_back();
        groups.back().push_back(i);
    }
    return groups;
}

/// The items at the given positions.
template <class T>
[[nodiscard]] list<T> pick(const list<T>& items, const list<index>& positions) {
    list<T> picked;
    picked.reserve(positions.size());
    for (const index i : positions) {
        require(i >= 0 && i < items.count(), "there is no position ", i, " among ", items.count());
        picked.push_back(items[i]);
    }
    return picked;
}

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
