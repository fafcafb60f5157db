#pragma once

#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/targets.hpp>
#include <spikecube/math/row_moments.hpp>

namespace spikecube::baseline {

/// Turns each row's values into z-scores of the training columns. A flat row becomes zero.
class scaling {
public:
    explicit scaling(const Eigen::MatrixXd& training)
        : mean_(math::row_means(training)),
          deviation_(Eigen::VectorXd::Zero(training.rows())),
          inverse_(training.rows()) {
        require(training.cols() > 0, "there are no samples to scale by");
        const double* const mean = mean_.data();
        double* const squares = deviation_.data();
        for (index j = 0; j < training.cols(); ++j) {
            const double* const x = span_of(training, j).data();
            vectorised(training.rows(), [&](index i) { squares[i] += squared(x[i] - mean[i]); });
        }
        for (index i = 0; i < training.rows(); ++i) {
            deviation_[i] = std::sqrt(deviation_[i] / static_cast<double>(training.cols()));
            inverse_[i] = deviation_[i] > rounding * std::abs(mean_[i]) ? 1 / deviation_[i] : 0;
        }
    }

    /// The z-scores of some columns.
    [[nodiscard]] Eigen::MatrixXf apply(const Eigen::MatrixXd& columns) const {
        require(columns.rows() == mean_.size(), "there are ", columns.rows(),
                " features to scale, but ", mean_.size(), " are expected");
        Eigen::MatrixXf scores(columns.rows(), columns.cols());
        const double* const mean = mean_.data();
        const double* const inverse = inverse_.data();
        for (index j = 0; j < columns.cols(); ++j) {
            const double* const x = span_of(columns, j).data();
            float* const z = span_of(scores, j).data();
            vectorised(columns.rows(), [&](index i) {
                const auto score = static_cast<float>((x[i] - mean[i]) * inverse[i]);
                z[i] = simd::min(limit, simd::max(-limit, score));  // in this order NaN stays NaN
            });
        }
        return scores;
    }

    /// The value that a z-score of the first row stands for.
    [[nodiscard]] float restore(double score) const {
        return static_cast<float>(mean_[0] + deviation_[0] * score);
    }

private:
    static constexpr double rounding = 1e-10;  // a smaller relative spread is no signal
    static constexpr float limit = 1e6F;       // keeps distances to artefacts finite

    Eigen::VectorXd mean_;
    Eigen::VectorXd deviation_;
    Eigen::VectorXd inverse_;
};

/// The ideal scores, (output, sample): 1 for a sample's class and 0 for the rest, or its number.
[[nodiscard]] inline Eigen::MatrixXd ideal_scores(const targets& goals) {
    Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(goals.outputs(), goals.count());
    for (index i = 0; i < goals.count(); ++i) {
        if (goals.is_regression())
            scores(0, i) = goals.values[i];
        else
            scores(goals.class_of(i), i) = 1;
    }
    return scores;
}

}  // namespace spikecube::baseline
