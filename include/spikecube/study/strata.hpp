#pragma once

#include <algorithm>
#include <array>
#include <spikecube/core/random.hpp>
#include <spikecube/core/targets.hpp>

namespace spikecube::folds::detail {

/// Per sample: its class or, for regression, which of up to 10 equally full ranges holds its
/// target.
inline list<index> strata_of(const targets& goals, index samples, index parts) {
    list<index> strata(samples);
    const list<index> order = order_by(goals.count(), [&](index i) { return goals.values[i]; });
    const index ranges = std::clamp<index>(samples / parts, 1, 10);
    for (index rank = 0; const index i : order)
        strata[i] = goals.is_regression() ? rank++ * ranges / samples : goals.class_of(i);
    return strata;
}

/// Deals whole groups, largest first, into parts that each get their share of every stratum.
/// Returns each sample's part. Given enough groups, no part stays empty.
inline list<index> deal(const list<index>& group_of, const targets& goals,
                        const list<double>& shares, seed_type seed) {
    list<list<index>> groups = positions_by_key(group_of);
    generator(seed).shuffle(groups);
    groups = pick(groups, order_by(groups.count(), [&](index g) { return -groups[g].count(); }));

    const list<index> strata = strata_of(goals, group_of.count(), shares.count());
    Eigen::ArrayXd totals = Eigen::ArrayXd::Zero(std::ranges::max(strata) + 1);
    for (const index s : strata) ++totals[s];
    Eigen::ArrayXXd dealt = Eigen::ArrayXXd::Zero(totals.size(), shares.count());
    list<double> sizes(shares.size());
    list<index> part_of(group_of.size());
    const list<index> parts = indices(shares.count());
    index empty_parts = parts.count();

    for (index groups_left = groups.count(); const list<index>& group : groups) {
        const bool must_fill = groups_left-- <= empty_parts;
        const index best = std::ranges::min(parts, {}, [&](index p) {
            double fullness = 0;
            for (const index i : group) fullness += (dealt(strata[i], p) + 0.5) / totals[strata[i]];
            return std::array{static_cast<double>(must_fill && sizes[p] > 0), fullness / shares[p],
                              sizes[p] / shares[p]};
        });
        if (sizes[best] == 0) --empty_parts;
        for (const index i : group) {
            part_of[i] = best;
            ++dealt(strata[i], best);
            ++sizes[best];
        }
    }
    return part_of;
}

/// The same, into equal parts.
inline list<index> deal(const list<index>& group_of, const targets& goals, index parts,
                        seed_type seed) {
    return deal(group_of, goals, list<double>(parts, 1), seed);
}

}  // namespace spikecube::folds::detail
