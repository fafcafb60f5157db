#pragma once

#include <algorithm>
#include <spikecube/connectivity/map.hpp>

namespace spikecube::connectivity {

namespace detail {

inline void require_same_nodes(const graph& a, const graph& b) {
    a.validate();
    b.validate();
    require(a.strength.rows() == b.strength.rows() && a.names.size() == b.names.size(),
            "networks of ", a.strength.rows(), " and ", b.strength.rows(),
            " nodes cannot be combined");
    for (index i = 0; i < a.names.count(); ++i)
        require(a.names[i] == b.names[i], "node ", i + 1, " is ", a.names[i],
                " in one network and ", b.names[i], " in another");
}

}  // namespace detail

/// The mean of a group's networks.
[[nodiscard]] inline graph average(const list<graph>& group) {
    require(!group.empty(), "there are no networks to average");
    group[0].validate();
    graph mean = group[0];
    for (index m = 1; m < group.count(); ++m) {
        detail::require_same_nodes(mean, group[m]);
        mean.strength += group[m].strength;
    }
    mean.strength /= static_cast<double>(group.size());
    return mean;
}

/// Keeps the edges whose absolute strength is above a percentile, from 0 to 100, of all directed
/// pairs.
[[nodiscard]] inline graph above_percentile(graph full, double percentile) {
    require_within("the percentile", percentile, 0, 100);
    full.validate();
    list<double> sizes;
    for_each_edge(full.strength.rows(),
                  [&](index i, index j) { sizes.push_back(std::abs(full.strength(i, j))); });
    const double cut = math::quantile(sizes, percentile / 100);
    for (double& strength : span_of(full.strength))
        strength = std::abs(strength) > cut ? strength : 0;
    return full;
}

/// Keeps the significant edges, with their signs.
[[nodiscard]] inline graph significant_edges(const map& found) {
    graph kept = found.signed_graph();
    detail::require_one_per_edge(kept, found.significant, "verdicts of significance");
    const index n = kept.strength.rows();
    kept.strength = tabulate(
        n, n, [&](index i, index j) { return found.significant(i, j) ? kept.strength(i, j) : 0; });
    return kept;
}

/// Fuses oxy- and deoxy-Hb networks (Kiani et al., sections IV-D and V-B). The one with the larger
/// prediction error is first scaled by the ratio of the errors. Edges of one sign in both are then
/// averaged, an edge in only one is kept, and edges of opposite signs are dropped. An absent edge
/// is 0, so threshold the networks first.
[[nodiscard]] inline graph fuse(const graph& oxy, const graph& deoxy, double oxy_error = 1,
                                double deoxy_error = 1) {
    detail::require_same_nodes(oxy, deoxy);
    require_positive("the oxy-Hb error", oxy_error);
    require_positive("the deoxy-Hb error", deoxy_error);
    const double least = std::min(oxy_error, deoxy_error);
    const double oxy_share = least / oxy_error;
    const double deoxy_share = least / deoxy_error;
    const auto fused = [&](index i, index j) {
        const double a = oxy.strength(i, j) * oxy_share;
        const double b = deoxy.strength(i, j) * deoxy_share;
        if (a == 0 || b == 0) return a + b;
        return (a > 0) == (b > 0) ? (a + b) / 2 : 0;
    };
    return {oxy.names, tabulate(oxy.strength.rows(), oxy.strength.cols(), fused)};
}

/// The mean strength from each region to each, given every node's region. The diagonal is the mean
/// within a region. Regions are in order of first appearance.
[[nodiscard]] inline graph by_region(const graph& nodes, const list<std::string>& region_of) {
    nodes.validate();
    require(region_of.count() == nodes.strength.rows(), "there are ", nodes.strength.rows(),
            " nodes, but ", region_of.size(), " regions for them");
    targets regions;
    for (const std::string& name : region_of) regions.add(name);
    const index n = regions.outputs();
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(n, n);
    Eigen::MatrixXd counts = sums;
    for_each_edge(region_of.count(), [&](index i, index j) {
        sums(regions.class_of(i), regions.class_of(j)) += nodes.strength(i, j);
        ++counts(regions.class_of(i), regions.class_of(j));
    });
    vectorised(sums.size(), [sum = sums.data(), count = counts.data()](index e) {
        sum[e] /= std::max(count[e], 1.0);
    });
    return {regions.classes, std::move(sums)};
}

}  // namespace spikecube::connectivity
