#pragma once

#include <functional>
#include <spikecube/cube/ensemble.hpp>
#include <spikecube/model/stages.hpp>

namespace spikecube::detail {

inline constexpr index folds_at_once = simd::width;

/// Trains a cube on all samples but one, for each of up to `folds_at_once` samples from `first`,
/// and calls `use(left_out, cube)`. The samples before the one left out are learnt only once.
template <neuron::policy Neuron, plasticity::learns Rule>
void leave_each_out(cube::circuit wiring, const Neuron& neuron, const Rule& rule,
                    const list<spike_trains>& samples, index first, seed_type seed,
                    const executor& threads,
                    const std::function<void(index, const cube::circuit&)>& use) {
    const index last = std::min(first + folds_at_once, samples.count());
    cube::simulation alone(wiring, neuron, rule);
    const auto learn = [&](index i, index position) {
        threads.throw_if_cancelled();
        cube::present(alone, samples[i], stage::training_seed(seed, position));
    };
    for (index i = 0; i < first; ++i) learn(i, i);

    if constexpr (cube::runs_in_ensemble<Neuron, Rule>) {
        if (!wiring.feed().exists()) {
            cube::ensemble cubes(wiring, neuron, rule);
            const simd::pack left_out = xsimd::to_float(simd::lane_numbers());
            for (index i = first; i < samples.count(); ++i) {
                threads.throw_if_cancelled();
                cubes.train(samples[i], left_out != static_cast<float>(i - first) &&
                                            left_out < static_cast<float>(last - first));
            }
            for (index out = first; out < last; ++out) {
                cubes.store_weights(static_cast<int>(out - first), wiring);
                use(out, wiring);
            }
            return;
        }
    }
    for (index out = first; out < last; ++out) {
        const cube::circuit so_far = wiring;
        for (index i = out + 1; i < samples.count(); ++i) learn(i, i - 1);
        use(out, wiring);
        wiring = so_far;
        learn(out, out);
    }
}

}  // namespace spikecube::detail
