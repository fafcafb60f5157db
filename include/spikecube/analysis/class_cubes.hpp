#pragma once

#include <spikecube/analysis/contrast.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/shuffling.hpp>

namespace spikecube {

/// One cube per class, as in Doborjeh (2018, section 4.2). Both start from the same wiring.
struct class_cubes {
    std::array<std::string, 2> classes;
    std::array<network, 2> cubes;
    /// The thesis's statistic: a class's mean weight, with each of its samples left out in turn.
    /// These cubes share nearly all their data, so a t-test between them would be far too
    /// confident.
    std::array<Eigen::ArrayXd, 2> left_out;
    double p = 1;  ///< of the difference in mean weight, from training again with permuted labels
};

/// This trains twice for each permutation, and once for each sample.
[[nodiscard]] inline class_cubes train_by_class(const workbench& bench,
                                                const contrast& wanted = {.permutations = 99}) {
    require(
        bench.learns(),
        "without plasticity the cubes of all classes are the same; compare() their firing instead");
    const analysis::sides sides(bench.data(), wanted);
    const auto mean_weight = [&](const list<index>& samples) {
        double sum = 0;
        for (const network trained = bench.train(samples); const synapse& s : trained.synapses)
            sum += static_cast<double>(s.weight);
        return sum / static_cast<double>(bench.untrained().synapses.size());
    };

    class_cubes result{sides.classes, {}, {}};
    for (std::size_t side = 0; side < 2; ++side) {
        const list<index> members = sides.members(static_cast<index>(side));
        result.cubes[side] = bench.train(members);
        result.left_out[side].resize(members.count());
        bench.threads().for_each(members.count(), [&](index k) {
            list<index> rest = members;
            rest.erase(rest.begin() + k);
            result.left_out[side][k] = mean_weight(rest);
        });
    }

    list<index> both = indices(bench.count());
    std::erase_if(both, [&](index i) { return sides.of[i] < 0; });
    targets labels{{}, {"", ""}};
    for (const index i : both) labels.values.push_back(static_cast<double>(sides.of[i]));
    const list<index> groups = bench.data().groups();
    const math::shuffler shuffle(labels, groups.empty() ? groups : pick(groups, both));
    const list<double> gaps = bench.threads().map(wanted.permutations + 1, [&](index k) {
        std::array<list<index>, 2> dealt;
        const targets drawn = k == 0 ? labels : shuffle(derive(wanted.seed, k));
        for (index u = 0; const double side : drawn.values)
            dealt[static_cast<std::size_t>(side)].push_back(both[u++]);
        return mean_weight(dealt[0]) - mean_weight(dealt[1]);
    });
    // The larger class learns more, so the gaps do not centre on 0, and each tail is counted apart.
    const index below = sum_over(gaps.count(), [&](index k) { return gaps[k] <= gaps[0]; });
    const index above = sum_over(gaps.count(), [&](index k) { return gaps[k] >= gaps[0]; });
    result.p = std::min(
        2 * static_cast<double>(std::min(below, above)) / static_cast<double>(gaps.size()), 1.0);
    return result;
}

}  // namespace spikecube
