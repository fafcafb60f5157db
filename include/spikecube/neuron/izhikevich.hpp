#pragma once

#include <spikecube/core/reflection.hpp>
#include <spikecube/core/simd.hpp>

namespace spikecube::neuron {

/// Izhikevich's neuron (Doborjeh 2018, eq. 3-4 to 3-6), by Euler's method in two half steps:
/// v' = 0.04 v^2 + 5 v + 140 - u + gain * current, u' = a (b v - u); at 30 mV, v = c and u += d.
struct izhikevich {
    float a = 0.02F;    ///< rate of recovery, per ms
    float b = 0.2F;     ///< sensitivity of the recovery to the potential
    float c = -65;      ///< potential after a spike, in mV
    float d = 8;        ///< added to the recovery by a spike
    float gain = 60;    ///< mV per ms for a synaptic weight of 1
    float step_ms = 1;  ///< the model time that one step stands for

    SPIKECUBE_REFLECT(izhikevich, a, b, c, d, gain, step_ms)

    // The cell types of Izhikevich (2003).
    static constexpr izhikevich regular_spiking() { return {}; }
    static constexpr izhikevich intrinsically_bursting() { return {.c = -55, .d = 4}; }
    static constexpr izhikevich chattering() { return {.c = -50, .d = 2}; }
    static constexpr izhikevich fast_spiking() { return {.a = 0.1F, .d = 2}; }
    static constexpr izhikevich low_threshold_spiking() { return {.b = 0.25F, .d = 2}; }
    static constexpr izhikevich thalamo_cortical() { return {.b = 0.25F, .d = 0.05F}; }
    static constexpr izhikevich resonator() { return {.a = 0.1F, .b = 0.26F, .d = 2}; }

    static constexpr float peak_mv = 30;
    static constexpr float start_mv = -65;
    /// Below this the quadratic term would turn strong inhibition into a spike.
    static constexpr float floor_mv = -90;

    template <class V>
    struct state {
        V potential = 0;  ///< v, in mV
        V recovery = 0;   ///< u
    };

    template <class V>
    state<V> start() const {
        return {start_mv, b * start_mv};
    }

    template <class V>
    auto step(state<V>& cell, V current) const {
        const V drive = current * gain + 140;
        const auto early = half_step(cell, drive);
        const auto late = half_step(cell, drive);
        return early || late;
    }

    void validate() const {
        require_within("izhikevich.a", a, -1, 1);
        require_within("izhikevich.b", b, -2, 2);
        // With a < 0, rest is stable only where b < 0.08 v + 5 < a.
        require(
            a >= 0 || b < a,
            "a negative izhikevich.a needs b below it, or the neuron has no stable rest, but a is ",
            a, " and b is ", b);
        require_within("izhikevich.c", c, floor_mv, 0);
        require_within("izhikevich.d", d, -100, 100);
        require_positive("izhikevich.gain", gain);
        require_within("izhikevich.step_ms", step_ms, 0.001, 2);
    }

private:
    template <class V>
    auto half_step(state<V>& cell, V drive) const {
        const float ms = step_ms / 2;
        const auto [v, u] = cell;
        const V next_v = v + ((v * 0.04F + 5) * v + (drive - u)) * ms;
        const V next_u = u + (v * b - u) * (a * ms);
        const auto fires = next_v >= peak_mv;
        cell = {simd::select(fires, c, simd::max(next_v, floor_mv)),
                simd::select(fires, next_u + d, next_u)};
        return fires;
    }
};

}  // namespace spikecube::neuron
