#pragma once

#include <algorithm>
#include <spikecube/connectivity/concept.hpp>
#include <spikecube/connectivity/vectors.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube::connectivity {

namespace detail {

inline void require_channel_count(index channels) {
    require(channels >= 2 && 3 * channels <= max_channels_times_lags, "connectivity needs 2 to ",
            max_channels_times_lags / 3, " channels, but there are ", channels);
}

}  // namespace detail

inline void validate_trials(const series_refs& trials) {
    detail::require_channel_count(channels_of(trials));
    validate_samples(trials, "trial");
}

/// What a built-in estimator checks first, since it may be called without `spikecube::estimate`.
void validate_input(const auto& settings, const series_refs& trials) {
    spikecube::validate(settings);
    validate_trials(trials);
}

/// Trials in double precision, centred on each channel's mean and scaled.
struct scaled_trials {
    list<Eigen::MatrixXd> trials;
    Eigen::ArrayXd centre;
    Eigen::ArrayXd scale;

    [[nodiscard]] index channels() const { return centre.size(); }

    /// A model on these scales that has no weights yet.
    [[nodiscard]] dynamics blank(index order) const {
        dynamics model{{order + 1, Eigen::MatrixXd::Zero(channels(), channels())},
                       Eigen::VectorXd::Zero(channels()),
                       centre,
                       scale};
        if (order > 0) model.by_lag[0] = {};
        return model;
    }
};

/// Each channel's furthest value comes to lie 0.8 from 0, well inside the range of tanh. The trials
/// must be valid: this runs on every surrogate, and does not check them.
[[nodiscard]] inline scaled_trials scale_trials(const series_refs& trials) {
    const index n = channels_of(trials);
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(n);
    Eigen::ArrayXd lowest = tabulate(n, [&](index c) { return trials[0].get()(c, 0); });
    Eigen::ArrayXd highest = lowest;
    double* const sum = sums.data();
    double* const low = lowest.data();
    double* const high = highest.data();
    double steps = 0;
    for (const series& x : trials) {
        for (index t = 0; t < x.cols(); ++t)
            vectorised(n, [=, column = &x(0, t)](index c) {
                const auto value = static_cast<double>(column[c]);
                sum[c] += value;
                low[c] = std::min(value, low[c]);
                high[c] = std::max(value, high[c]);
            });
        steps += static_cast<double>(x.cols());
    }

    scaled_trials result{list<Eigen::MatrixXd>(trials.count()), {}, {}};
    // Held within its range, the mean of a constant channel is exact.
    result.centre =
        tabulate(n, [&](index c) { return std::clamp(sum[c] / steps, low[c], high[c]); });
    result.scale = tabulate(n, [&](index c) {
        const double furthest = std::max(high[c] - result.centre[c], result.centre[c] - low[c]);
        return furthest > 0 ? 0.8 / furthest : 1;
    });
    for (index i = 0; i < trials.count(); ++i)
        result.trials[i] = detail::rescaled(trials[i].get(), result.centre, result.scale);
    return result;
}

/// How many steps have `order` steps of their own trial before them.
[[nodiscard]] inline index steps_with_past(const series_refs& trials, index order) {
    index count = 0;
    for (const series& x : trials) count += std::max<index>(x.cols() - order, 0);
    return count;
}

/// The largest order at which more steps remain than a target has parameters, `per_lag` a lag and
/// an intercept, by at least the factor `margin`.
[[nodiscard]] inline index largest_order(const series_refs& trials, index per_lag,
                                         index margin = 1) {
    const index limit = max_channels_times_lags / channels_of(trials) - 1;
    index order = 0;
    while (order < limit &&
           steps_with_past(trials, order + 1) > margin * ((order + 1) * per_lag + 1))
        ++order;
    return order;
}

inline void require_usable_order(std::string_view name, index order, const series_refs& trials,
                                 index per_lag) {
    const auto usable = [&] {
        return order >= 1 && channels_of(trials) * (order + 1) <= max_channels_times_lags &&
               steps_with_past(trials, order) > order * per_lag + 1;
    };
    if (!usable())
        fail(name, " cannot have order ", order, " with ", steps_with_past(trials, 0), " steps of ",
             channels_of(trials), " channels in ", trials.size(),
             trials.size() == 1 ? " trial" : " trials", ": the largest usable order is ",
             largest_order(trials, per_lag), ", and the least is 1");
}

/// The order of an estimator that is to choose its own.
inline constexpr int automatic = -1;

}  // namespace spikecube::connectivity
