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
    const auto [own, other] = std::ranges::mismatch(a.names, b.names);
    if (own != a.names.end())
        fail("node ", own - a.names.begin() + 1, " is ", *own, " in one network and ", *other,
             " in another");
}

}  // namespace detail

/// The mean of a group's networks.
[[nodiscard]] inline graph average(const list<graph>& group) {
    require(!group.empty(), "there are no networks to average");
    group[0].validate();
    graph mean = group[0];
    for (const graph& member : std::span(group).subspan(1)) {
        detail::require_same_nodes(mean, member);
        mean.strength += member.strength;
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
    full.strength = (full.strength.array().abs() > math::quantile(sizes, percentile / 100))
                        .select(full.strength, 0);
    return full;
}

/// Keeps the significant edges, with their signs.
[[nodiscard]] inline graph significant_edges(const map& found) {
    return {found.names, found.significant.select(found.signed_graph().strength, 0)};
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
    const Eigen::ArrayXXd a = oxy.strength * (least / oxy_error);
    const Eigen::ArrayXXd b = deoxy.strength * (least / deoxy_error);
    const Eigen::ArrayXXd agreement = a.sign() * b.sign();
    return {oxy.names, (agreement < 0).select(0, (a + b) / (1 + agreement.max(0)))};
}

/// The mean strength from each region to each, given every node's region. The diagonal is the mean
/// within a region. Regions are in order of first appearance.
[[nodiscard]] inline graph by_region(const graph& nodes, const list<std::string>& region_of) {
    nodes.validate();
    require(region_of.count() == nodes.strength.rows(), "there are ", nodes.strength.rows(),
            " nodes, but ", region_of.size(), " regions for them");
    targets regions;
    for (const std::string& name : region_of) regions.add(name);
    Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(regions.outputs(), regions.outputs());
    Eigen::ArrayXXd counts = sums;
    for_each_edge(region_of.count(), [&](index i, index j) {
        sums(regions.class_of(i), regions.class_of(j)) += nodes.strength(i, j);
        ++counts(regions.class_of(i), regions.class_of(j));
    });
    return {regions.classes, sums / counts.max(1)};
}

}  // namespace spikecube::connectivity
