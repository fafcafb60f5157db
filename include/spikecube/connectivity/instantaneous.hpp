#pragma once

#include <spikecube/connectivity/lagged_products.hpp>
#include <spikecube/connectivity/surrogates.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/math/dense.hpp>

namespace spikecube::connectivity {

/// For slow signals such as BOLD, whose lags say little. An edge's strength is the regularised
/// partial correlation times the odds of its direction, which come from skewness (Hyvarinen and
/// Smith 2013): a cause is more skewed than its effect. Both directions of a pair share one
/// p-value, and a direction with odds below a quarter is not significant.
struct instantaneous {
    double shrinkage = 0.2;  ///< added to the diagonal of the correlation matrix
    int surrogates = 199;    ///< for significance; 0 skips it
    double level = 0.05;     ///< false discovery rate
    seed_type seed = 1;

    SPIKECUBE_REFLECT(instantaneous, shrinkage, surrogates, level, seed)

    [[nodiscard]] map estimate(const series_refs& trials, const executor& threads) const;

    void validate() const {
        require_within("instantaneous.shrinkage", shrinkage, 1e-6, 1e6);
        validate_significance("instantaneous", surrogates, level);
    }
};

namespace detail {

class partial_correlation {
public:
    /// Each trial is centred on its own, since differences between trials are not coupling.
    partial_correlation(const series_refs& trials, double shrinkage)
        : data_(scale_trials(trials)), n_(data_.channels()), z_(n_, steps_with_past(trials, 0)) {
        for (index first = 0; const Eigen::MatrixXd& x : data_.trials) {
            Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(n_);
            add_columns(mean.data(), x.data(), n_, x.cols());
            mean /= static_cast<double>(x.cols());
            for (index t = 0; t < x.cols(); ++t, ++first)
                vectorised(n_, [z = &z_(0, first), value = &x(0, t),
                                centre = mean.data()](index c) { z[c] = value[c] - centre[c]; });
        }
        const Eigen::ArrayXd variance = autocovariance(0);
        inverse_deviation_ =
            tabulate(n_, [&](index c) { return variance[c] > 0 ? 1 / std::sqrt(variance[c]) : 1; });
        for (index t = 0; t < z_.cols(); ++t) multiply(&z_(0, t), inverse_deviation_.data(), n_);
        correlation_ = math::product(z_, z_) / steps();
        precision_ = math::inverse_of_positive(math::plus_diagonal(correlation_, shrinkage));
    }

    [[nodiscard]] const Eigen::MatrixXd& correlation() const { return correlation_; }

    [[nodiscard]] Eigen::MatrixXd partial() const {
        const Eigen::ArrayXd spread = spreads(precision_, 0, n_);
        return tabulate(
            n_, n_, [&](index i, index j) { return -precision_(i, j) / (spread[i] * spread[j]); });
    }

    /// Partial correlations in units of their standard error, which autocorrelation widens.
    [[nodiscard]] Eigen::MatrixXd evidence() const {
        const Eigen::ArrayXd memory = autocovariance(1);
        const Eigen::MatrixXd r = partial();
        return tabulate(n_, n_, [&](index i, index j) {
            const double shared = memory[i] * memory[j];
            return std::abs(r(i, j)) * std::sqrt((1 - shared) / (1 + shared));
        });
    }

    /// (source, target): the odds, from 0 to 1, that the pair's influence runs that way.
    [[nodiscard]] Eigen::MatrixXd direction() const {
        // Activation skews BOLD and oxy-Hb upwards, unless the channels together clearly say
        // otherwise, as those of deoxy-Hb do.
        const auto count = static_cast<double>(z_.size());
        const double skewness =
            vectorised_sum(z_.size(), [z = z_.data()](index i) { return z[i] * z[i] * z[i]; }) /
            count;
        const double upwards = skewness < -3 * std::sqrt(6 / count) ? -1 : 1;
        const Eigen::MatrixXd peaks = tabulate(n_, z_.cols(), [&](index c, index t) {
            const double height = upwards * z_(c, t);
            return height > 0 ? std::log(std::cosh(std::min(height, 50.0))) : 0;
        });
        const Eigen::MatrixXd follows = math::product(peaks, z_);
        return tabulate(n_, n_, [&](index i, index j) {
            const double r = correlation_(i, j);
            const double lead = upwards * sign_of(r) * (follows(i, j) - follows(j, i)) / steps();
            const double standard_error =
                0.4 * std::sqrt(std::max(1 - r * r, 1e-12) / steps());  // roughly
            return 0.5 + 0.4 * std::tanh(lead / standard_error / 2);
        });
    }

    /// Each channel from the others at the same step.
    [[nodiscard]] dynamics predictor() const {
        dynamics model = data_.blank(0);
        model.by_lag[0] = tabulate(n_, n_, [&](index i, index j) {
            const double standardised = i == j ? 0 : -precision_(i, j) / precision_(j, j);
            return inverse_deviation_[i] * standardised / inverse_deviation_[j];
        });
        return model;
    }

private:
    [[nodiscard]] double steps() const { return static_cast<double>(z_.cols()); }

    /// Per channel: the mean product of a step with the one `lag` later.
    [[nodiscard]] Eigen::ArrayXd autocovariance(index lag) const {
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(n_);
        for (index t = lag; t < z_.cols(); ++t)
            add_scaled(sums.data(), 1, &z_(0, t - lag), &z_(0, t), n_);
        return sums / steps();
    }

    scaled_trials data_;
    index n_;
    Eigen::ArrayXd inverse_deviation_;
    Eigen::MatrixXd z_;
    Eigen::MatrixXd correlation_;
    Eigen::MatrixXd precision_;
};

}  // namespace detail

inline map instantaneous::estimate(const series_refs& trials, const executor& threads) const {
    validate_input(*this, trials);
    require(steps_with_past(trials, 1) >= 4,
            "correlation needs at least 5 steps in a trial, but there are ",
            steps_with_past(trials, 0), " in ", trials.size());
    const detail::partial_correlation fit(trials, shrinkage);
    const index n = channels_of(trials);
    const Eigen::MatrixXd partial = fit.partial();
    const Eigen::MatrixXd odds = fit.direction();
    map found;
    found.strength = tabulate(n, n, [&](index i, index j) { return partial(i, j) * odds(i, j); });
    found.flagged = copies(fit.correlation(), n);
    found.dynamics = fit.predictor();
    const auto evidence = [&](const series_refs& some) {
        return detail::partial_correlation(some, shrinkage).evidence();
    };
    const Eigen::MatrixXd p =
        surrogate_p_values(trials, evidence, found.flagged, surrogates, seed, threads);
    found.p = tabulate(n, n, [&](index i, index j) { return odds(i, j) < 0.25 ? 1 : p(i, j); });
    return found;
}

}  // namespace spikecube::connectivity
