#pragma once

#include <algorithm>
#include <spikecube/baseline/field.hpp>
#include <spikecube/core/targets.hpp>
#include <spikecube/readout/concept.hpp>
#include <string_view>

namespace spikecube::baseline {

/// A field that stands for a class.
struct rule_node : field {
    index label = 0;
};

/// The scorer of the evolving classifiers. The nearest node whose field holds a state decides.
/// Outside all fields, the class whose nodes among the `m_of_n` nearest are nearest on average
/// wins.
struct rule_nodes {
    list<rule_node> nodes;
    index m_of_n = 1;
    index classes = 2;  ///< some may have no node

    /// Scores are 1 / (1 + distance), and 0 for a class that has no say.
    void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
        readout::require_state(state, nodes.empty() ? 0 : nodes[0].centre.size());
        readout::require_score_count(scores, classes);
        list<std::pair<float, index>> outside;
        outside.reserve(nodes.size());
        for (const rule_node& node : nodes) {
            require(node.label >= 0 && node.label < classes, "a rule node has class ", node.label,
                    ", but the classes are 0 to ", classes - 1);
            const float distance = node.distance_to(state);
            if (distance <= node.radius)
                scores[node.label] = std::max(scores[node.label], 1 / (1 + distance));
            else
                outside.emplace_back(distance, node.label);
        }
        if (outside.size() == nodes.size()) score_by_nearest(outside, scores);
    }

private:
    void score_by_nearest(list<std::pair<float, index>>& found, Eigen::VectorXf& scores) const {
        const index kept = std::min(m_of_n, found.count());
        std::partial_sort(found.begin(), found.begin() + kept, found.end());
        found.resize(kept);
        list<float> counts(scores.size());
        for (const auto& [distance, label] : found) {
            scores[label] += distance;
            ++counts[label];
        }
        for (index k = 0; k < scores.size(); ++k)
            if (counts[k] > 0) scores[k] = 1 / (1 + scores[k] / counts[k]);
    }
};

inline void require_classes(std::string_view method, const targets& goals) {
    require(!goals.is_regression(), method, " only classifies, but the ", goals.count(),
            " targets are numbers; mlr, mlp, knn and svm do regression");
}

}  // namespace spikecube::baseline
