#pragma once

#include <algorithm>
#include <span>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/types.hpp>
#include <spikecube/math/dense.hpp>
#include <spikecube/space/concept.hpp>

namespace spikecube::space {

/// The correlation of each pair of channels' spike trains, over all their lines. A channel without
/// spikes correlates with none.
[[nodiscard]] inline Eigen::MatrixXf spike_correlation(std::span<const spike_trains> samples,
                                                       index channels) {
    const index lines = lines_per_channel(samples, channels);
    Eigen::MatrixXf products = Eigen::MatrixXf::Zero(channels, channels);
    Eigen::VectorXf sums = Eigen::VectorXf::Zero(channels);
    index count = 0;
    for (const spike_trains& sample : samples) {
        const Eigen::MatrixXf values =
            sample.reshaped(channels, lines * sample.cols()).cast<float>();
        products += math::gram<float>(values.transpose());
        sums += values.rowwise().sum();
        count += values.cols();
    }
    products.noalias() -= sums * (sums.transpose() / static_cast<float>(count));
    const Eigen::ArrayXf variance = products.diagonal();
    const Eigen::VectorXf scale = (variance > 0).select(variance.rsqrt(), 0);
    return scale.asDiagonal() * products * scale.asDiagonal();
}

/// The site of a channel that has none yet.
inline constexpr unit no_site = -1;

/// Gives each channel without a site one of the `free` sites. The channel most like any placed one
/// goes next, to the site nearest to the placed channels that it is most like.
inline void place_by_similarity(list<unit>& sites, list<unit> free, const points& neurons,
                                const Eigen::MatrixXf& similarity) {
    constexpr index partners = 4;
    list<index> placed;
    Eigen::ArrayXf likeness =
        Eigen::ArrayXf::Zero(sites.count());  // to any placed; -inf once placed
    const auto note_placed = [&](index c) {
        placed.push_back(c);
        likeness = (likeness < 0).select(likeness, likeness.max(similarity.col(c).array()));
        likeness[c] = -HUGE_VALF;
    };
    for (index c = 0; c < sites.count(); ++c)
        if (sites[c] != no_site) note_placed(c);

    while (!free.empty()) {
        index next = 0;
        likeness.maxCoeff(&next);
        const auto last = placed.begin() + std::min(partners, placed.count());
        std::ranges::partial_sort(placed, last, {},
                                  [&](index c) { return std::pair{-similarity(c, next), c}; });
        const auto best = std::ranges::min_element(free, {}, [&](unit site) {
            float cost = 0;
            for (const index c : std::span(placed.begin(), last))
                cost += similarity(c, next) * (neurons.col(site) - neurons.col(sites[c])).norm();
            return cost;
        });
        sites[next] = *best;
        free.erase(best);
        note_placed(next);
    }
}

}  // namespace spikecube::space
