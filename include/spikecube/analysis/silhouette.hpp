#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/analysis/partition.hpp>
#include <spikecube/core/buckets.hpp>

namespace spikecube::analysis {

/// Cohesion is the mean absolute weight between a neuron and the members of its own cluster, times
/// its membership. Separation is the same for each other cluster that it touches, averaged.
[[nodiscard]] inline Eigen::ArrayXf silhouettes_of(const network& cube, const clusters& found) {
    struct contact {
        std::int32_t cluster;
        float size;
    };
    const buckets<contact> contacts(cube.neuron_count(), [&](const auto& put) {
        for (const auto& [source, target, weight] : cube.synapses) {
            const index from = found.of(cube, source);
            const index to = found.label[target];
            if (from == no_cluster || to == no_cluster) continue;
            put(target, contact{static_cast<std::int32_t>(from), std::abs(weight)});
            if (source < cube.neuron_count())
                put(source, contact{static_cast<std::int32_t>(to), std::abs(weight)});
        }
    });
    Eigen::ArrayXf result = Eigen::ArrayXf::Zero(cube.neuron_count());
    list<float> sums(found.sizes.size());
    list<float> counts(found.sizes.size());
    for (index n = 0; n < cube.neuron_count(); ++n) {
        const index own = found.label[n];
        if (own == no_cluster) continue;
        std::ranges::fill(sums, 0.0F);
        std::ranges::fill(counts, 0.0F);
        for (const auto& [cluster, size] : contacts[n]) {
            sums[cluster] += size;
            ++counts[cluster];
        }
        const auto pull = [&](index c) {
            return sums[c] * std::max(found.membership(c, n), 0.0F) / std::max(counts[c], 1.0F);
        };
        const float cohesion = pull(own);
        sums[own] = counts[own] = 0;
        const index others = sum_over(counts.count(), [&](index c) { return counts[c] > 0; });
        const float separation =
            sum_over(sums.count(), pull) / static_cast<float>(std::max<index>(others, 1));
        if (cohesion + separation > 0)
            result[n] = (cohesion - separation) / std::max(cohesion, separation);
    }
    return result;
}

}  // namespace spikecube::analysis
