#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <spikecube/core/random.hpp>
#include <spikecube/cube/circuit.hpp>
#include <spikecube/cube/input_reader.hpp>
#include <spikecube/cube/learning.hpp>
#include <spikecube/cube/noise.hpp>
#include <spikecube/cube/spike_list.hpp>
#include <spikecube/cube/view.hpp>
#include <spikecube/cube/work_list.hpp>
#include <spikecube/neuron/concept.hpp>
#include <spikecube/plasticity/concept.hpp>
#include <type_traits>

namespace spikecube::cube {

/// The rule of a simulation that only recalls.
struct frozen {
    static constexpr bool keeps_weights = true;
};

namespace detail {

/// Stands in for a part that a policy does not need.
struct unused {
    explicit unused(const auto&... /*arguments*/) {}
};

template <class Rule>
struct learning_for : std::type_identity<unused> {};

template <plasticity::learns Rule>
struct learning_for<Rule> : std::type_identity<learning<Rule>> {};

}  // namespace detail

/// A circuit in motion, one step at a time. Steps neither allocate nor throw. In each:
///
/// 1. every neuron sums the weights from neurons that fired in the previous step, and from inputs
///    that fire in this one;
/// 2. the neuron model takes that current, and may fire;
/// 3. when learning, traces fade, synapses onto fired neurons are potentiated, and synapses from
///    fired units are depressed.
template <neuron::policy Neuron, plasticity::policy Rule = frozen>
class simulation {
    static constexpr bool learns = plasticity::learns<Rule>;
    static constexpr bool stochastic = neuron::is_stochastic<Neuron>;
    using circuit_type = std::conditional_t<learns, circuit, const circuit>;

public:
    /// The circuit must outlive the simulation, which changes its weights if the rule learns.
    simulation(circuit_type& wiring, const Neuron& neuron, const Rule& rule = {})
        : wiring_(&wiring),
          neuron_(neuron),
          learning_(wiring, rule),
          noise_(wiring),
          cells_(wiring.packs()),
          current_(wiring.reach()),
          smoothed_(wiring.feed().exists() ? wiring.first_input() : 0),
          inputs_(wiring),
          fired_neurons_(0, wiring.neurons()),
          fired_inputs_(wiring.first_input(), wiring.inputs().count()),
          strips_(wiring.first_strip()) {
        amplitudes_.fill(inputs_.blank());
        fed_.fill(smoothed_);
        reset();
    }
    simulation(const circuit&&, const Neuron&, const Rule& = {}) = delete;

    /// Starts a new sample. Only stochastic neurons use the seed.
    void reset(seed_type seed = 0) {
        seed_ = seed;
        steps_ = 0;
        std::ranges::fill(cells_, neuron::start<simd::pack>(neuron_));
        std::ranges::copy(wiring_->bias(), current_.begin());
        std::ranges::fill(smoothed_, 0.0F);
        fired_neurons_.clear();
        fired_inputs_.clear();
        if constexpr (learns) learning_.reset();
        if constexpr (stochastic) noise_.draw(seed_, 0);
    }

    /// Advances by one step, given the value of each of the circuit's lines.
    void step(const std::int8_t* lines) {
        const simd::flush_denormals guard;
        read<1>(lines, 0);
        advance(0);
    }

    /// Advances by all the steps of some spike trains, and calls `after_step()` after each.
    void run(const spike_trains& lines, const auto& after_step) {
        constexpr index ahead = feed::steps_at_once;
        const simd::flush_denormals guard;
        for (index t = 0; t < lines.cols();) {
            const index count = t + ahead <= lines.cols() ? ahead : 1;
            if (count == 1)
                read<1>(lines.col(t).data(), 0);
            else
                read<ahead>(lines.col(t).data(), lines.rows());
            for (index k = 0; k < count; ++k, ++t) {
                advance(static_cast<std::size_t>(k));
                after_step();
            }
        }
    }

    /// Ends a sample: a rule that regulates neurons does so now.
    void finish() {
        if constexpr (plasticity::regulates<Rule>) learning_.regulate(*wiring_, steps_);
    }

    [[nodiscard]] const circuit& wiring() const { return *wiring_; }

    [[nodiscard]] view now() const {
        return {*wiring_,
                steps_,
                fired_neurons_.places(),
                fired_inputs_.places(),
                amplitudes_[column_].data(),
                cells_[0].potential.data(),
                sizeof(cells_[0]) / sizeof(float)};
    }

private:
    /// Inputs do not depend on the cube, so several steps of them can be prepared together.
    template <std::size_t Steps>
    void read(const std::int8_t* lines, index stride) {
        for (std::size_t k = 0; k < Steps; ++k, lines += stride)
            inputs_.read(lines, amplitudes_[k].data());
        if (wiring_->feed().exists()) wiring_->feed().template sum<Steps>(amplitudes_, fed_);
    }

    /// One step, on a column of what was read.
    void advance(std::size_t column) {
        column_ = column;
        if constexpr (learns) learning_.fade();
        input_reader::find_spikes(amplitudes_[column].data(), fired_inputs_);
        if (wiring_->feed().exists()) {
            integrate(with_feed());
        } else {
            deliver<true>(fired_inputs_);
            integrate([](simd::pack sum, index /*first*/) { return sum; });
        }
        ++steps_;
        if constexpr (stochastic) noise_.draw(seed_, steps_);
        if constexpr (learns) learning_.potentiate(fired_neurons_.places(), *wiring_);
        deliver<false>(fired_neurons_);
    }

    /// Adds each neuron's smoothed input to its sum. An input stands for many cells, so synapses
    /// that fail by chance only scale it.
    [[nodiscard]] auto with_feed() {
        return
            [smoothed = smoothed_.data(), fed = fed_[column_].data(), pace = wiring_->feed().pace(),
             share = neuron::transmission_of(neuron_)](simd::pack sum, index first) {
                auto level = simd::pack::load(smoothed + first);
                level += (simd::pack::load(fed + first) - level) * simd::pack::load(pace + first);
                level.store(smoothed + first);
                return sum + level * share;
            };
    }

    void integrate(const auto complete) {
        // The copies in the closure stay in registers across the stores.
        fired_neurons_.assign([neuron = neuron_, cells = cells_.data(), current = current_.data(),
                               bias = wiring_->bias().data(), complete,
                               &chance = noise_](index first) mutable {
            auto& cell = *cells++;
            const auto sum = complete(simd::pack::load(current + first), first);
            simd::pack::load(bias + first).store(current + first);
            if constexpr (neuron::fires_by_chance<Neuron>)
                return neuron.step(cell, sum, chance.of_neurons(first));
            else
                return static_cast<void>(chance), neuron.step(cell, sum);
        });
    }

    /// Adds the units' weights to their targets' currents. An input acts at once, before it is
    /// depressed; a neuron acts on the next step, and so after.
    template <bool FromInputs>
    void deliver(const spike_list& fired) {
        const auto depress = depression();
        const auto transmit = transmission();
        const strip* const strips = wiring_->strips();
        const place* const sources = wiring_->strip_source();
        const float* const amplitudes = amplitudes_[column_].data();
        const place first_input = wiring_->first_input();
        const bool far = wiring_->megabytes() >= 1;  // beyond a core's own cache
        auto* const all_weights = wiring_->weights();
        float* const current = current_.data();
        const auto [work, count] = strips_.of(fired.places(), wiring_->first_strip());
#pragma GCC unroll 4
        for (index i = 0; i < count; ++i) {
            const index s = work[i];
            if (far) {
                const index later = work[i + work_list::lookahead];
                simd::prefetch(strips + later);
                for (index k = 0; k < strip::weights; k += 16)
                    simd::prefetch(all_weights + later * strip::weights + k);
            }
            const strip targets = strips[s];
            const std::size_t first = targets.first();
            const place source = sources[s];
            const float amplitude = FromInputs ? amplitudes[source - first_input] : 1;
            auto* const weights = all_weights + s * strip::weights;
#pragma GCC unroll 4
            for (unsigned k = 0; k < strip::weights; k += simd::width) {
                const simd::spread at = targets.offsets_from(k);
                const auto before = simd::pack::load(weights + k);
                const auto after = depress(before, first, at);
                if constexpr (learns) after.store(weights + k);
                simd::add_to_blocks(current + first, at,
                                    transmit(FromInputs ? simd::rounded(before * amplitude) : after,
                                             source, first, at));
            }
        }
        if constexpr (learns) learning_.remember(fired.places());
    }

    [[nodiscard]] auto depression() const {
        if constexpr (learns)
            return learning_.depression();
        else
            return [](simd::pack weights, auto... /*targets*/) { return weights; };
    }

    [[nodiscard]] auto transmission() const {
        if constexpr (neuron::has_failing_synapses<Neuron>)
            return [gate = noise_.gate_with(neuron_.transmission())](simd::pack sent,
                                                                     auto... synapses) {
                return simd::select(gate.passes(synapses...), sent, 0);
            };
        else
            return [](simd::pack sent, auto... /*synapses*/) { return sent; };
    }

    circuit_type* wiring_;
    Neuron neuron_;
    typename detail::learning_for<Rule>::type learning_;
    std::conditional_t<stochastic, noise, detail::unused> noise_;
    list<neuron::state_of<Neuron, simd::pack>> cells_;

    aligned_list<float> current_;
    aligned_list<float> smoothed_;
    input_reader inputs_;
    spike_list fired_neurons_;
    spike_list fired_inputs_;
    work_list strips_;
    feed::step_columns amplitudes_;
    feed::step_columns fed_;  // each neuron's weighted input
    std::size_t column_ = 0;  // of the latest step
    seed_type seed_ = 0;
    index steps_ = 0;
};

}  // namespace spikecube::cube
