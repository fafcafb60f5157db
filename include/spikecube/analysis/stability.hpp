#pragma once

#include <cmath>
#include <spikecube/analysis/clusters.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/model/workbench.hpp>

namespace spikecube {

/// How much the clusters depend on the order of the samples (Doborjeh 2018, section 6.2.2).
struct cluster_stability {
    Eigen::ArrayXXd sizes;  ///< (channel, order)
    double agreement =
        1;  ///< the share of clustered neurons that two orders label alike, on average

    /// Per channel: the standard deviation of its cluster's size.
    [[nodiscard]] Eigen::ArrayXd deviation() const {
        const auto orders = static_cast<double>(sizes.cols());
        return tabulate(sizes.rows(), [&](index c) {
            const double mean =
                sum_over(sizes.cols(), [&](index k) { return sizes(c, k); }) / orders;
            const double squares =
                sum_over(sizes.cols(), [&](index k) { return squared(sizes(c, k) - mean); });
            return std::sqrt(squares / (orders - 1));
        });
    }
};

/// Trains and clusters the cube once for each of some random orders.
[[nodiscard]] inline cluster_stability stability(const workbench& bench, int orders = 10,
                                                 const clustering& settings = {},
                                                 seed_type seed = 1) {
    require_within("the number of orders", orders, 2, 1000);
    cluster_stability result{Eigen::ArrayXXd(bench.channels().count(), orders), 0};
    const auto labels = bench.threads().map(orders, [&](index k) {
        list<index> order = indices(bench.count());
        generator(derive(seed, k)).shuffle(order);
        cube::spike_counter counter;
        const network trained = bench.train(order, std::ref(counter));
        clusters found = cluster(trained, bench.channels(), counter.total, settings);
        for (index c = 0; c < found.sizes.count(); ++c)
            result.sizes(c, k) = static_cast<double>(found.sizes[c]);
        return std::move(found.label);
    });
    double compared = 0;
    for (index a = 0; a < orders; ++a)
        for (index b = 0; b < a; ++b)
            for (index n = 0; n < labels[a].count(); ++n) {
                if (labels[a][n] == no_cluster && labels[b][n] == no_cluster) continue;
                ++compared;
                result.agreement += static_cast<double>(labels[a][n] == labels[b][n]);
            }
    result.agreement = compared > 0 ? result.agreement / compared : 1;
    return result;
}

}  // namespace spikecube
