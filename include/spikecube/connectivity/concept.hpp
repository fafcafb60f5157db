#pragma once

#include <concepts>
#include <spikecube/connectivity/map.hpp>
#include <spikecube/core/execution.hpp>

namespace spikecube::connectivity {

/// A connectivity estimator. `spikecube::estimate` gives it valid trials of the same channels. It
/// returns at least the `strength`, and whatever it leaves empty is filled in: an empty `flagged`
/// means, there and in `surrogate_p_values`, that every pair can be judged. It may have
/// `double level`, the false discovery rate at which its p-values are judged, which is otherwise
/// 0.05.
template <class Estimator>
concept estimator =
    requires(const Estimator settings, const series_refs trials, const executor threads) {
        { settings.estimate(trials, threads) } -> std::same_as<map>;
    };

/// Estimators hold matrices with a row and a column for each channel at each lag.
inline constexpr index max_channels_times_lags = 12'000;

}  // namespace spikecube::connectivity
