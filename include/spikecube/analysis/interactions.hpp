#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/analysis/patterns.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>
#include <spikecube/math/product.hpp>
#include <spikecube/math/row_moments.hpp>
#include <spikecube/math/sampling.hpp>

namespace spikecube {

/// The feature interaction network (Doborjeh 2018, appendix C.6). Matrices are (channel, channel),
/// with 0 on the diagonal.
struct interactions {
    list<std::string> names;
    Eigen::MatrixXd sent;  ///< spikes per step over synapses from the row's cluster to the column's
    Eigen::MatrixXd traffic;  ///< both ways together, as the thesis gives it
    /// The strongest correlation of the two clusters' spikes, their inputs' included, within a few
    /// steps either way. Traffic flows only between clusters that touch, but this also shows
    /// coupling between distant ones.
    Eigen::MatrixXd synchrony;
    Eigen::MatrixXd distance;          ///< between the channels' sites
    Eigen::MatrixXd excess_traffic;    ///< above that of other pairs as far apart
    Eigen::MatrixXd excess_synchrony;  ///< likewise
};

namespace analysis {

/// Each pair's value, less the median of the tenth of all pairs that are nearest to it in distance.
[[nodiscard]] inline Eigen::MatrixXd beyond_distance(const Eigen::MatrixXd& values,
                                                     const Eigen::MatrixXd& distance) {
    list<std::pair<index, index>> pairs;
    for (index j = 0; j < values.cols(); ++j)
        for (index i = 0; i < j; ++i) pairs.emplace_back(i, j);
    pairs = pick(pairs, order_by(pairs.count(), [&](index k) {
                     return distance(pairs[k].first, pairs[k].second);
                 }));
    const index window = std::min(std::max<index>(pairs.count() / 10, 9), pairs.count());
    const index stride = std::max<index>(window / 16, 1);  // pairs that share one median
    Eigen::MatrixXd excess = Eigen::MatrixXd::Zero(values.rows(), values.cols());
    list<float> peers;
    for (index k = 0; k < pairs.count(); k += stride) {
        peers.clear();
        const auto first =
            pairs.begin() + std::clamp<index>(k + (stride - window) / 2, 0, pairs.count() - window);
        for (const auto& [i, j] : std::span(first, first + window))
            peers.push_back(static_cast<float>(values(i, j)));
        const auto usual = static_cast<double>(math::median(peers));
        for (const auto& [i, j] :
             std::span(pairs.begin() + k, pairs.begin() + std::min(k + stride, pairs.count())))
            excess(i, j) = excess(j, i) = values(i, j) - usual;
    }
    return excess;
}

/// (channel, time): the mean of the signals at each step that three or more of them reach, or 0.
[[nodiscard]] inline Eigen::MatrixXd shared_course(const list<series>& signals) {
    Eigen::MatrixXd course =
        Eigen::MatrixXd::Zero(signals[0].rows(), longest_of({signals.begin(), signals.end()}));
    list<double> counts(course.cols());
    double* const sums = course.data();
    for (const series& x : signals) {
        const float* const values = x.data();
        vectorised(x.size(), [&](index k) { sums[k] += double{values[k]}; });
        for (index t = 0; t < x.cols(); ++t) ++counts[t];
    }
    return tabulate(course.rows(), course.cols(),
                    [&](index c, index t) { return counts[t] > 2 ? course(c, t) / counts[t] : 0; });
}

/// What all samples share at a step, such as the cube's start from rest, is no interaction, and is
/// taken out first.
[[nodiscard]] inline Eigen::MatrixXd synchrony_of(const list<series>& signals, index max_lag) {
    const index n = signals[0].rows();
    const Eigen::MatrixXd shared = shared_course(signals);
    list<Eigen::MatrixXd> products(max_lag + 1, Eigen::MatrixXd::Zero(n, n));
    for (const series& raw : signals) {
        Eigen::MatrixXd x = raw.cast<double>();
        x -= shared.leftCols(x.cols());
        math::centre_rows(x);
        for (index lag = 0; lag <= std::min(max_lag, x.cols() - 1); ++lag)
            math::add_product(products[lag], x.leftCols(x.cols() - lag),
                              x.rightCols(x.cols() - lag));
    }
    const Eigen::ArrayXd norms =
        tabulate(n, [&](index c) { return std::sqrt(std::max(products[0](c, c), 1e-12)); });
    return tabulate(n, n, [&](index i, index j) {
        double strongest = 0;
        for (const Eigen::MatrixXd& at_lag : products)
            strongest = std::max({strongest, std::abs(at_lag(i, j)), std::abs(at_lag(j, i))});
        return i == j ? 0 : strongest / (norms[i] * norms[j]);
    });
}

}  // namespace analysis

[[nodiscard]] inline interactions interactions_of(const workbench& bench, const clusters& found,
                                                  index max_lag = 5) {
    require_within("the largest lag", static_cast<double>(max_lag), 0, 1000);
    const network& cube = bench.anatomy();
    const index n = found.sizes.count();
    interactions result{
        found.names, Eigen::MatrixXd::Zero(n, n),
        {},          analysis::synchrony_of(cluster_signals(bench, found).samples, max_lag),
        {},          {},
        {}};
    for (const synapse& s : cube.synapses)
        if (const index from = found.of(cube, s.source), to = found.label[s.target];
            from != to && from != no_cluster && to != no_cluster)
            result.sent(from, to) += bench.activity().spikes[s.source] / bench.activity().steps;
    result.traffic =
        tabulate(n, n, [&](index i, index j) { return result.sent(i, j) + result.sent(j, i); });
    result.distance = tabulate(n, n, [&](index i, index j) {
        return distance(cube.neurons.col(cube.sites[i]), cube.neurons.col(cube.sites[j]));
    });
    result.excess_traffic = analysis::beyond_distance(result.traffic, result.distance);
    result.excess_synchrony = analysis::beyond_distance(result.synchrony, result.distance);
    return result;
}

/// The segmentation of Doborjeh et al. (2014): regions that are alike in space and time. Clusters
/// that exchange spikes, and whose synchrony is at least `least`, are joined. Returns each neuron's
/// segment, which is the lowest channel in it, or `no_cluster`.
[[nodiscard]] inline list<index> segment(const clusters& found, const interactions& between,
                                         double least = 0.3) {
    found.validate();
    const index n = found.sizes.count();
    for (const Eigen::MatrixXd* values : {&between.traffic, &between.synchrony})
        require(values->rows() == n && values->cols() == n, "there are ", n,
                " clusters, but interactions for ", values->rows(), " x ", values->cols());
    if (between.names != found.names)
        fail("the clusters are of ", quoted_names(found.names), ", but the interactions of ",
             quoted_names(between.names));
    require_within("the least synchrony", least, 0, 1);
    list<index> segment_of = indices(n);
    for (index j = 0; j < segment_of.count(); ++j)
        for (index i = 0; i < j; ++i)
            if (const auto [low, high] = std::minmax({segment_of[i], segment_of[j]});
                low != high && between.traffic(i, j) > 0 && between.synchrony(i, j) >= least)
                std::ranges::replace(segment_of, high, low);
    list<index> labels = found.label;
    for (index& label : labels) label = label == no_cluster ? no_cluster : segment_of[label];
    return labels;
}

}  // namespace spikecube
