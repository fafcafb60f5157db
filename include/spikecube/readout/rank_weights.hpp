#pragma once

#include <algorithm>
#include <limits>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/raster.hpp>

namespace spikecube::readout {

/// mod^(order + 1) from mod^order. It becomes 0 before its square would be denormal.
[[nodiscard]] inline float next_rank_weight(float weight, float mod) {
    return weight * mod < 1e-15F ? 0 : weight * mod;
}

/// The weights of a deSNN output neuron (Doborjeh 2018, eq. 3-12), one per unit. A weight starts at
/// mod^order at its unit's first spike, and then moves by `drift` each step: up with a spike, down
/// without. Units that first fire in one step share an order; those that never fire keep 0.
/// Calls `on_first_spike(unit, order, mod^order)` as each is met.
template <class OnFirstSpike>
void rank_weights(const raster& spikes, float mod, float drift, float* weights,
                  const OnFirstSpike& on_first_spike) {
    constexpr float unseen = std::numeric_limits<float>::max();

    std::fill_n(weights, spikes.units(), unseen);
    float rank_weight = 1;
    index order = 0;
    for (index t = 0; t < spikes.steps(); ++t) {
        const float if_silent = rank_weight - drift * static_cast<float>(spikes.steps() - 1 - t);
        bool any_first = false;
        for (const unit u : spikes.units_at(t)) {
            const bool first = weights[u] == unseen;
            weights[u] = first ? if_silent : weights[u] + 2 * drift;
            any_first |= first;
            if (first) on_first_spike(u, order, rank_weight);
        }
        if (!any_first) continue;
        rank_weight = next_rank_weight(rank_weight, mod);
        ++order;
    }
    vectorised(spikes.units(),
               [&](index u) { weights[u] = weights[u] == unseen ? 0 : weights[u]; });
}

}  // namespace spikecube::readout
