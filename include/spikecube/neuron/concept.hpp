#pragma once

#include <concepts>
#include <spikecube/core/simd.hpp>

namespace spikecube::neuron {

/// The variables of one neuron (V is `float`) or of several (V is `simd::pack`).
template <class Neuron, class V>
using state_of = typename Neuron::template state<V>;

namespace detail {

template <class V>
using truth = decltype(V{} < V{});

template <class Neuron, class V>
concept steps = requires(const Neuron neuron, state_of<Neuron, V> state, V value) {
    { neuron.step(state, value) } -> std::same_as<truth<V>>;
};

template <class Neuron, class V>
concept steps_by_chance = requires(const Neuron neuron, state_of<Neuron, V> state, V value) {
    { neuron.step(state, value, value) } -> std::same_as<truth<V>>;
};

template <class Neuron, class V>
concept runs_on =
    (steps<Neuron, V> || steps_by_chance<Neuron, V>) && requires(state_of<Neuron, V> state) {
        { state.potential } -> std::convertible_to<V>;
    };

}  // namespace detail

/// A neuron model, written once for any value type V:
///
///     template <class V> struct state { V potential = 0; };
///     template <class V> auto step(state<V>&, V current) const;  // whether it fires
///
/// It may also have `template <class V> state<V> start() const`; a third argument of `step`, which
/// is a uniform random number; and `float transmission() const`, the chance that a spike crosses a
/// synapse.
template <class Neuron>
concept policy = detail::runs_on<Neuron, float> && detail::runs_on<Neuron, simd::pack>;

/// Its `step` takes a random number.
template <class Neuron>
concept fires_by_chance = detail::steps_by_chance<Neuron, float>;

/// It has a `transmission`.
template <class Neuron>
concept has_failing_synapses = requires(const Neuron neuron) {
    { neuron.transmission() } -> std::convertible_to<float>;
};

/// It needs random numbers, for either reason.
template <class Neuron>
concept is_stochastic = fires_by_chance<Neuron> || has_failing_synapses<Neuron>;

template <class Neuron>
[[nodiscard]] float transmission_of(const Neuron& neuron) {
    if constexpr (has_failing_synapses<Neuron>)
        return neuron.transmission();
    else
        return 1;
}

/// The state at the start of a sample.
template <class V, policy Neuron>
[[nodiscard]] state_of<Neuron, V> start(const Neuron& neuron) {
    if constexpr (requires { neuron.template start<V>(); })
        return neuron.template start<V>();
    else
        return {};
}

}  // namespace spikecube::neuron
