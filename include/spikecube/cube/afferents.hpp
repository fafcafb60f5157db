#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <spikecube/cube/ordering.hpp>
#include <utility>

namespace spikecube::cube {

/// A synapse, as its target sees it.
struct afferent {
    std::uint32_t slot = 0;  ///< where its weight is
    place source = 0;
};

/// Its slot and source. Reading them as one word saves a load, which is what limits the engine.
[[nodiscard]] inline std::pair<std::size_t, std::size_t> in_one_load(const afferent& synapse) {
    static_assert(std::endian::native == std::endian::little);
    const auto word = std::bit_cast<std::uint64_t>(synapse);
    return {word & UINT32_MAX, word >> 32U};
}

/// Each neuron's synapses, in the order of their sources, and padded to whole bundles.
class afferents {
public:
    static constexpr index bundle = 8;

    afferents() = default;

    /// `for_each_synapse(put)` is run twice, and calls `put(target, afferent)`. Padding points at
    /// the `bundle` slots from `spare` on, whose weights mean nothing.
    afferents(index neurons, index spare, const auto& for_each_synapse)
        : first_(neurons + 1), counts_(neurons) {
        for_each_synapse([&](place target, afferent /*synapse*/) { ++counts_[target]; });
        for (index p = 0; p < neurons; ++p)
            first_[p + 1] =
                first_[p] + static_cast<std::int32_t>((counts_[p] + bundle - 1) / bundle);
        all_.resize((first_.back() + 1) * bundle);
        for (index k = 0; k < all_.count(); ++k)
            all_[k].slot = static_cast<std::uint32_t>(spare + k % bundle);
        std::ranges::fill(counts_, 0);
        for_each_synapse([&](place target, afferent synapse) {
            all_[first_[target] * bundle + counts_[target]++] = synapse;
        });
    }

    [[nodiscard]] std::span<const afferent> of(place p) const {
        return {data() + first_[p] * bundle, static_cast<std::size_t>(counts_[p])};
    }

    /// Per place, and one more: its first bundle.
    [[nodiscard]] const list<std::int32_t>& first_bundle() const { return first_; }
    [[nodiscard]] const afferent* data() const { return all_.data(); }

private:
    list<std::int32_t> first_;
    list<std::int32_t> counts_;
    aligned_list<afferent> all_;
};

}  // namespace spikecube::cube
