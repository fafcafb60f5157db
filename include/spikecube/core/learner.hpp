#pragma once

#include <concepts>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/execution.hpp>

namespace spikecube {

/// Anything that can be fitted and validated: a model, a baseline, or a user's own.
template <class Learner>
concept learner = requires(const Learner settings, const subset data, const executor threads) {
    { settings.fit(data, threads).predict(data, threads) } -> std::same_as<list<prediction>>;
};

/// Fits a model to a data set, or to a subset of one. `how` is an `execution` or an `executor`.
template <learner Learner, std::convertible_to<executor> How = execution>
[[nodiscard]] auto fit(const Learner& settings, const subset& training, const How& how = {}) {
    training.whole().validate_for_learning();
    return settings.fit(training, how);
}

}  // namespace spikecube
