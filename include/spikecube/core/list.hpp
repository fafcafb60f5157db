#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <spikecube/core/error.hpp>
#include <utility>
#include <vector>

namespace spikecube {

/// Sizes and positions are signed, as Eigen's are.
using index = std::ptrdiff_t;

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

/// The first of the numbers below `count`, which is at least 1, that has the largest `key(number)`.
[[nodiscard]] index best_by(index count, const auto& key) {
    index best = 0;
    auto most = key(best);
    for (index i = 1; i < count; ++i)
        if (const auto value = key(i); value > most) {
            best = i;
            most = value;
        }
    return best;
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

}  // namespace spikecube
