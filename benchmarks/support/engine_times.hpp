#pragma once

#include <spikecube/cube/recall_all.hpp>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/plasticity/stdp.hpp>

#include "plain_loop.hpp"
#include "timing.hpp"
#include "workload.hpp"

namespace bench {

/// The best time of some runs on one core, and the spikes of the neurons.
struct timed {
    double seconds = 0;
    sc::index spikes = 0;
};

/// Every sample's raster is recorded, as it is for a readout.
template <class Neuron>
timed time_recall(const sc::cube::circuit& wiring, const Neuron& neuron,
                  std::span<const sc::spike_trains> samples, int repeats) {
    timed found;
    found.seconds = best_seconds(repeats, [&] {
        found.spikes = 0;
        sc::cube::recall_all(
            wiring, neuron, samples, 1, sc::execution{.threads = 1},
            [&](sc::index, const sc::raster& fired) { found.spikes += fired.spike_count(); });
    });
    return found;
}

/// Each run starts from the circuit as it is given, and the last one leaves it trained.
template <class Neuron>
timed time_training(sc::cube::circuit& wiring, const Neuron& neuron,
                    std::span<const sc::spike_trains> samples, int repeats) {
    const sc::cube::circuit untrained = wiring;
    timed found;
    found.seconds = best_seconds(
        repeats, [&]() -> auto& { return wiring = untrained; },
        [&](sc::cube::circuit& fresh) {
            found.spikes = 0;
            sc::cube::train(
                fresh, neuron, sc::plasticity::stdp{}, samples, 1,
                [&](const auto& now) { found.spikes += std::ssize(now.fired_neurons); });
        });
    return found;
}

inline timed time_plain_loop(const workload& job, bool learns, int repeats) {
    std::vector<plain_loop::synapse> synapses;
    synapses.reserve(job.network.synapses.size());
    for (const auto& [source, target, weight] : job.network.synapses)
        synapses.push_back({source, target, weight});
    const plain_loop untrained(static_cast<int>(job.network.neuron_count()),
                               static_cast<int>(job.network.inputs.size()), std::move(synapses));
    timed found;
    found.seconds = best_seconds(
        repeats, [&] { return plain_loop(untrained); },
        [&](plain_loop& cube) {
            found.spikes = 0;
            for (const sc::spike_trains& sample : job.samples)
                found.spikes += cube.present(sample.data(), sample.cols(), learns);
        });
    return found;
}

}  // namespace bench
