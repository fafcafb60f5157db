#pragma once

#include <cstdint>
#include <span>
#include <spikecube/cube/ordering.hpp>

namespace spikecube::cube {

/// The pieces of work of the units that fire, as one list. A loop per unit would end at random, and
/// cost a mispredicted branch for each spike.
class work_list {
public:
    /// How far past its end a list may be read, to prefetch. What stands there is some piece.
    static constexpr index lookahead = 32;

    /// The pieces of the unit at place p are `first[p]` up to `first[p + 1]`.
    explicit work_list(const list<std::int32_t>& first) : pieces_(first.back() + 2 * lookahead) {}

    /// The list, and its length.
    std::pair<const std::int32_t*, index> of(std::span<const place> fired,
                                             const list<std::int32_t>& first) {
        constexpr int step = simd::block_width;
        constexpr int usual = step < 8 ? 12 : 8;  // more than most units have
        const std::int32_t* const starts = first.data();
        std::int32_t* end = pieces_.data();
        for (const place p : fired) {
            const std::int32_t start = starts[p];
            const std::int32_t count = starts[p + 1] - start;

#pragma GCC unroll 4
            for (int k = 0; k < usual; k += step) simd::store_ramp(start + k, end + k);
            for (int k = usual; k < count; k += step) simd::store_ramp(start + k, end + k);
            end += count;
        }
        std::fill_n(end, lookahead, 0);
        return {pieces_.data(), end - pieces_.data()};
    }

private:
    list<std::int32_t> pieces_;
};

}  // namespace spikecube::cube
