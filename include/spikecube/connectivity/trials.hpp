#pragma once

#include <algorithm>
#include <spikecube/connectivity/concept.hpp>

namespace spikecube::connectivity {

inline void validate_trials(const series_refs& trials) {
    const index channels = channels_of(trials);
    require(channels >= 2 && 3 * channels <= max_channels_times_lags, "connectivity needs 2 to ",
            max_channels_times_lags / 3, " channels, but there are ", channels);
    validate_samples(trials, "trial");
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

/// Each channel's furthest value comes to lie 0.8 from 0, well inside the range of tanh.
[[nodiscard]] inline scaled_trials scale_trials(const series_refs& trials) {
    const index channels = channels_of(trials);
    // Measured from a first value, a constant channel is exactly 0.
    const Eigen::VectorXd origin = trials[0].get().col(0).cast<double>();
    scaled_trials result{{}, Eigen::ArrayXd::Zero(channels), Eigen::ArrayXd::Ones(channels)};
    double steps = 0;
    for (const series& x : trials) {
        for (const auto& column :
             result.trials.emplace_back(x.cast<double>().colwise() - origin).colwise())
            result.centre += column.array();
        steps += static_cast<double>(x.cols());
    }
    result.centre /= steps;
    for (Eigen::MatrixXd& x : result.trials) x.colwise() -= result.centre.matrix();
    result.centre += origin.array();

    Eigen::ArrayXd furthest = Eigen::ArrayXd::Zero(channels);
    for (const Eigen::MatrixXd& x : result.trials)
        for (const auto& column : x.colwise()) furthest = furthest.max(column.array().abs());
    result.scale = (furthest > 0).select(0.8 / furthest, 1);
    for (Eigen::MatrixXd& x : result.trials) x.array().colwise() *= result.scale;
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
