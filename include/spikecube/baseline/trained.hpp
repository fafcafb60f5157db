#pragma once

#include <spikecube/baseline/scaling.hpp>
#include <spikecube/baseline/window_means.hpp>
#include <spikecube/core/learner.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/readout/concept.hpp>
#include <string>
#include <utility>

namespace spikecube::baseline {

/// What every baseline sees of a signal: its window means, as z-scores of the training samples.
struct features {
    list<channel> channels;
    index windows = 0;
    scaling usual;

    [[nodiscard]] Eigen::VectorXf of(const series& signal) const {
        return usual.apply(window_means(signal, windows));
    }
};

/// A fitted baseline. Its const functions may be called from many threads at once.
template <readout::scorer Scorer>
class trained {
public:
    trained(features inputs, list<std::string> classes, Scorer scorer)
        : inputs_(std::move(inputs)), classes_(std::move(classes)), scorer_(std::move(scorer)) {}

    [[nodiscard]] const list<channel>& channels() const { return inputs_.channels; }
    [[nodiscard]] const list<std::string>& classes() const { return classes_; }
    [[nodiscard]] const Scorer& scorer() const { return scorer_; }

    [[nodiscard]] prediction predict(const series& signal) const {
        validate_signal(signal, channels().count(), "the signal", channels());
        return answer(signal);
    }

    /// A prediction for each sample. Their targets are not read.
    [[nodiscard]] list<prediction> predict(const subset& data, const executor& threads = {}) const {
        data.validate_signals(channels());
        return threads.map(data.count(), [&](index i) { return answer(data.samples()[i]); });
    }

private:
    [[nodiscard]] prediction answer(const series& signal) const {
        return readout::predict(scorer_, inputs_.of(signal), classes_);
    }

    features inputs_;
    list<std::string> classes_;
    Scorer scorer_;
};

/// The features of a training set, and its samples in their terms.
[[nodiscard]] inline std::pair<features, readout::examples> describe(const subset& training,
                                                                     index windows,
                                                                     const executor& threads) {
    targets goals = training.targets();
    validate_samples(training.samples());
    Eigen::MatrixXd means(channels_of(training.samples()) * windows, training.count());
    threads.nested().for_each(training.count(), [&](index i) {
        means.col(i) = window_means(training.samples()[i], windows);
    });
    features inputs{training.channels(), windows, scaling(means)};
    Eigen::MatrixXf states = inputs.usual.apply(means);
    return {std::move(inputs),
            readout::examples{std::move(states), std::move(goals), training.groups()}};
}

/// What every `learn` checks first: its parameters, and that there is something to learn.
void require_learnable(const auto& method, const readout::examples& training) {
    method.validate();
    training.validate();
}

/// Fits a baseline that has `windows`, and a `learn(examples, executor)` that returns a scorer.
template <class Method>
[[nodiscard]] auto fit_to_windows(const Method& method, const subset& training,
                                  const executor& threads) {
    method.validate();
    auto [inputs, examples] = describe(training, method.windows, threads);
    return trained(std::move(inputs), examples.targets.classes, method.learn(examples, threads));
}

}  // namespace spikecube::baseline
