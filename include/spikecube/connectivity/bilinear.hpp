#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/connectivity/fuzzy_map.hpp>
#include <spikecube/connectivity/vectors.hpp>
#include <spikecube/math/cholesky.hpp>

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
            const double* const with_own = past_at(0, first(l) + target);
            for (index m = 0; m < k_; ++m) own_(m, l) = with_own[first(m) + target];
            std::copy_n(with_own, past.rows(), &own_(k_, l));
            for (index m = 0; m < k_; ++m) own_(k_ + past.rows() + m, l) = m == l ? 1 : 0;
        }
        detail::add_ridge(own_, 1e-9, 1e-30);
        require(math::factorise(own_, true), "the past of channel ", target + 1, " is singular");
    }

    /// Sets what is to be predicted, by its products with the past and with itself.
    void aim_at(const Eigen::VectorXd& cross, double squares) {
        aim_at(cross);
        const double explained = detail::dot(own_fit_.data(), own_fit_.data(), own_lags());
        noise_ = std::sqrt(std::max(squares - explained, 1e-12 * squares) / steps_);
    }

    /// The same, with the scale of the penalty left as it is.
    void aim_at(const Eigen::VectorXd& cross) {
        own_fit_ = tabulate(own_lags(), [&](index o) {
            return sum_over(
                k_, [&](index l) { return cross[first(l) + target_] * inverse_root(l, o); });
        });
        cross_ = cross;
        for (index o = 0; o < own_lags(); ++o)
            detail::add_scaled(cross_.data(), -own_fit_[o], shared(o), cross_.size());
    }

    /// Improves the target's column of the map, which may be blank.
    void descend(fuzzy_weights& map, const fuzzy_form& form, int rounds) {
        double* const gains = &map.gains(0, target_);
        if (detail::dot(gains, gains, k_) == 0) gains[best_single_lag()] = 1;
        descend_weights(map, form);
        for (int round = 1; round < rounds && k_ > 1; ++round) {
            const Eigen::ArrayXd before = tabulate(k_, [&](index l) { return gains[l]; });
            descend_gains(map, form);
            descend_weights(map, form);
            const double moved =
                sum_over(k_, [&](index l) { return squared(gains[l] - before[l]); });
            if (moved < squared(0.01)) break;
        }
        std::fill_n(&map.own(0, target_), k_, 0.0);
        const Eigen::VectorXd others = map.coefficients(target_);
        for (index o = 0; o < own_lags(); ++o) {
            const double left = own_fit_[o] - detail::dot(shared(o), others.data(), others.size());
            for (index l = 0; l < k_; ++l) map.own(l, target_) += left * inverse_root(l, o);
        }
    }

    /// After `descend`: each weight in units of its rough standard error.
    [[nodiscard]] Eigen::VectorXd evidence(const fuzzy_weights& map) const {
        return tabulate<Eigen::VectorXd>(n_, [&](index i) {
            return std::abs(map.weights(i, target_)) * spread_[i] / std::max(noise_, 1e-300);
        });
    }

private:
    static constexpr double leak = 1.0 / 3;

    /// Where the variables of lag l + 1 begin.
    [[nodiscard]] index first(index l) const { return (k_ - 1 - l) * n_; }
    [[nodiscard]] index own_lags() const { return own_.cols(); }
    [[nodiscard]] const double* past_at(index i, index j) const {
        return past_.data() + i + j * past_.outerStride();
    }
    /// The past's products with one of the target's own lags, once those are made orthonormal.
    [[nodiscard]] const double* shared(index o) const { return &own_(k_, o); }
    [[nodiscard]] double inverse_root(index l, index o) const {
        return own_(k_ + past_.rows() + l, o);
    }

    /// The single lag at which the sources predict best.
    [[nodiscard]] index best_single_lag() const {
        const auto explained = [&](index v) {
            const double whole = *past_at(v, v);
            const double own = sum_over(own_lags(), [&](index o) { return squared(shared(o)[v]); });
            return squared(cross_[v]) / (whole - own + 1e-6 * whole + 1e-300);
        };
        return best_by(k_, [&](index l) {
            return sum_over(n_, [&](index i) { return squared(explained(first(l) + i)); });
        });
    }

    /// The products of the sources, each summed over its lags by the gains, less what the target's
    /// own lags explain. Sets the sources' spreads.
    [[nodiscard]] Eigen::MatrixXd curvature_at(const double* gains) {
        Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(n_, n_);
        Eigen::MatrixXd overlap = Eigen::MatrixXd::Zero(n_, own_lags());
        for (index l = 0; l < k_; ++l) {
            if (gains[l] == 0) continue;
            for (index m = 0; m < k_; ++m)
                if (gains[m] != 0)
                    detail::add_scaled(curvature, gains[l] * gains[m],
                                       {past_at(first(m), first(l)), past_.outerStride()});
            if (own_gains_)
                detail::add_scaled(overlap, gains[l], {shared(0) + first(l), own_.rows()});
        }
        const Eigen::ArrayXd whole = tabulate(n_, [&](index i) { return curvature(i, i); });
        math::add_product(curvature, overlap, overlap, -1);
        spread_ = tabulate(n_, [&](index i) {
            return curvature(i, i) > 1e-7 * whole[i] ? std::sqrt(curvature(i, i)) : 0;
        });
        return curvature;
    }

    /// Coordinate descent, with the gains fixed.
    void descend_weights(fuzzy_weights& map, const fuzzy_form& form) {
        const double* const gains = &map.gains(0, target_);
        double* const weights = &map.weights(0, target_);
        const Eigen::MatrixXd curvature = curvature_at(gains);
        Eigen::VectorXd slope = Eigen::VectorXd::Zero(n_);
        for (index l = 0; l < k_; ++l)
            detail::add_scaled(slope.data(), gains[l], &cross_[first(l)], n_);
        for (index i = 0; i < n_; ++i)
            detail::add_scaled(slope.data(), -weights[i], &curvature(0, i), n_);
        for (int sweep = 0; sweep < 200; ++sweep) {
            double moved = 0;
            for (index i = 0; i < n_; ++i) {
                const double change =
                    best_weight(slope[i] + curvature(i, i) * weights[i], spread_[i], form) -
                    weights[i];
                if (change == 0) continue;
                weights[i] += change;
                detail::add_scaled(slope.data(), -change, &curvature(0, i), n_);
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
        const double* const weights = &map.weights(0, target_);
        const auto weighted = [&](const double* variables, index l) {
            return detail::dot(weights, variables + first(l), n_);
        };
        Eigen::MatrixXd stack = Eigen::MatrixXd::Zero(2 * k_ + 1, k_);
        Eigen::MatrixXd overlap(k_, own_lags());
        for (index l = 0; l < k_; ++l) {
            Eigen::VectorXd summed = Eigen::VectorXd::Zero(first(l) + n_);
            math::add_product({summed.data(), 0}, {past_at(0, first(l)), past_.outerStride()},
                              {weights, 1}, summed.size(), 1, n_);
            for (index m = l; m < k_; ++m) stack(m, l) = weighted(summed.data(), m);
            for (index o = 0; o < own_lags(); ++o) overlap(l, o) = weighted(shared(o), l);
            stack(k_, l) = weighted(cross_.data(), l);
            stack(k_ + 1 + l, l) = 1;
        }
        const double size =
            sum_over(n_, [&](index i) { return std::abs(weights[i]) * spread_[i]; });
        detail::add_ridge(stack, 1e-9, form.penalty * noise_ * size);
        math::add_product(stack.topRows(k_), overlap, overlap, -1);
        if (!math::factorise(stack, true)) return;
        for (index l = 0; l < k_; ++l)
            map.gains(l, target_) =
                sum_over(k_, [&](index m) { return stack(k_ + 1 + l, m) * stack(k_, m); });
        map.fix_scale(target_);
    }

    const products& past_;
    double steps_;
    index target_;
    index k_;
    index n_;
    bool own_gains_;
    Eigen::MatrixXd own_;  // the factorised products of the target's own lags
    Eigen::ArrayXd own_fit_;
    Eigen::VectorXd cross_;
    Eigen::ArrayXd spread_;
    double noise_ = 0;
};

}  // namespace spikecube::connectivity
