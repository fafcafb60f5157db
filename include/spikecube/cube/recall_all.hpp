#pragma once

#include <algorithm>
#include <functional>
#include <spikecube/core/execution.hpp>
#include <spikecube/cube/batch.hpp>
#include <spikecube/cube/batch_advice.hpp>
#include <spikecube/cube/run.hpp>

namespace spikecube::cube {

/// Takes the number of a sample, and its spikes.
using spike_sink = std::function<void(index, const raster&)>;

/// Calls `use(i, spikes)`, from any thread, with the spikes that each sample evokes.
template <neuron::policy Neuron>
void recall_all(const circuit& wiring, const Neuron& neuron, std::span<const spike_trains> samples,
                seed_type seed, const executor& threads, const spike_sink& use) {
    const auto part = [&](index first, index last) {
        return std::span(samples.begin() + first, samples.begin() + last);
    };
    const auto one_by_one = [&](index first, index last, const spike_sink& take) {
        simulation<Neuron> cube(wiring, neuron);
        spike_recorder recorder;
        for (index i = first; i < last; ++i) {
            threads.throw_if_cancelled();
            present(cube, samples[static_cast<std::size_t>(i)], seed, recorder);
            take(i, recorder.spikes());
        }
    };
    const auto side_by_side = [&](index first, index last) {
        batch<Neuron> cube(wiring, neuron);
        cube.recall(part(first, last), seed);
        raster spikes;
        for (index i = first; i < last; ++i) {
            cube.spikes().copy(i - first, spikes);
            use(i, spikes);
        }
    };

    const index count = std::ssize(samples);
    list<index> starts{0};  // of the jobs, and the end
    index batches = 0;
    if (batch_advice advice(wiring); advice.is_possible(samples)) {
        one_by_one(0, 1, [&](index i, const raster& spikes) {
            advice.see(spikes);
            use(i, spikes);
        });
        const index size = std::clamp<index>((count - 2) / threads.available() + 1, 1, batch_size);
        for (starts = {1}; starts.back() < count; ++batches) {
            const index last = std::min(starts.back() + size, count);
            if (!advice.pays(part(starts.back(), last))) break;
            starts.push_back(last);
        }
    }
    const index share =
        std::clamp<index>((count - starts.back()) / (4 * threads.available() - 3), 1, 16);
    while (starts.back() < count) starts.push_back(std::min(starts.back() + share, count));
    threads.for_each(starts.count() - 1, [&](index job) {
        if (job < batches)
            side_by_side(starts[job], starts[job + 1]);
        else
            one_by_one(starts[job], starts[job + 1], use);
    });
}

}  // namespace spikecube::cube
