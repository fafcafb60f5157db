#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <spikecube/core/random.hpp>
#include <spikecube/cube/batch_spikes.hpp>
#include <spikecube/cube/input_reader.hpp>
#include <spikecube/cube/noise.hpp>
#include <spikecube/cube/pull_plan.hpp>
#include <spikecube/neuron/concept.hpp>

namespace spikecube::cube {

/// Recalls many samples side by side, a lane each, and gives the spikes that a `simulation` would.
/// Every neuron sums all its synapses in every step, whether or not they carry a spike. So the
/// cost does not depend on the firing rate, and this is the faster way for a lively cube.
template <neuron::policy Neuron>
class batch {
    static constexpr std::size_t packs = batch_packs;
    static constexpr bool stochastic = neuron::is_stochastic<Neuron>;
    using lanes = std::array<simd::pack, packs>;

public:
    /// The circuit must outlive this, and may not have a feed.
    batch(const circuit& wiring, const Neuron& neuron)
        : wiring_(wiring),
          neuron_(neuron),
          plan_(wiring),
          noise_(wiring),
          cells_(plan_.pairs().size() * 2 * packs),
          before_(wiring.first_input()),
          after_(before_.size()),
          amplitudes_(wiring.inputs().size()),
          spikes_(wiring) {}
    batch(const circuit&&, const Neuron&) = delete;

    /// Runs up to `batch_size` samples from rest.
    void recall(std::span<const spike_trains> samples, seed_type seed) {
        const simd::flush_denormals guard;
        spikes_.start(samples);
        std::ranges::fill(cells_, neuron::start<simd::pack>(neuron_));
        std::ranges::fill(before_, simd::pack{});
        for (index t = 0; t < spikes_.steps(); ++t) {
            if constexpr (stochastic) noise_.draw(seed, t);
            spikes_.read_inputs(t, reinterpret_cast<float*>(amplitudes_.data()));
            step();
            spikes_.keep_step(t);
            std::swap(before_, after_);
        }
    }

    [[nodiscard]] batch_spikes& spikes() { return spikes_; }

private:
    // To keep them in the cache, the four packs of a neuron's spikes share one pack of words. The
    // floats 1 and 2 have no bit in common, so each half of a word holds either or both.
    static constexpr std::array<std::int32_t, packs> flags{0x3F800000, 0x40000000, 0x3F80, 0x4000};
    static constexpr std::array<float, packs> scales{1, 2, 1, 2};

    static lanes unpack(simd::pack spikes) {
        const simd::ints high = simd::as_ints(spikes);
        const simd::ints low = high << 16;
        return {simd::as_floats(high & simd::ints(flags[0])),
                simd::as_floats(high & simd::ints(flags[1])),
                simd::as_floats(low & simd::ints(flags[0])),
                simd::as_floats(low & simd::ints(flags[1]))};
    }

    void step() {
        const Neuron neuron = neuron_;
        const auto weight_of = weights();
        const simd::pack* const before = before_.data();
        const lanes* const amplitudes = amplitudes_.data();
        const float* const bias = wiring_.bias().data();
        const place first_input = wiring_.first_input();
        const pull_plan::link* link = plan_.links();
        simd::pack* const after = after_.data();
        const auto fired = spikes_.marker();
        auto* cell = cells_.data();
        for (const auto [targets, from_neurons, from_inputs] : plan_.pairs()) {
            std::array<lanes, 2> sums;
            each([&](std::size_t n, std::size_t k) { sums[n][k] = bias[targets[n]] * scales[k]; });
            for (std::int32_t left = from_neurons; left > 0; --left, link += 2)
                each([&](std::size_t n, std::size_t k) {
                    sums[n][k] = simd::fma(unpack(before[link[n].source])[k],
                                           weight_of(link[n], targets[n]), sums[n][k]);
                });
            each([&](std::size_t n, std::size_t k) {
                sums[n][k] = simd::rounded(sums[n][k] * (1 / scales[k]));
            });
            for (std::int32_t left = from_inputs; left > 0; --left, link += 2)
                each([&](std::size_t n, std::size_t k) {
                    sums[n][k] += simd::rounded(amplitudes[link[n].source - first_input][k] *
                                                weight_of(link[n], targets[n]));
                });
            std::array<simd::ints, 2> words{0, 0};
            each([&](std::size_t n, std::size_t k) {
                const simd::mask fires =
                    step_of(neuron, cell[n * packs + k], sums[n][k], targets[n]);
                words[n] |= simd::as_ints(simd::select(fires, simd::as_floats(flags[k]), 0));
                fired(targets[n], k, fires);
            });
            after[targets[0]] = simd::as_floats(words[0]);
            after[targets[1]] = simd::as_floats(words[1]);
            cell += 2 * packs;
        }
    }

    /// Visits each pack of a pair of neurons. Eight sums hide the latency of each.
    [[gnu::always_inline]] static void each(const auto& visit) {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < 2 * packs; ++k) visit(k / packs, k % packs);
    }

    simd::mask step_of(const Neuron& neuron, auto& cell, simd::pack current, place p) const {
        if constexpr (neuron::fires_by_chance<Neuron>)
            return neuron.step(cell, current, simd::pack(noise_.of_neuron(p)));
        else
            return neuron.step(cell, current);
    }

    [[nodiscard]] auto weights() const {
        if constexpr (neuron::has_failing_synapses<Neuron>)
            return [gate = noise_.gate_with(neuron_.transmission())](const pull_plan::link& in,
                                                                     place target) {
                const auto keep = -static_cast<std::int32_t>(gate.passes(in.source, target));
                return simd::as_floats(std::bit_cast<std::int32_t>(in.weight) & keep);
            };
        else
            return
                [](const pull_plan::link& in, place /*target*/) { return simd::pack(in.weight); };
    }

    const circuit& wiring_;
    Neuron neuron_;
    pull_plan plan_;
    noise noise_;
    list<neuron::state_of<Neuron, simd::pack>> cells_;  // in the plan's order
    list<simd::pack> before_;                           // per place: its spikes in the last step
    list<simd::pack> after_;
    list<lanes> amplitudes_;  // per input
    batch_spikes spikes_;
};

}  // namespace spikecube::cube
