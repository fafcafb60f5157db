#pragma once

#include <algorithm>
#include <spikecube/connectivity/form_search.hpp>
#include <spikecube/connectivity/gradient.hpp>
#include <spikecube/connectivity/surrogates.hpp>

namespace spikecube::connectivity {

/// The effective fuzzy cognitive map of Kiani et al. (eq. 8): a regularised map of higher order. An
/// edge's strength is tanh of its weight in standard deviations of the source and the target.
/// What is `automatic` is chosen on held-out steps.
template <map_learner Learner = gradient>
struct efcm {
    int order = automatic;  ///< how many lags; chosen from 1 to 5
    double steepness =
        automatic;               ///< C, which bounds the effect of an edge; chosen from 1, 2 and 5
    double penalty = automatic;  ///< on each weight, in standard errors; chosen from 0.25 to 1.5
    /// Whether a signal's own past has lag gains of its own. In the paper it shares those of its
    /// inputs.
    bool own_gains = true;
    Learner learner{};
    int surrogates = 39;  ///< for significance; 0 skips it
    double level = 0.05;  ///< false discovery rate
    seed_type seed = 1;

    SPIKECUBE_REFLECT(efcm, order, steepness, penalty, own_gains, learner, surrogates, level, seed)

    [[nodiscard]] map estimate(const series_refs& trials, const executor& threads) const {
        validate_input(*this, trials);
        const scaled_trials data = scale_trials(trials);
        const fuzzy_form form = choose_form(trials, data, threads);
        const fuzzy_weights learnt = learner.learn(data, form, threads);
        const index n = data.channels();

        map found;
        const Eigen::MatrixXd centred = lagged_products(data, form.order).centred();
        const Eigen::ArrayXd spread = detail::spreads(centred, n * form.order, n);
        found.strength = tabulate(n, n, [&](index i, index j) {
            return std::tanh(spread[i] * learnt.weights(i, j) / spread[j]);
        });
        found.lag = tabulate<Eigen::MatrixXi>(n, n, [&](index /*i*/, index j) {
            return 1 + best_by(form.order, [&](index l) { return learnt.gains(l, j); });
        });
        found.flagged = copies(centred, n);
        found.dynamics = learnt.as_dynamics(data);
        const auto evidence = [&](const series_refs& some) {
            return detail::linear_evidence(scale_trials(some), form);
        };
        found.p = surrogate_p_values(trials, evidence, found.flagged, surrogates, seed, threads);
        found.settings = to_string(efcm{static_cast<int>(form.order), form.steepness, form.penalty,
                                        own_gains, learner, surrogates, level, seed});
        return found;
    }

    /// `name` is what messages call it.
    void validate(std::string_view name = "efcm") const {
        if (steepness != automatic) require_positive(text(name, ".steepness"), steepness);
        if (penalty != automatic) require_at_least(text(name, ".penalty"), penalty, 0);
        spikecube::validate(learner);
        validate_significance(name, surrogates, level);
    }

private:
    [[nodiscard]] fuzzy_form choose_form(const series_refs& trials, const scaled_trials& data,
                                         const executor& threads) const {
        // In steps. The penalty lets a map do with fewer than it has weights.
        constexpr index per_lag = 4;
        require_usable_order("a fuzzy cognitive map", order == automatic ? 1 : order, trials,
                             per_lag);
        if (order != automatic && steepness != automatic && penalty != automatic)
            return {order, steepness, penalty, own_gains};

        list<index> orders{order == automatic ? 1 : order};
        while (order == automatic &&
               orders.back() < std::min<index>(largest_order(trials, per_lag, 2), 5))
            orders.push_back(orders.back() + 1);
        const auto given_or = [](double given, const list<double>& grid) {
            return given == automatic ? grid : list<double>{given};
        };
        return form_search(data, orders.back(), own_gains, threads)
            .best(orders, given_or(penalty, {1.5, 1, 0.5, 0.25}), given_or(steepness, {1, 2, 5}));
    }
};

/// The plain fuzzy cognitive map (Kiani et al., eq. 1), of first or higher order: it has no
/// penalty, and one set of lag gains for all of a signal's inputs, itself included.
template <map_learner Learner = gradient>
struct fcm {
    int order = 1;                 ///< or `automatic`
    double steepness = automatic;  ///< C
    Learner learner{};
    int surrogates = 39;  ///< for significance; 0 skips it
    double level = 0.05;  ///< false discovery rate
    seed_type seed = 1;

    SPIKECUBE_REFLECT(fcm, order, steepness, learner, surrogates, level, seed)

    [[nodiscard]] map estimate(const series_refs& trials, const executor& threads) const {
        validate();
        return as_efcm().estimate(trials, threads);
    }

    void validate() const { as_efcm().validate("fcm"); }

private:
    [[nodiscard]] efcm<Learner> as_efcm() const {
        return {order, steepness, 0, false, learner, surrogates, level, seed};
    }
};

}  // namespace spikecube::connectivity
