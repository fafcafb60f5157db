#pragma once

#include <spikecube/core/formulas.hpp>
#include <spikecube/readout/concept.hpp>

namespace spikecube::readout {

/// A scorer whose scores are linear in the state.
struct linear {
    Eigen::MatrixXf weights;  ///< (element of the state, output)
    Eigen::VectorXf intercepts;
    double penalty = 0;  ///< that it was fitted with

    void store(auto& archive) { archive(weights, intercepts, penalty); }

    void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
        require_state(state, weights.rows());
        require_score_count(scores, weights.cols());
        for (index k = 0; k < weights.cols(); ++k)
            scores[k] = dot(span_of(weights, k), span_of(state)) + intercepts[k];
    }
};

}  // namespace spikecube::readout
