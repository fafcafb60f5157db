#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <spikecube/core/buckets.hpp>
#include <spikecube/cube/ordering.hpp>

namespace spikecube::cube {

/// Fixed synapses from inputs that are active most of the time. Each pack of neurons pulls from its
/// own inputs, so the sums stay in registers.
class feed {
public:
    /// Steps that are best summed together, so that each weight is read once for all of them.
    static constexpr std::size_t steps_at_once = simd::registers == 32 ? 4 : 3;
    using step_columns = std::array<aligned_list<float>, steps_at_once>;

    /// Empty unless the network's neurons have time constants.
    feed(const network& anatomy, const ordering& order) {
        if (anatomy.traits.time_constant.empty()) return;
        pace_ = order.by_place(anatomy.traits.time_constant, 1);
        for (float& value : pace_) value = 1 / value;

        const buckets<synapse> onto(order.packs(), [&](const auto& put) {
            for (const synapse& s : anatomy.synapses)
                if (s.source >= order.neurons()) put(order.place_of(s.target) / simd::width, s);
        });
        list<index> block_of(order.inputs().size(), -1);
        for (index pack = 0; pack < order.packs(); ++pack) {
            for (const auto& [source, target, value] : onto[pack]) {
                index& block = block_of[source - order.neurons()];
                if (block < first_.back()) block = add_block(source - order.neurons());
                weights_[block * simd::width + order.place_of(target) % simd::width] += value;
            }
            while (input_.size() % chains != 0) add_block(0);
            first_.push_back(input_.count());
        }
    }

    [[nodiscard]] bool exists() const { return !pace_.empty(); }

    [[nodiscard]] float weight(index input, place target) const {
        float sum = 0;
        for (index b = first_[target / simd::width]; b < first_[target / simd::width + 1]; ++b)
            if (input_[b] == input) sum += weights_[b * simd::width + target % simd::width];
        return sum;
    }

    /// Per neuron's place: 1 / its time constant.
    [[nodiscard]] const float* pace() const { return pace_.data(); }

    /// Each neuron's weighted input, for some steps.
    template <std::size_t Steps>
    void sum(const step_columns& amplitudes, step_columns& sums) const {
        const std::int32_t* input = input_.data();
        const float* weights = weights_.data();
        const index* const first = first_.data();
        std::array<const float*, Steps> from{};
        std::array<float*, Steps> to{};
        for (std::size_t t = 0; t < Steps; ++t) {
            from[t] = amplitudes[t].data();
            to[t] = sums[t].data();
        }
        for (index pack = 0, packs = first_.count() - 1; pack < packs; ++pack) {
            // NOLINTNEXTLINE(*-member-init): cleared one by one, they stay in registers
            std::array<std::array<simd::floats, chains>, Steps> parts;
#pragma GCC unroll 32
            for (std::size_t k = 0; k < chains * Steps; ++k)
                parts[k / chains][k % chains] = simd::floats(0);
            for (index left = first[pack + 1] - first[pack]; left > 0; left -= index{chains}) {
#pragma GCC unroll 4
                for (std::size_t c = 0; c < chains; ++c, ++input, weights += simd::width) {
                    const auto block = simd::pack::load(weights);
#pragma GCC unroll 8
                    for (std::size_t t = 0; t < Steps; ++t)
                        parts[t][c] += (block * from[t][*input]).lanes;
                }
            }
#pragma GCC unroll 8
            for (std::size_t t = 0; t < Steps; ++t)
                ((parts[t][0] + parts[t][1]) + (parts[t][2] + parts[t][3]))
                    .store_unaligned(to[t] + pack * simd::width);
        }
    }

private:
    static constexpr std::size_t chains = 4;  // independent sums, to hide the latency of each

    index add_block(index input) {
        input_.push_back(static_cast<std::int32_t>(input));
        weights_.resize(input_.count() * simd::width);
        return input_.count() - 1;
    }

    aligned_list<float> pace_;  // 1 / time constant
    list<index> first_{0};      // per pack: its first block
    list<std::int32_t> input_;  // per block
    aligned_list<float> weights_;
};

}  // namespace spikecube::cube
