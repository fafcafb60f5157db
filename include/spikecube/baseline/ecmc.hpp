#pragma once

#include <spikecube/baseline/ecm.hpp>
#include <spikecube/baseline/rule_nodes.hpp>
#include <spikecube/baseline/trained.hpp>

namespace spikecube::baseline {

/// The evolving clustering method for classification: each class's ECM clusters are its rule nodes.
struct ecmc {
    ecm clustering{};  ///< its radius is in standard deviations
    int m_of_n = 3;    ///< how many nodes decide outside all fields
    int windows = 5;   ///< means per channel

    SPIKECUBE_REFLECT(ecmc, clustering, m_of_n, windows)

    void validate() const {
        clustering.validate();
        require_at_least("ecmc.m_of_n", m_of_n, 1);
        validate_windows(windows);
    }

    [[nodiscard]] rule_nodes learn(const readout::examples& training,
                                   const executor& threads) const {
        require_learnable(*this, training);
        require_classes("ecmc", training.targets);
        list<list<field>> clusters(training.targets.outputs());
        for (index i = 0; i < training.targets.count(); ++i) {
            threads.throw_if_cancelled();
            clustering.add(clusters[training.targets.class_of(i)], training.states.col(i));
        }
        rule_nodes rules{{}, m_of_n, training.targets.outputs()};
        for (index label = 0; label < clusters.count(); ++label)
            for (field& cluster : clusters[label])
                rules.nodes.push_back({std::move(cluster), label});
        return rules;
    }

    [[nodiscard]] trained<rule_nodes> fit(const subset& training, const executor& threads) const {
        return fit_to_windows(*this, training, threads);
    }
};

}  // namespace spikecube::baseline
