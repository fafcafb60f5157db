#pragma once

#include <spikecube/connectivity/trials.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube {

namespace connectivity::detail {

/// Fills in what an estimator left empty, and judges its p-values.
inline void complete(map& found, double level) {
    const index n = found.names.count();
    const auto require_square = [&](const auto& values, std::string_view what) {
        require(values.rows() == n && values.cols() == n, "the estimator gave ", values.rows(),
                " x ", values.cols(), ' ', what, " for ", n, " channels");
    };
    require_square(found.strength, "strengths");
    if (found.sign.size() == 0)
        found.sign = tabulate<Eigen::MatrixXi>(
            n, n, [&](index i, index j) { return sign_of(found.strength(i, j)); });
    if (found.lag.size() == 0) found.lag = filled<Eigen::MatrixXi>(n, 0);
    if (found.p.size() == 0) found.p = filled<Eigen::MatrixXd>(n, 1);
    if (found.flagged.size() == 0) found.flagged = filled<mask>(n, false);
    require_square(found.sign, "signs");
    require_square(found.lag, "lags");
    require_square(found.p, "p-values");
    require_square(found.flagged, "flags");

    list<double> tested;
    for (index i = 0; i < n; ++i)
        for (index j = 0; j < n; ++j) {
            found.flagged(i, j) = found.flagged(i, j) && i != j;
            if (i != j && !found.flagged(i, j)) {
                require(
                    std::isfinite(found.strength(i, j)) && found.p(i, j) >= 0 && found.p(i, j) <= 1,
                    "the estimator gave the edge from ", found.names[i], " to ", found.names[j],
                    " a strength of ", found.strength(i, j), " and a p-value of ", found.p(i, j));
                tested.push_back(found.p(i, j));
                continue;
            }
            found.strength(i, j) = found.sign(i, j) = found.lag(i, j) = 0;
            found.p(i, j) = 1;
        }
    const list<double> rates = math::false_discovery_rates(tested);
    found.significant = filled<mask>(n, false);
    index k = 0;
    for_each_edge(n, [&](index i, index j) {
        if (!found.flagged(i, j))
            found.significant(i, j) = rates[k++] <= level * (1 + 1e-12) && found.p(i, j) < 1;
    });
}

}  // namespace connectivity::detail

/// The network among a data set's channels, with its samples pooled as trials.
template <class Estimator>
[[nodiscard]] connectivity::map estimate(const Estimator& settings, const subset& trials,
                                         const executor& threads = {}) {
    static_assert(std::bool_constant<connectivity::estimator<Estimator>>::value,
                  "This is not an estimator. It needs `connectivity::map estimate(const "
                  "series_refs&, const executor&) const`.");
    validate(settings);
    trials.whole().validate();
    connectivity::detail::require_channel_count(channels_of(trials.samples()));
    connectivity::map found = settings.estimate(trials.samples(), threads);
    found.names = channel_names(trials.channels());
    if (found.settings.empty()) found.settings = to_string(settings);
    if constexpr (requires { settings.level; })
        connectivity::detail::complete(found, settings.level);
    else
        connectivity::detail::complete(found, 0.05);
    return found;
}

/// The same for one trial, whose channels are named by number.
template <class Estimator>
[[nodiscard]] connectivity::map estimate(const Estimator& settings, const series& trial,
                                         const executor& threads = {}) {
    return estimate(settings, dataset{{trial}}, threads);
}

}  // namespace spikecube
