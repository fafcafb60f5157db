#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/math/dense.hpp>
#include <spikecube/space/concept.hpp>

namespace spikecube::space {

/// The correlation of each pair of channels' spike trains, over all their lines. A channel without
/// spikes correlates with none.
[[nodiscard]] inline Eigen::MatrixXf spike_correlation(std::span<const spike_trains> samples,
                                                       index channels) {
    const index lines = lines_per_channel(samples, channels);
    constexpr index exact = 1024;  // a float holds the sum of so many products of spike counts
    Eigen::MatrixXd products = Eigen::MatrixXd::Zero(channels, channels);
    list<double> sums(channels);
    double* const sum = sums.data();
    index count = 0;
    for (const spike_trains& sample : samples)
        for (index first = 0, end = lines * sample.cols(); first < end; first += exact) {
            Eigen::MatrixXf values(channels, std::min(exact, end - first));
            vectorised(values.size(), [to = values.data(), from = sample.data() + first * channels](
                                          index i) { to[i] = from[i]; });
            products += math::row_products<float>(values).cast<double>();
            for (index t = 0; t < values.cols(); ++t)
                vectorised(channels,
                           [sum, step = &values(0, t)](index c) { sum[c] += double{step[c]}; });
            count += values.cols();
        }
    const auto scatter = [&](index a, index b) {
        return products(a, b) - sum[a] * (sum[b] / static_cast<double>(count));
    };
    const auto scale = tabulate(
        channels, [&](index c) { return scatter(c, c) > 0 ? 1 / std::sqrt(scatter(c, c)) : 0; });
    return tabulate<Eigen::MatrixXf>(
        channels, channels, [&](index a, index b) { return scale[a] * scatter(a, b) * scale[b]; });
}

/// The site of a channel that has none yet.
inline constexpr unit no_site = -1;

namespace detail {

/// The four placed channels that are most like one, from the most alike.
inline list<index> partners_of(index channel, const list<unit>& sites,
                               const Eigen::MatrixXf& similarity) {
    list<index> placed;
    for (index c = 0; c < sites.count(); ++c)
        if (sites[c] != no_site) placed.push_back(c);
    const auto unlikeness = [&](index k) { return -similarity(placed[k], channel); };
    return pick(placed, order_by(placed.count(), unlikeness, 4));
}

}  // namespace detail

/// Gives each channel without a site one of the `free` sites. The channel most like any placed one
/// goes next, to the site nearest to the placed channels that it is most like.
inline void place_by_similarity(list<unit>& sites, list<unit> free, const points& neurons,
                                const Eigen::MatrixXf& similarity) {
    const index channels = sites.count();
    const index unplaced = std::ranges::count(sites, no_site);
    require(similarity.rows() == channels && similarity.cols() == channels, "there are ", channels,
            " channels, but similarities of ", similarity.rows(), " x ", similarity.cols());
    require(unplaced <= free.count(), "there are ", unplaced, " channels to place, but ",
            free.count(), " free sites");
    list<float> likeness(channels);  // to any placed; -inf once placed
    const auto note_placed = [&](index placed) {
        vectorised(channels, [best = likeness.data(), alike = &similarity(0, placed)](index c) {
            best[c] = simd::select(best[c] < 0, best[c], simd::max(alike[c], best[c]));
        });
        likeness[placed] = -HUGE_VALF;
    };
    for (index c = 0; c < channels; ++c)
        if (sites[c] != no_site) note_placed(c);

    for (index k = 0; k < unplaced; ++k) {
        const index next = std::ranges::max_element(likeness) - likeness.begin();
        list<float> cost(free.size());
        for (const index c : detail::partners_of(next, sites, similarity)) {
            const point partner = neurons.col(sites[c]);
            for (index s = 0; s < free.count(); ++s)
                cost[s] += similarity(c, next) * distance(neurons.col(free[s]), partner);
        }
        const index best = std::ranges::min_element(cost) - cost.begin();
        sites[next] = free[best];
        free.erase(free.begin() + best);
        note_placed(next);
    }
}

}  // namespace spikecube::space
