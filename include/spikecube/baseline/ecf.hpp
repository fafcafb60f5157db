#pragma once

#include <spikecube/baseline/rule_nodes.hpp>
#include <spikecube/baseline/trained.hpp>

namespace spikecube::baseline {

/// Kasabov's evolving classification function. Nodes stay where samples put them; their fields grow
/// to take in samples of their class, and shrink to shut out the others.
struct ecf {
    float max_radius = 1;      ///< in standard deviations
    float min_radius = 0.01F;  ///< in standard deviations
    int m_of_n = 3;            ///< how many nodes decide outside all fields
    int epochs = 4;            ///< passes over the training samples
    int windows = 5;           ///< means per channel

    SPIKECUBE_REFLECT(ecf, max_radius, min_radius, m_of_n, epochs, windows)

    void validate() const {
        require_positive("ecf.max_radius", max_radius);
        require_within("ecf.min_radius", min_radius, 0, max_radius);
        require_at_least("ecf.m_of_n", m_of_n, 1);
        require_at_least("ecf.epochs", epochs, 1);
        validate_windows(windows);
    }

    [[nodiscard]] rule_nodes learn(const readout::examples& training,
                                   const executor& threads) const {
        require_learnable(*this, training);
        require_classes("ecf", training.targets);
        rule_nodes rules{{}, m_of_n, training.targets.outputs()};
        for (int epoch = 0; epoch < epochs; ++epoch)
            for (index i = 0; i < training.targets.count(); ++i) {
                threads.throw_if_cancelled();
                add(rules.nodes,
                    {{training.states.col(i), min_radius}, training.targets.class_of(i)});
            }
        return rules;
    }

    [[nodiscard]] trained<rule_nodes> fit(const subset& training, const executor& threads) const {
        return fit_to_windows(*this, training, threads);
    }

private:
    /// Learns a sample, which becomes a node unless one of its class holds it or can grow to.
    void add(list<rule_node>& nodes, rule_node sample) const {
        bool held = false;
        rule_node* nearest = nullptr;
        float least = max_radius;
        for (rule_node& node : nodes) {
            const float distance = node.distance_to(sample.centre);
            if (node.label != sample.label) {
                if (distance <= node.radius)
                    node.radius = std::max(distance - min_radius, min_radius);
            } else if (distance <= node.radius) {
                held = true;
            } else if (distance <= least) {
                nearest = &node;
                least = distance;
            }
        }
        if (held) return;
        if (nearest != nullptr && !would_hold_rival(nodes, *nearest, least))
            nearest->radius = least;
        else
            nodes.push_back(std::move(sample));
    }

    [[nodiscard]] static bool would_hold_rival(const list<rule_node>& nodes, const rule_node& node,
                                               float radius) {
        return std::ranges::any_of(nodes, [&](const rule_node& other) {
            return other.label != node.label && node.distance_to(other.centre) <= radius;
        });
    }
};

}  // namespace spikecube::baseline
