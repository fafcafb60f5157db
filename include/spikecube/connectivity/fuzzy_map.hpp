#pragma once

#include <cmath>
#include <concepts>
#include <spikecube/connectivity/trials.hpp>

namespace spikecube::connectivity {

/// The shape of a fuzzy cognitive map (Kiani et al., eq. 1 and 8):
///
///     x_j(t) = tanh(C sum_l g_j(l) sum_i w_ij x_i(t - l) + sum_l h_j(l) x_j(t - l))
struct fuzzy_form {
    index order = 1;
    double steepness = 1;   ///< C
    double penalty = 0;     ///< on |w|, in standard errors of a weight
    bool own_gains = true;  ///< whether there is an h; if not, w_jj carries a signal's own past
};

/// A learnt map, on scaled signals. Column j belongs to target j.
struct fuzzy_weights {
    Eigen::MatrixXd weights;  ///< (source, target): C w
    Eigen::MatrixXd gains;    ///< (lag - 1, target): g
    Eigen::MatrixXd own;      ///< (lag - 1, target): h
    Eigen::VectorXd bias;

    fuzzy_weights(index channels, index order)
        : weights(Eigen::MatrixXd::Zero(channels, channels)),
          gains(Eigen::MatrixXd::Zero(order, channels)),
          own(gains),
          bias(Eigen::VectorXd::Zero(channels)) {}

    /// Only the product of g and w is identified. This gives g unit length and a positive largest
    /// element, so that weights compare between subjects.
    void fix_scale(index target) {
        const index order = gains.rows();
        double* const g = &gains(0, target);
        const index largest = best_by(order, [&](index l) { return std::abs(g[l]); });
        const double factor = std::copysign(std::sqrt(detail::dot(g, g, order)), g[largest]);
        for (double& weight : span_of(weights, target)) weight *= factor;
        if (factor == 0)
            g[0] = 1;
        else
            for (index l = 0; l < order; ++l) g[l] /= factor;
    }

    /// A target's weight on each variable of the past, in time order.
    [[nodiscard]] Eigen::VectorXd coefficients(index target) const {
        const index n = weights.rows();
        Eigen::VectorXd all = Eigen::VectorXd::Zero(n * gains.rows());
        for (index l = 0, first = all.size() - n; l < gains.rows(); ++l, first -= n) {
            detail::add_scaled(&all[first], gains(l, target), &weights(0, target), n);
            all[first + target] += own(l, target);
        }
        return all;
    }

    [[nodiscard]] dynamics as_dynamics(const scaled_trials& data) const {
        dynamics model = data.blank(gains.rows());
        for (index l = 0; l < gains.rows(); ++l)
            model.by_lag[l + 1] = tabulate(weights.rows(), weights.cols(), [&](index i, index j) {
                return weights(i, j) * gains(l, j) + (i == j ? own(l, j) : 0);
            });
        model.bias = bias;
        model.squashes = true;
        return model;
    }
};

/// A way of learning a map.
template <class Learner>
concept map_learner = requires(const Learner settings, const scaled_trials data,
                               const fuzzy_form form, const executor threads) {
    { settings.learn(data, form, threads) } -> std::same_as<fuzzy_weights>;
};

}  // namespace spikecube::connectivity
