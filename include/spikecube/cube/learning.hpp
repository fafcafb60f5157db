#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <spikecube/cube/circuit.hpp>
#include <spikecube/cube/work_list.hpp>
#include <spikecube/plasticity/concept.hpp>

namespace spikecube::cube {

/// Moves `count` pairs of traces, a whole number of packs, on by one step.
template <plasticity::learns Rule>
void fade_traces(const Rule rule, float* as_source, float* as_target, index count) {
    for (index p = 0; p < count; p += simd::width) {
        const auto later = rule.fade(plasticity::traces<simd::pack>{
            simd::pack::load(as_source + p), simd::pack::load(as_target + p)});
        later.as_source.store(as_source + p);
        later.as_target.store(as_target + p);
    }
}

/// Applies a plasticity rule to a circuit's weights, and keeps the traces that it needs.
template <plasticity::learns Rule>
class learning {
public:
    learning(const circuit& wiring, const Rule& rule)
        : rule_(rule),
          as_source_(wiring.places()),
          as_target_(wiring.places() + strip::weights),
          bundles_(wiring.incoming().first_bundle()) {
        if constexpr (plasticity::regulates<Rule>) {
            spikes_.resize(wiring.places());
            for (place p = 0; p < wiring.neurons(); ++p)
                first_strength_.push_back(strength(p, wiring));
        }
    }

    void reset() {
        std::ranges::fill(spikes_, 0.0F);
        std::ranges::fill(as_source_, 0.0F);
        std::ranges::fill(as_target_, 0.0F);
    }

    /// Moves every trace on by one step.
    void fade() { fade_traces(rule_, as_source_.data(), as_target_.data(), as_source_.count()); }

    /// Notes the spikes in their units' traces.
    void remember(std::span<const place> fired) {
        const Rule rule = rule_;
        for (const place p : fired) {
            const auto now = rule.spike(plasticity::traces<float>{as_source_[p], as_target_[p]});
            as_source_[p] = now.as_source;
            as_target_[p] = now.as_target;
            if constexpr (plasticity::regulates<Rule>) ++spikes_[p];
        }
    }

    /// Strengthens the synapses that end on the fired neurons.
    void potentiate(std::span<const place> fired, circuit& wiring) {
        constexpr index bundle = afferents::bundle;
        const Rule rule = rule_;
        const float* const as_source = as_source_.data();
        const afferent* const incoming = wiring.incoming().data();
        float* const weights = wiring.weights();
        const bool far = wiring.megabytes() >= 8;  // beyond the shared cache
        const auto [work, count] = bundles_.of(fired, wiring.incoming().first_bundle());
        for (index i = 0; i < count; ++i) {
            simd::prefetch(incoming + work[i + work_list::lookahead] * bundle);
            if (far)
#pragma GCC unroll 8
                for (index k = 0; k < bundle; ++k)
                    simd::prefetch(weights +
                                   incoming[work[i + work_list::lookahead / 3] * bundle + k].slot);
            const afferent* const synapses = incoming + work[i] * bundle;
#pragma GCC unroll 8
            for (index k = 0; k < bundle; ++k) {
                const auto [slot, source] = in_one_load(synapses[k]);
                weights[slot] = rule.potentiate(weights[slot], as_source[source]);
            }
        }
    }

    /// A function that gives the weights onto some blocks once their source has fired.
    [[nodiscard]] auto depression() const {
        return [rule = rule_, as_target = as_target_.data()](simd::pack weights, std::size_t first,
                                                             simd::spread at) {
            // Adding 0 keeps a weight that becomes -0 from reading as absent.
            const auto after =
                rule.depress(weights, simd::load_blocks(as_target + first, at)) + 0.0F;
            return simd::select(simd::not_negative_zero(weights), after, weights);
        };
    }

    /// Applies the rule's correction to each neuron, after a sample of so many steps.
    void regulate(circuit& wiring, index steps) const {
        float* const weights = wiring.weights();
        for (place p = 0; p < wiring.neurons(); ++p) {
            const float rate = spikes_[p] / static_cast<float>(std::max<index>(steps, 1));
            const auto [scale, shift] =
                rule_.regulate({rate, strength(p, wiring), first_strength_[p]});
            for (const afferent& in : wiring.incoming().of(p))
                weights[in.slot] = weights[in.slot] * scale + 0.0F;
            wiring.bias()[p] += shift * wiring.current_scale();
        }
    }

private:
    [[nodiscard]] static float strength(place p, const circuit& wiring) {
        float sum = 0;
        for (const afferent& in : wiring.incoming().of(p))
            sum += std::abs(wiring.weights()[in.slot]);
        return sum;
    }

    Rule rule_;
    aligned_list<float> as_source_;
    aligned_list<float> as_target_;
    work_list bundles_;
    list<float> spikes_;
    list<float> first_strength_;
};

}  // namespace spikecube::cube
