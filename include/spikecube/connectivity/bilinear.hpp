#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/connectivity/fuzzy_map.hpp>
#include <spikecube/math/kernels.hpp>

namespace spikecube::connectivity {

/// Fits one target of a map to a response by penalised least squares, from sums of products alone.
/// It descends along the weights and the gains in turn.
///
/// A squared penalty on both E and Z is an absolute penalty on their product w. Here that penalty
/// is rounded at 0, so an edge that it prunes keeps a third of its weight, and edges can still be
/// ranked.
class bilinear_fit {
public:
    using products = Eigen::Ref<const Eigen::MatrixXd>;

    /// `past` holds the centred products of the channels at lags `order` down to 1, over so many
    /// steps. It must outlive this.
    bilinear_fit(const products& past, index steps, index target, const fuzzy_form& form)
        : past_(past),
          steps_(static_cast<double>(steps)),
          target_(target),
          k_(form.order),
          n_(past.rows() / k_),
          own_gains_(form.own_gains) {
        if (!own_gains_) return;
        // The target's own lags are regressed out of everything, which leaves the rest well
        // conditioned.
        own_.resize(2 * k_ + past.rows(), k_);
        for (index l = 0; l < k_; ++l) {
            for (index m = 0; m < k_; ++m) own_(m, l) = past(first(m) + target, first(l) + target);
            own_.col(l).segment(k_, past.rows()) = past.col(first(l) + target);
        }
        own_.bottomRows(k_).setIdentity();
        own_.diagonal() = own_.diagonal().array() * (1 + 1e-9) + 1e-30;
        require(math::factorise(own_, true), "the past of channel ", target + 1, " is singular");
    }

    /// Sets what is to be predicted, by its products with the past and with itself.
    void aim_at(const Eigen::VectorXd& cross, double squares) {
        aim_at(cross);
        noise_ = std::sqrt(std::max(squares - own_fit_.squaredNorm(), 1e-12 * squares) / steps_);
    }

    /// The same, with the scale of the penalty left as it is.
    void aim_at(const Eigen::VectorXd& cross) {
        own_fit_.setZero(own_.cols());
        for (index l = 0; l < own_.cols(); ++l)
            own_fit_ += cross[first(l) + target_] * inverse_root().row(l).transpose();
        cross_ = cross;
        for (index l = 0; l < own_.cols(); ++l) cross_ -= own_fit_[l] * shared().col(l);
    }

    /// Improves the target's column of the map, which may be blank.
    void descend(fuzzy_weights& map, const fuzzy_form& form, int rounds) {
        if (map.gains.col(target_).isZero()) map.gains.col(target_) = first_gains();
        descend_weights(map, form);
        for (int round = 1; round < rounds && k_ > 1; ++round) {
            const Eigen::VectorXd before = map.gains.col(target_);
            descend_gains(map, form);
            descend_weights(map, form);
            if ((map.gains.col(target_) - before).norm() < 0.01) break;
        }
        map.own.col(target_).setZero();
        const Eigen::VectorXd others = map.coefficients(target_);
        for (index l = 0; l < own_.cols(); ++l)
            map.own.col(target_) +=
                (own_fit_[l] - shared().col(l).dot(others)) * inverse_root().col(l);
    }

    /// After `descend`: each weight in units of its rough standard error.
    [[nodiscard]] Eigen::VectorXd evidence(const fuzzy_weights& map) const {
        return map.weights.col(target_).array().abs() * spread_ / std::max(noise_, 1e-300);
    }

private:
    static constexpr double leak = 1.0 / 3;

    /// Where the variables of lag l + 1 begin.
    [[nodiscard]] index first(index l) const { return (k_ - 1 - l) * n_; }
    /// The past's products with the target's own lags, once those are made orthonormal.
    [[nodiscard]] Eigen::Block<const Eigen::MatrixXd> shared() const {
        return own_.middleRows(own_.cols(), past_.rows());
    }
    [[nodiscard]] Eigen::Block<const Eigen::MatrixXd> inverse_root() const {
        return own_.bottomRows(own_.cols());
    }

    /// The single lag at which the sources predict best.
    [[nodiscard]] Eigen::VectorXd first_gains() const {
        Eigen::ArrayXd variance = past_.diagonal();
        for (index l = 0; l < own_.cols(); ++l) variance -= shared().col(l).array().square();
        const Eigen::ArrayXd explained =
            cross_.array().square() / (variance + 1e-6 * past_.diagonal().array() + 1e-300);
        const index best = order_by(
            k_, [&](index l) { return -explained.segment(first(l), n_).square().sum(); })[0];
        return Eigen::VectorXd::Unit(k_, best);
    }

    /// Coordinate descent, with the gains fixed.
    void descend_weights(fuzzy_weights& map, const fuzzy_form& form) {
        const auto gains = map.gains.col(target_);
        Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(n_, n_);
        Eigen::MatrixXd overlap = Eigen::MatrixXd::Zero(n_, own_.cols());
        Eigen::VectorXd slope = Eigen::VectorXd::Zero(n_);
        for (index l = 0; l < k_; ++l) {
            if (gains[l] == 0) continue;
            for (index m = 0; m < k_; ++m)
                if (gains[m] != 0)
                    curvature += gains[l] * gains[m] * past_.block(first(m), first(l), n_, n_);
            if (own_gains_) overlap += gains[l] * shared().middleRows(first(l), n_);
            slope += gains[l] * cross_.segment(first(l), n_);
        }
        const Eigen::ArrayXd whole = curvature.diagonal();
        math::add_product(curvature, overlap, overlap, -1);
        spread_ = (curvature.diagonal().array() > 1e-7 * whole)
                      .select(curvature.diagonal().array().sqrt(), 0);

        auto weights = map.weights.col(target_);
        for (index i = 0; i < n_; ++i) slope -= weights[i] * curvature.col(i);
        for (int sweep = 0; sweep < 200; ++sweep) {
            double moved = 0;
            for (index i = 0; i < n_; ++i) {
                const double change =
                    best_weight(slope[i] + curvature(i, i) * weights[i], spread_[i], form) -
                    weights[i];
                if (change == 0) continue;
                weights[i] += change;
                slope -= change * curvature.col(i);
                moved = std::max(moved, std::abs(change) * spread_[i]);
            }
            if (moved <= 0.01 * noise_) break;
        }
    }

    [[nodiscard]] double best_weight(double pull, double spread, const fuzzy_form& form) const {
        if (spread == 0) return 0;
        const double threshold = form.penalty * noise_ * spread;
        const double kept = pull - (1 - leak) * std::clamp(pull, -threshold, threshold);
        return std::clamp(kept / (spread * spread), -form.steepness, form.steepness);
    }

    /// Least squares, with the weights fixed. The penalty on them acts on the gains as a ridge.
    void descend_gains(fuzzy_weights& map, const fuzzy_form& form) const {
        const Eigen::RowVectorXd weights = map.weights.col(target_);
        Eigen::MatrixXd stack = Eigen::MatrixXd::Zero(2 * k_ + 1, k_);
        Eigen::MatrixXd overlap(k_, own_.cols());
        for (index l = 0; l < k_; ++l) {
            const Eigen::VectorXd summed =
                math::product(past_.block(0, first(l), first(l) + n_, n_), weights);
            for (index m = l; m < k_; ++m) stack(m, l) = weights.dot(summed.segment(first(m), n_));
            for (index o = 0; o < own_.cols(); ++o)
                overlap(l, o) = weights.dot(shared().col(o).segment(first(l), n_));
            stack(k_, l) = weights.dot(cross_.segment(first(l), n_));
        }
        const double ridge =
            form.penalty * noise_ * (weights.transpose().array().abs() * spread_).sum();
        stack.diagonal() = stack.diagonal().array() * (1 + 1e-9) + ridge;
        math::add_product(stack.topRows(k_), overlap, overlap, -1);
        stack.bottomRows(k_).setIdentity();
        if (!math::factorise(stack, true)) return;
        map.gains.col(target_) = math::product(stack.bottomRows(k_), stack.middleRows(k_, 1));
        map.fix_scale(target_);
    }

    const products& past_;
    double steps_;
    index target_;
    index k_;
    index n_;
    bool own_gains_;
    Eigen::MatrixXd own_;  // the factorised products of the target's own lags
    Eigen::VectorXd own_fit_;
    Eigen::VectorXd cross_;
    Eigen::ArrayXd spread_;
    double noise_ = 0;
};

}  // namespace spikecube::connectivity
