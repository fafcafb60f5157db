#pragma once

#include <spikecube/core/raster.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/cube/observers.hpp>
#include <spikecube/cube/simulation.hpp>

namespace spikecube::cube {

/// Runs one sample from rest, and shows each observer a `view` after every step.
template <class Simulation, class... Observers>
void present(Simulation& cube, const spike_trains& sample, seed_type seed, Observers&&... observe) {
    cube.wiring().require_lines(sample);
    const simd::flush_denormals guard;
    cube.reset(seed);
    cube.run(sample, [&] { (observe(cube.now()), ...); });
    cube.finish();
}

/// The spikes that a sample evokes. The circuit is not changed.
template <neuron::policy Neuron>
[[nodiscard]] raster recall(const circuit& wiring, const Neuron& neuron, const spike_trains& sample,
                            seed_type seed = 0) {
    validate(neuron);
    simulation<Neuron> cube(wiring, neuron);
    spike_recorder recorder;
    present(cube, sample, seed, recorder);
    return std::move(recorder).spikes();
}

/// Presents the samples in order, with the rule changing the circuit's weights.
template <neuron::policy Neuron, plasticity::policy Rule, class... Observers>
void train(circuit& wiring, const Neuron& neuron, const Rule& rule,
           std::span<const spike_trains> samples, seed_type seed = 0, Observers&&... observe) {
    validate(neuron);
    validate(rule);
    simulation<Neuron, Rule> cube(wiring, neuron, rule);
    for (std::size_t i = 0; i < samples.size(); ++i)
        present(cube, samples[i], derive(seed, i), observe...);
}

}  // namespace spikecube::cube
