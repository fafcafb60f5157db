#pragma once

#include <cstdint>
#include <span>
#include <spikecube/cube/ordering.hpp>

namespace spikecube::cube {

/// A bit for each of the `word_size` places from `first`. `fires(place)` gives the mask of a pack.
[[gnu::always_inline]] inline std::uint64_t word_from(index first, auto&& fires) {
    std::uint64_t set = 0;
#pragma GCC unroll 4
    for (unsigned k = 0; k < word_size; k += simd::width)
        set |= std::uint64_t{simd::bits(fires(first + k))} << k;
    return set;
}

/// The units that fire in one step. Spikes are too random for branch prediction, so the list is
/// built without branching on them.
class spike_list {
public:
    /// For the `units` places from `first`.
    spike_list(place first, index units)
        : first_(first),
          end_(first + units),
          busy_((units + word_size - 1) / word_size),
          places_(busy_.count() * word_size) {}

    [[nodiscard]] std::span<const place> places() const { return {places_.data(), count_}; }

    void clear() { count_ = 0; }

    /// Lists the units that fire. `fires(offset)` gives the mask of each pack in turn.
    [[gnu::always_inline]] void assign(auto fires) {
        assign_words([&](index offset)
                         __attribute__((always_inline)) { return word_from(offset, fires); });
    }

    /// The same, where `word_at(offset)` gives the bits of `word_size` units.
    [[gnu::always_inline]] void assign_words(const auto& word_at) {
        word* last = busy_.data();
        for (index offset = 0, end = busy_.count() * word_size; offset < end; offset += word_size) {
            const std::uint64_t set = word_at(offset);
            *last = {set, static_cast<place>(offset)};
            last += static_cast<int>(set != 0);
        }
        place* end = places_.data();
        for (const place first = first_; const auto [set, offset] : std::span(busy_.data(), last))
            end = simd::append_set_bits(set, first + offset, end);
        count_ = static_cast<std::size_t>(end - places_.data());
        while (count_ > 0 && places_[count_ - 1] >= end_) --count_;  // padding
    }

private:
    struct word {
        std::uint64_t set;
        place offset;
    };

    place first_;
    index end_;
    list<word> busy_;  // the words that hold a spike
    list<place> places_;
    std::size_t count_ = 0;
};

}  // namespace spikecube::cube
