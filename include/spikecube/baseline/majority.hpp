#pragma once

#include <spikecube/baseline/trained.hpp>
#include <spikecube/math/row_moments.hpp>

namespace spikecube::baseline {

/// The control that ignores the signal: it predicts the commonest class, or the mean target.
struct majority {
    static constexpr int windows = 0;

    SPIKECUBE_REFLECT(majority)

    struct scorer {
        Eigen::VectorXf usual;  ///< each class's share of the training samples, or their mean

        void score(const Eigen::VectorXf& /*state*/, Eigen::VectorXf& scores) const {
            readout::require_score_count(scores, usual.size());
            scores = usual;
        }
    };

    [[nodiscard]] trained<scorer> fit(const subset& training, const executor& threads) const {
        auto [inputs, examples] = describe(training, windows, threads);
        const Eigen::VectorXd usual = math::row_means(ideal_scores(examples.targets));
        return {std::move(inputs), examples.targets.classes, {usual.cast<float>()}};
    }
};

}  // namespace spikecube::baseline
