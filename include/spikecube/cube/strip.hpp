#pragma once

#include <cstdint>
#include <span>
#include <spikecube/cube/ordering.hpp>

namespace spikecube::cube {

/// Four blocks of neurons that one source reaches. The engine is limited by its loads, so their
/// places share one word: the first in full, and the others as distances from it.
class strip {
public:
    static constexpr int blocks = 4;
    /// One for each neuron of its blocks, whether or not it has a synapse.
    static constexpr int weights = blocks * simd::block_width;

    /// Takes the first of some ascending blocks, by their places: four, or all that are in reach.
    /// The blocks that follow make up the number, and may lie beyond the last neuron.
    explicit strip(std::span<const place>& ascending)
        : word_(static_cast<std::uint64_t>(ascending[0] / simd::block_width) << shift_of(blocks)) {
        const place first = ascending[0];
        ascending = ascending.subspan(1);
        place distance = 0;
        for (unsigned k = 1; k < blocks; ++k) {
            ++distance;
            if (!ascending.empty() && ascending[0] - first <= reach) {
                distance = (ascending[0] - first) / simd::block_width;
                ascending = ascending.subspan(1);
            }
            word_ |= static_cast<std::uint64_t>(distance) << shift_of(k);
        }
    }

    /// The place of its first neuron.
    [[nodiscard]] std::size_t first() const {
        return (word_ >> shift_of(blocks)) * simd::block_width;
    }

    /// From there to the first neuron of block k.
    [[nodiscard]] std::size_t offset(unsigned k) const {
        return k == 0 ? 0 : ((word_ >> shift_of(k)) & distances) * simd::block_width;
    }

    /// The offsets of the blocks of the pack that starts at a weight.
    [[nodiscard]] simd::spread offsets_from(unsigned weight) const {
        simd::spread at{};
        for (unsigned k = 0; k < at.size(); ++k) at[k] = offset(weight / simd::block_width + k);
        return at;
    }

private:
    static constexpr unsigned distance_bits = 13;
    static constexpr unsigned distances = (1U << distance_bits) - 1;
    static constexpr place reach = (distances - blocks) * simd::block_width;
    static_assert(network::max_neurons / simd::block_width < 1 << 22);

    static constexpr unsigned shift_of(unsigned k) { return 3 + (k - 1) * distance_bits; }

    std::uint64_t word_;
};

}  // namespace spikecube::cube
