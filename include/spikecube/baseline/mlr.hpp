#pragma once

#include <spikecube/baseline/trained.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/dense.hpp>
#include <spikecube/math/row_moments.hpp>

namespace spikecube::baseline {

/// Multiple linear regression: least squares on the target, or on a 0/1 indicator of each class.
struct mlr {
    float penalty = 1e-6F;  ///< on the squared weights; this little picks the smallest exact fit
    int windows = 5;        ///< means per channel

    SPIKECUBE_REFLECT(mlr, penalty, windows)

    struct scorer {
        Eigen::MatrixXd weights;  ///< (feature, output)
        Eigen::VectorXd intercepts;

        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            readout::require_state(state, weights.rows());
            readout::require_score_count(scores, weights.cols());
            const Eigen::VectorXd x = state.cast<double>();
            for (index k = 0; k < scores.size(); ++k)
                scores[k] =
                    static_cast<float>(intercepts[k] + dot(span_of(weights, k), span_of(x)));
        }
    };

    void validate() const {
        require_positive("mlr.penalty", penalty);
        validate_windows(windows);
    }

    [[nodiscard]] scorer learn(const readout::examples& training,
                               const executor& /*threads*/) const {
        require_learnable(*this, training);
        Eigen::MatrixXd x = training.states.cast<double>();
        Eigen::MatrixXd y = ideal_scores(training.targets);
        const Eigen::VectorXd centre = math::centre_rows(x);
        const Eigen::VectorXd usual = math::centre_rows(y);

        // Both forms give the same weights; the one with the smaller system is taken.
        Eigen::MatrixXd weights;
        if (x.rows() < x.cols()) {
            weights = solve(math::row_products<double>(x), math::product(x, y));
        } else {
            const Eigen::MatrixXd shares = solve(math::gram<double>(x), y.transpose()).transpose();
            weights = math::product(x, shares);
        }
        return {weights, tabulate<Eigen::VectorXd>(usual.size(), [&](index k) {
                    return usual[k] - dot(span_of(weights, k), span_of(centre));
                })};
    }

    [[nodiscard]] trained<scorer> fit(const subset& training, const executor& threads) const {
        return fit_to_windows(*this, training, threads);
    }

private:
    [[nodiscard]] Eigen::MatrixXd solve(Eigen::MatrixXd system, const Eigen::MatrixXd& y) const {
        return math::solve_positive(math::plus_diagonal(std::move(system), double{penalty}), y);
    }
};

}  // namespace spikecube::baseline
