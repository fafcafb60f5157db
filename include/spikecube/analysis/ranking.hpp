#pragma once

#include <algorithm>
#include <spikecube/analysis/patterns.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/statistics.hpp>
#include <spikecube/model/model.hpp>

namespace spikecube {

/// How well one channel's cluster tells the targets apart (Doborjeh 2018, table 6-4). The tests
/// take samples as independent, so with several per subject they rank but do not prove.
struct ranked_channel {
    index channel = 0;
    std::string name;
    double score =
        0;  ///< the geometric mean of its input's absolute t-value, and the largest of all four
    math::t_test peak;  ///< of the cluster's mean potential, as are the next two
    math::t_test area;
    math::t_test midrange;
    math::t_test input;  ///< the strongest over its lines of the spike count, and of the net spikes
                         ///< in each fifth of the sample
};

namespace analysis {

/// Welch's test between two classes; with more, the class that differs most from the rest, with
/// Bonferroni's correction; for regression, the test of the correlation.
[[nodiscard]] inline math::t_test relevance(const Eigen::ArrayXd& values, const targets& goals) {
    if (goals.is_regression())
        return math::correlation_test(
            values, Eigen::Map<const Eigen::ArrayXd>(goals.values.data(), goals.count()));
    const list<index> sizes = goals.class_sizes();
    math::t_test best;
    int tests = 0;
    for (index c = 0; c < sizes.count(); ++c) {
        if (sizes[c] < 2 || goals.count() - sizes[c] < 2) continue;
        Eigen::ArrayXd inside(sizes[c]);
        Eigen::ArrayXd outside(goals.count() - sizes[c]);
        for (index i = 0, in = 0; i < goals.count(); ++i)
            (goals.class_of(i) == c ? inside[in++] : outside[i - in]) = values[i];
        if (const math::t_test test = math::welch_test(inside, outside);
            ++tests == 1 || std::abs(test.t) > std::abs(best.t))
            best = test;
    }
    require(tests > 0,
            "ranking channels needs a class with two samples and two others, but there are ",
            goals.count(), " samples");
    if (tests > 2) best.p = std::min(best.p * tests, 1.0);
    return best;
}

/// The strongest test of one channel's input spikes.
[[nodiscard]] inline math::t_test input_relevance(const list<spike_trains>& trains, index channel,
                                                  index channels, const targets& goals) {
    constexpr index windows = 5;
    math::t_test best;
    for (index line = channel; line < trains[0].rows(); line += channels) {
        // Each fifth's net spikes, and then the whole sample's, net and absolute.
        list<Eigen::ArrayXd> rates(windows + 2, Eigen::ArrayXd::Zero(trains.count()));
        for (index i = 0; i < trains.count(); ++i) {
            const index steps = trains[i].cols();
            for (index w = 0; w < windows; ++w) {
                int net = 0;
                int absolute = 0;
                for (index t = w * steps / windows; t < (w + 1) * steps / windows; ++t) {
                    net += trains[i](line, t);
                    absolute += std::abs(trains[i](line, t));
                }
                rates[w][i] = net;
                rates[windows][i] += net;
                rates[windows + 1][i] += absolute;
            }
            for (Eigen::ArrayXd& rate : rates) rate[i] /= static_cast<double>(steps);
        }
        for (const Eigen::ArrayXd& rate : rates)
            if (const math::t_test test = relevance(rate, goals);
                std::abs(test.t) > std::abs(best.t))
                best = test;
    }
    best.p = std::min(best.p * static_cast<double>(trains[0].rows() * (windows + 2)) /
                          static_cast<double>(channels),
                      1.0);
    return best;
}

}  // namespace analysis

/// The channels, best first. A cluster's potential also follows its neighbours' channels, so its
/// own input spikes are tested too. Patterns are read from the trained cube with its final
/// clusters: read during training, they would also tell early samples from late ones.
[[nodiscard]] inline list<ranked_channel> rank_channels(const workbench& bench,
                                                        const clusters& found) {
    const targets goals = bench.data().targets();
    const pattern_summaries potential =
        summarise(cluster_signals(bench, found, pattern::potential));
    const auto rows = bench.threads().map(found.names.count(), [&](index c) {
        const auto test = [&](const Eigen::ArrayXXd& values) {
            return analysis::relevance(
                tabulate(values.cols(), [&](index i) { return values(c, i); }), goals);
        };
        ranked_channel row{
            c,
            found.names[c],
            0,
            test(potential.peak),
            test(potential.area),
            test(potential.midrange),
            analysis::input_relevance(bench.trains(), c, found.names.count(), goals)};
        const auto size = [](const math::t_test& each) { return std::min(std::abs(each.t), 1e6); };
        row.score = std::sqrt(size(row.input) * std::max({size(row.peak), size(row.area),
                                                          size(row.midrange), size(row.input)}));
        return row;
    });
    return pick(rows, order_by(rows.count(), [&](index c) { return -rows[c].score; }));
}

/// Ranks channels by the clusters of a cube: a step for `selecting`.
template <class Model = model<>>
struct by_clusters {
    Model cube{};
    spikecube::clustering clustering{};

    SPIKECUBE_REFLECT(by_clusters, cube, clustering)

    [[nodiscard]] list<index> rank(const subset& training, const executor& threads) const {
        const workbench bench(cube, training, threads);
        list<index> order;
        for (const ranked_channel& row : rank_channels(bench, cluster(bench, clustering)))
            order.push_back(row.channel);
        return order;
    }
};

}  // namespace spikecube
