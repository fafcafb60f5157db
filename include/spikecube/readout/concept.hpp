#pragma once

#include <concepts>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/targets.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::readout {

/// What a readout learns from.
struct examples {
    Eigen::MatrixXf states;  ///< one column per training sample, from `describe`
    spikecube::targets targets;
    list<index> groups{};       ///< per sample, if known: its subject or run
    list<index> populations{};  ///< per neuron, if the cube has them
    list<double> weights{};     ///< per sample, if they do not all count alike

    [[nodiscard]] float weight(index sample) const {
        return weights.empty() ? 1 : static_cast<float>(weights[sample]);
    }

    /// Two classes need samples. The others may lack them, as they may in a fold.
    void validate() const {
        const index count = states.cols();
        require(states.size() > 0 && targets.count() == count, "a readout cannot learn from ",
                count, " states of ", states.rows(), " numbers and ", targets.count(), " targets");
        for (const auto& [what, found] :
             {std::pair{"groups", groups.count()}, {"weights", weights.count()}})
            require(found == 0 || found == count, "there are ", count, " states but ", found, ' ',
                    what);
        if (!all_finite(states)) require_finite("the states", states);
        for (const double each : weights) require_positive("a sample's weight", each);
        targets.require_learnable();
    }
};

/// Checks a state that a scorer is given against the length of those that it learnt from.
inline void require_state_size(const Eigen::VectorXf& state, index learnt) {
    require(state.size() == learnt, "the state has ", state.size(),
            " numbers, but the readout was fitted to ", learnt);
}

/// The same, and that it is finite.
inline void require_state(const Eigen::VectorXf& state, index learnt) {
    require_state_size(state, learnt);
    if (!all_finite(state)) require_finite("the state", state);
}

/// Checks that a scorer is given room for as many scores as it has.
inline void require_score_count(const Eigen::VectorXf& scores, index learnt) {
    require(scores.size() == learnt, "the readout gives ", learnt,
            " scores, one per class or the one number, but is asked for ", scores.size());
}

/// A fitted readout. `scores` arrives with `targets.outputs()` zeros: it is to hold a score per
/// class, of which the largest wins, or the predicted number.
///
///     void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const;
template <class Scorer>
concept scorer = requires(const Scorer fitted, const Eigen::VectorXf state,
                          Eigen::VectorXf scores) { fitted.score(state, scores); };

/// A scorer's answer for one state. There are no classes in a regression.
template <scorer Scorer>
[[nodiscard]] prediction predict(const Scorer& fitted, const Eigen::VectorXf& state,
                                 const list<std::string>& classes) {
    const index outputs = std::max<index>(classes.count(), 1);
    Eigen::VectorXf scores = Eigen::VectorXf::Zero(outputs);
    fitted.score(state, scores);
    require(scores.size() == outputs, "the readout gave ", scores.size(), " scores, but ", outputs,
            " are expected");
    for (index k = 0; k < outputs; ++k) {
        if (!std::isnan(scores[k])) continue;
        require_finite("the state", state);
        fail("the readout gave a score of nan");
    }
    return prediction::from(std::move(scores), classes);
}

/// A readout. `describe` turns one sample's spikes into a vector of fixed length, and `fit` returns
/// a `scorer`:
///
///     void describe(const raster& spikes, Eigen::VectorXf& state) const;
///     auto fit(const examples& training) const;
template <class Readout>
concept policy = requires(const Readout settings, const raster spikes, Eigen::VectorXf state,
                          const examples training) {
    settings.describe(spikes, state);
    { settings.fit(training) } -> scorer;
};

/// A readout that can try many settings at once, which a search then uses. `summarise` is
/// `describe` without parameters, and `sweep` gives the predicted values as (test sample, setting).
template <class Readout>
concept sweepable =
    policy<Readout> &&
    requires(const raster spikes, Eigen::VectorXf summary, const list<Readout> settings,
             const examples training, const list<Eigen::VectorXf> test) {
        Readout::summarise(spikes, summary);
        { Readout::sweep(settings, training, test) } -> std::same_as<Eigen::MatrixXd>;
    };

/// A scorer that takes further samples, of known or new classes, without being fitted again.
template <class Scorer>
concept evolving = scorer<Scorer> && requires(Scorer fitted, const Eigen::VectorXf state) {
    fitted.add(state, double{});
};

}  // namespace spikecube::readout
