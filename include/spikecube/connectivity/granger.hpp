#pragma once

#include <algorithm>
#include <spikecube/connectivity/granger_fit.hpp>
#include <spikecube/connectivity/surrogates.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/math/cholesky.hpp>

namespace spikecube::connectivity {

/// Granger causality. The strength is ln(RSS without the source / RSS with it), and is never
/// negative. The F-test finds false edges between strongly autocorrelated signals, so surrogates
/// judge its statistic.
struct granger {
    /// How many lags. `automatic` takes the order with the least AIC, up to 10. Pairs get no fewer
    /// than any channel needs to explain its own past.
    int order = automatic;
    bool conditional =
        true;  ///< whether all other channels are accounted for, or each pair stands alone
    int surrogates = 39;  ///< 0 takes the p-values of the F-test as they are
    double level = 0.05;  ///< false discovery rate

    seed_type seed = 1;

    SPIKECUBE_REFLECT(granger, order, conditional, surrogates, level, seed)

    /// The strengths alone.
    [[nodiscard]] Eigen::MatrixXd strengths(const series_refs& trials) const;
    [[nodiscard]] map estimate(const series_refs& trials, const executor& threads) const;

    void validate() const { validate_significance("granger", surrogates, level); }
};

namespace detail {

/// The order of the whole model with the least AIC, all on the same steps.
inline index order_by_aic(const scaled_trials& data, index most) {
    const lagged_products sums(data, most);
    const Eigen::MatrixXd centred = sums.centred();
    const index n = data.channels();
    const auto steps = static_cast<double>(sums.steps());
    list<double> criteria;
    for (index order = 1; order <= most; ++order) {
        Eigen::MatrixXd stack = centred.bottomRightCorner(n * (order + 1), n * (order + 1));
        add_ridge(stack, 1e-9, 1e-300);  // copies then cost every order alike
        if (!math::factorise(stack)) break;
        const double logs =
            sum_over(n, [&](index j) { return std::log(stack(n * order + j, n * order + j)); });
        criteria.push_back(2 * steps * logs + static_cast<double>(2 * n * n * order));
    }
    if (criteria.empty()) return 1;
    return 1 + best_by(criteria.count(), [&](index k) { return -criteria[k]; });
}

inline index granger_order(const granger& settings, const series_refs& trials,
                           const scaled_trials& data) {
    const index per_lag = settings.conditional ? data.channels() : 2;
    require_usable_order(
        settings.conditional ? "conditional Granger causality" : "Granger causality",
        settings.order == automatic ? 1 : settings.order, trials, per_lag);
    if (settings.order != automatic) return settings.order;

    const index most = std::clamp<index>(largest_order(trials, per_lag, 5), 1, 10);
    const index most_jointly = std::min(most, largest_order(trials, data.channels(), 5));
    index order = most_jointly > 1 ? order_by_aic(data, most_jointly) : 1;
    for (index c = 0; c < data.channels() && !settings.conditional; ++c)
        order = std::max(order, signal::burg(trials, c, most).coefficients.size());
    return order;
}

}  // namespace detail

inline Eigen::MatrixXd granger::strengths(const series_refs& trials) const {
    validate_input(*this, trials);
    const scaled_trials data = scale_trials(trials);
    return detail::granger_fit(data, detail::granger_order(*this, trials, data), conditional)
        .strengths();
}

inline map granger::estimate(const series_refs& trials, const executor& threads) const {
    validate_input(*this, trials);
    const scaled_trials data = scale_trials(trials);
    const auto chosen = static_cast<int>(detail::granger_order(*this, trials, data));
    map found = detail::granger_fit(data, chosen, conditional).result(data, conditional);
    const auto evidence = [&](const series_refs& some) {
        return detail::granger_fit(scale_trials(some), chosen, conditional).strengths();
    };
    if (surrogates > 0)
        found.p = surrogate_p_values(trials, evidence, found.flagged, surrogates, seed, threads);
    found.settings = to_string(granger{chosen, conditional, surrogates, level, seed});
    return found;
}

}  // namespace spikecube::connectivity
