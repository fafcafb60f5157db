#pragma once

#include <algorithm>
#include <array>
#include <spikecube/analysis/patterns.hpp>
#include <spikecube/analysis/two_sample.hpp>
#include <spikecube/core/formulas.hpp>

namespace spikecube {

/// Which two classes are compared, and how.
struct contrast {
    std::string first{};   ///< a class name; the data set's first if empty
    std::string second{};  ///< its second if empty
    analysis::test test = analysis::test::permutation;
    int permutations = 999;
    double level = 0.05;
    seed_type seed = 1;

    void validate() const {
        require_within("contrast.permutations", permutations, 1, 1e6);
        require_within("contrast.level", level, 0, 1);
    }
};

/// Where the cubes of two classes differ.
struct contrast_result {
    std::array<std::string, 2> classes;
    /// What is compared in each cluster: "weight change", the mean over its synapses of what one
    /// sample teaches the untrained cube; or, without plasticity, "firing rate".
    std::string measure;
    list<std::string> names;
    list<analysis::difference> by_channel;
};

namespace analysis {

/// Each sample's side of a contrast: 0, 1, or -1 for another class.
struct sides {
    std::array<std::string, 2> classes;
    list<index> of;

    sides(const subset& data, const contrast& wanted) {
        wanted.validate();
        const targets goals = data.targets();
        require(!goals.is_regression(), "a contrast needs classes, but the targets are numbers");
        classes = {wanted.first.empty() ? goals.classes[0] : wanted.first,
                   wanted.second.empty() ? goals.classes[1] : wanted.second};
        require(classes[0] != classes[1], "a contrast needs two classes, but both are '",
                classes[0], "'");
        for (index i = 0; i < goals.count(); ++i) {
            const std::string& own = goals.classes[goals.class_of(i)];
            of.push_back(own == classes[0] || own == classes[1] ? index{own == classes[1]} : -1);
        }
        for (const index side : {0, 1})
            require(members(side).size() > 1, "a contrast needs two samples of class '",
                    classes[static_cast<std::size_t>(side)], "', but there are ",
                    members(side).size());
    }

    [[nodiscard]] list<index> members(index side) const {
        list<index> found = indices(of.count());
        std::erase_if(found, [&](index i) { return of[i] != side; });
        return found;
    }
};

/// (channel, sample): the mean change of the synapses onto each cluster when one sample alone
/// trains the cube.
[[nodiscard]] inline Eigen::ArrayXXd weight_changes(const workbench& bench, const clusters& found) {
    const list<synapse>& before = bench.untrained().synapses;
    Eigen::ArrayXXd changes = Eigen::ArrayXXd::Zero(found.sizes.count(), bench.count());
    Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(found.sizes.count());
    for (const synapse& s : before)
        if (found.label[s.target] != no_cluster) ++counts[found.label[s.target]];
    bench.threads().for_each(bench.count(), [&](index i) {
        const network trained = bench.train({i});
        for (index k = 0; const synapse& s : trained.synapses) {
            if (found.label[s.target] != no_cluster)
                changes(found.label[s.target], i) +=
                    static_cast<double>(s.weight - before[k].weight);
            ++k;
        }
    });
    return tabulate<Eigen::ArrayXXd>(changes.rows(), changes.cols(), [&](index c, index i) {
        return changes(c, i) / std::max(counts[c], 1.0);
    });
}

}  // namespace analysis

/// Compares two classes cluster by cluster. The cube and its clusters were made without labels, and
/// each subject counts once, so the tests are fair.
[[nodiscard]] inline contrast_result compare(const workbench& bench, const clusters& found,
                                             const contrast& wanted = {}) {
    found.require_made_from(bench.anatomy());
    const analysis::sides sides(bench.data(), wanted);
    const Eigen::ArrayXXd values =
        bench.learns() ? analysis::weight_changes(bench, found)
                       : summarise(cluster_signals(bench, found, pattern::firing)).area;
    const analysis::two_samples samples(values, sides.of, bench.data().groups());
    return {sides.classes, bench.learns() ? "weight change" : "firing rate", found.names,
            samples.differences(wanted.test, wanted.permutations, wanted.level, wanted.seed)};
}

}  // namespace spikecube
