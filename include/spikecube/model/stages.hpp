#pragma once

// The steps of fitting a model. They pass plain data, so each is compiled once per policy, and a
// study can run one once for all the variants that share it.

#include <algorithm>
#include <functional>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/execution.hpp>
#include <spikecube/core/health.hpp>
#include <spikecube/cube/recall_all.hpp>
#include <spikecube/cube/response.hpp>
#include <spikecube/cube/run.hpp>
#include <spikecube/encoder/stream.hpp>
#include <spikecube/readout/concept.hpp>
#include <spikecube/space/layout.hpp>

namespace spikecube::stage {

/// The streams of random numbers that a model's seed gives.
enum class purpose { mapping, wiring, training, recall };

[[nodiscard]] constexpr seed_type seed_for(purpose use, seed_type seed) {
    return derive(seed, static_cast<int>(use));
}

/// That of the sample at a position in the order of training.
[[nodiscard]] constexpr seed_type training_seed(seed_type seed, index position) {
    return derive(seed_for(purpose::training, seed), position);
}

template <encoder::coder Coder>
[[nodiscard]] list<spike_trains> encode(const Coder& coder, const series_refs& samples,
                                        const executor& threads) {
    return threads.map(samples.count(),
                       [&](index i) { return encoder::encode(coder, samples[i]); });
}

/// Places the channels and makes the synapses.
template <space::wiring Wiring, neuron::policy Neuron>
[[nodiscard]] network build(space::layout layout, const Wiring& wiring, const Neuron& neuron,
                            const subset& training, const list<spike_trains>& trains,
                            const list<band>& bands, seed_type seed) {
    if (layout.neurons.size() == 0) layout.neurons = training.neurons();
    const space::placement where =
        place(layout, training.channels(), trains, seed_for(purpose::mapping, seed));
    return wiring.wire({where, bands, trains, [&] { return cube::measure_response(neuron); },
                        seed_for(purpose::wiring, seed)});
}

/// Unsupervised learning: presents the samples in order, `passes` times.
template <neuron::policy Neuron, plasticity::policy Rule, class... Observers>
void train(cube::circuit& wiring, const Neuron& neuron, const Rule& rule,
           const list<spike_trains>& samples, int passes, seed_type seed, const executor& threads,
           const Observers&... observe) {
    if constexpr (plasticity::learns<Rule> || sizeof...(observe) > 0) {
        cube::simulation<Neuron, Rule> cube(wiring, neuron, rule);
        for (index i = 0; i < passes * samples.count(); ++i) {
            threads.throw_if_cancelled();
            cube::present(cube, samples[i % samples.count()], training_seed(seed, i), observe...);
        }
    }
}

/// Calls `use(i, spikes)`, from any thread, with the spikes that each sample evokes.
template <neuron::policy Neuron>
void recall(const cube::circuit& wiring, const Neuron& neuron, const list<spike_trains>& samples,
            seed_type seed, const executor& threads, const cube::spike_sink& use) {
    cube::recall_all(wiring, neuron, samples, seed_for(purpose::recall, seed), threads, use);
}

template <readout::policy Readout>
[[nodiscard]] Eigen::VectorXf describe(const Readout& readout, const raster& spikes) {
    Eigen::VectorXf state;
    readout.describe(spikes, state);
    return state;
}

/// The states side by side. They are emptied, so that only one copy is held.
[[nodiscard]] inline Eigen::MatrixXf as_columns(list<Eigen::VectorXf>& states) {
    Eigen::MatrixXf columns(states[0].size(), states.count());
    for (index i = 0; i < states.count(); ++i) {
        require(states[i].size() == columns.rows(), "the readout describes sample 1 by ",
                columns.rows(), " numbers, but sample ", i + 1, " by ", states[i].size());
        columns.col(i) = std::exchange(states[i], {});
    }
    return columns;
}

using readout::predict;

}  // namespace spikecube::stage
