#pragma once

#include <spikecube/connectivity/lagged_products.hpp>
#include <spikecube/connectivity/surrogates.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/math/cholesky.hpp>
#include <spikecube/signal/haemodynamic_response.hpp>

namespace spikecube::connectivity {

/// The general linear model that Kiani et al. call DCM-GLM: each channel is regressed on the
/// others, after convolving those with the canonical haemodynamic response. A stimulus can be one
/// of the channels. The strength is the standardised coefficient.
struct glm {
    double rate_hz = 1;    ///< of the samples
    bool own_past = true;  ///< whether the target's previous step is a regressor too, against
                           ///< serial correlation
    int surrogates = 99;   ///< for significance; 0 skips it
    double level = 0.05;   ///< false discovery rate
    seed_type seed = 1;

    SPIKECUBE_REFLECT(glm, rate_hz, own_past, surrogates, level, seed)

    [[nodiscard]] map estimate(const series_refs& trials, const executor& threads) const;

    void validate() const {
        require_within("glm.rate_hz", rate_hz, 0.125, 1000);
        validate_significance("glm", surrogates, level);
    }
};

namespace detail {

/// All targets share one regression on every convolved channel. Each then swaps its own convolution
/// for its previous step, which changes that solution by two rank-one terms.
class glm_fit {
public:
    glm_fit(const series_refs& trials, const Eigen::VectorXd& response, bool own_past)
        : data_(scale_trials(trials)), n_(data_.channels()) {
        lagged_products sums(3 * n_, 0);  // convolved, previous and present
        for (const Eigen::MatrixXd& x : data_.trials) {
            const index steps = x.cols() - 1;
            if (steps == 0) continue;
            Eigen::MatrixXd convolved = Eigen::MatrixXd::Zero(n_, steps);  // from the second step
            for (index lag = 1; lag < std::min(response.size(), x.cols()); ++lag)
                add_scaled(&convolved(0, lag - 1), response[lag], x.data(), n_ * (x.cols() - lag));
            Eigen::MatrixXd variables(3 * n_, steps);
            variables.topRows(n_) = convolved;
            variables.middleRows(n_, n_) = x.leftCols(steps);
            variables.bottomRows(n_) = x.rightCols(steps);
            sums.add(variables);
        }
        sums.finish();
        means_ = sums.means();
        centred_ = sums.centred();

        Eigen::MatrixXd stack = math::stacked_on_identity(centred_, n_);
        add_ridge(stack, 1e-8, 1e-30);  // copies share their weight
        require(math::factorise(stack, true), "the regressors are linearly dependent");
        const Eigen::MatrixXd solved =
            math::product(stack.bottomRows(n_), stack.bottomRows(3 * n_));
        weights_.resize(n_, n_);
        t_.resize(n_, n_);
        own_.resize(n_);
        for (index j = 0; j < n_; ++j) fit_target(j, solved, own_past);
    }

    /// t-values, up to a common factor.
    [[nodiscard]] const Eigen::MatrixXd& evidence() const { return t_; }

    [[nodiscard]] Eigen::MatrixXd strengths() const {
        const Eigen::ArrayXd source = spreads(centred_, 0, n_);
        const Eigen::ArrayXd target = spreads(centred_, 2 * n_, n_);
        return tabulate(n_, n_,
                        [&](index i, index j) { return source[i] * weights_(i, j) / target[j]; });
    }

    [[nodiscard]] dynamics predictor(const Eigen::VectorXd& response) const {
        dynamics model = data_.blank(response.size() - 1);
        for (index lag = 1; lag < response.size(); ++lag)
            model.by_lag[lag] = response[lag] * weights_;
        for (index j = 0; j < n_; ++j) {
            model.by_lag[1](j, j) = own_[j];
            model.bias[j] = means_[2 * n_ + j] - dot(&weights_(0, j), means_.data(), n_) -
                            own_[j] * means_[n_ + j];
        }
        return model;
    }

private:
    /// `solved` is P [products with the previous steps, with the present, I], for the precision P.
    void fit_target(index j, const Eigen::MatrixXd& solved, bool own_past) {
        const index previous = n_ + j;
        const index present = 2 * n_ + j;
        const auto precision = [&](index a, index b) { return solved(a, 2 * n_ + b); };
        const auto without_own = [&](index variable) {
            const double share = solved(j, variable - n_) / precision(j, j);
            return tabulate<Eigen::VectorXd>(
                n_, [&](index i) { return solved(i, variable - n_) - precision(i, j) * share; });
        };
        const Eigen::VectorXd for_previous = without_own(previous);
        const Eigen::VectorXd for_present = without_own(present);
        const auto residual = [&](index a, index b, const Eigen::VectorXd& fit) {
            return centred_(a, b) - dot(&centred_(0, a), fit.data(), n_);
        };
        const double left = residual(previous, previous, for_previous);
        const double inverse = own_past && left > 0 ? 1 / left : 0;
        const double shared = residual(previous, present, for_present);

        own_[j] = shared * inverse;
        const double noise =
            std::max(residual(present, present, for_present) - own_[j] * shared, 0.0);
        for (index i = 0; i < n_; ++i) {
            const double variance = precision(i, i) - squared(precision(i, j)) / precision(j, j) +
                                    squared(for_previous[i]) * inverse;
            weights_(i, j) = for_present[i] - own_[j] * for_previous[i];
            t_(i, j) = std::abs(weights_(i, j)) / std::sqrt(std::max(variance * noise, 1e-300));
        }
        weights_(j, j) = t_(j, j) = 0;
    }

    scaled_trials data_;
    index n_;
    Eigen::VectorXd means_;
    Eigen::MatrixXd centred_;
    Eigen::MatrixXd weights_;
    Eigen::MatrixXd t_;
    Eigen::VectorXd own_;
};

}  // namespace detail

inline map glm::estimate(const series_refs& trials, const executor& threads) const {
    validate_input(*this, trials);
    const index n = channels_of(trials);
    require_usable_order("the GLM", 1, trials, n);
    const Eigen::VectorXd response = signal::haemodynamic_response(rate_hz);
    require(response.size() * n * n <= max_channels_times_lags * max_channels_times_lags, n,
            " channels at ", rate_hz, " Hz are too many for the GLM: downsample them");
    const detail::glm_fit fit(trials, response, own_past);
    const index peak = best_by(response.size(), [&](index lag) { return response[lag]; });

    map found;
    found.strength = fit.strengths();
    found.lag = detail::filled<Eigen::MatrixXi>(n, static_cast<int>(peak));
    found.flagged = copies(lagged_products(scale_trials(trials), 1).centred(), n);
    found.dynamics = fit.predictor(response);
    const auto evidence = [&](const series_refs& some) {
        return detail::glm_fit(some, response, own_past).evidence();
    };
    found.p = surrogate_p_values(trials, evidence, found.flagged, surrogates, seed, threads);
    return found;
}

}  // namespace spikecube::connectivity
