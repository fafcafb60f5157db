#pragma once

#include <algorithm>
#include <span>
#include <spikecube/cube/circuit.hpp>
#include <spikecube/cube/input_reader.hpp>
#include <spikecube/cube/learning.hpp>
#include <spikecube/cube/synapse_rows.hpp>
#include <spikecube/cube/work_list.hpp>
#include <spikecube/neuron/concept.hpp>
#include <spikecube/plasticity/concept.hpp>

namespace spikecube::cube {

/// Whether an `ensemble` can run these policies.
template <class Neuron, class Rule>
concept runs_in_ensemble =
    !neuron::is_stochastic<Neuron> && plasticity::learns<Rule> && !plasticity::regulates<Rule>;

/// Copies of one circuit, a lane each, that see the same samples but keep their own weights. Each
/// learns what a `simulation` would. Work is done once for a unit that fires in any lane, so this
/// is faster per copy while the copies fire alike, as the folds of a validation do.
template <neuron::policy Neuron, plasticity::learns Rule>
    requires runs_in_ensemble<Neuron, Rule>
class ensemble {
    static constexpr index run = synapse_rows::run;

public:
    ensemble(const circuit&&, const Neuron&, const Rule&) = delete;

    /// The circuit must outlive this, and may not have a feed.
    ensemble(const circuit& wiring, const Neuron& neuron, const Rule& rule)
        : wiring_(wiring),
          neuron_(neuron),
          rule_(rule),
          rows_(wiring),
          weights_(rows_.slot.count() + afferents::bundle),
          cells_(wiring.neurons()),
          current_(wiring.neurons() + run),
          as_source_(wiring.places()),
          as_target_(wiring.places() + run),
          lanes_(wiring.places()),
          reader_(wiring),
          amplitudes_(reader_.blank()),
          inputs_(wiring.first_input(), wiring.inputs().count()),
          fired_(wiring.neurons() + 1),
          runs_(rows_.first_run),
          bundles_(rows_.incoming.first_bundle()) {
        for (index s = 0; s < rows_.slot.count(); ++s)
            weights_[s] = wiring.weights()[rows_.slot[s]];
    }

    /// Presents a sample. Only the lanes that are set learn from it.
    void train(const spike_trains& sample, simd::mask learners) {
        wiring_.require_lines(sample);
        const simd::flush_denormals guard;
        std::ranges::fill(cells_, neuron::start<simd::pack>(neuron_));
        std::copy_n(wiring_.bias().begin(), cells_.size(), current_.begin());
        std::ranges::fill(as_source_, 0);
        std::ranges::fill(as_target_, 0);
        std::fill(lanes_.begin() + wiring_.first_input(), lanes_.end(), learners);
        const index units = wiring_.first_input() + wiring_.inputs().count();
        for (index t = 0; t < sample.cols(); ++t) {
            fade_traces(rule_, as_source_[0].data(), as_target_[0].data(), units * simd::width);
            reader_.read(sample.col(t).data(), amplitudes_.data());
            input_reader::find_spikes(amplitudes_.data(), inputs_);
            deliver<true>(inputs_.places());
            const std::span<const place> fired = integrate(learners);
            potentiate(fired);
            deliver<false>(fired);
        }
    }

    /// Gives one lane's weights to a copy of the circuit.
    void store_weights(int lane, circuit& copy) const {
        for (index s = 0; s < rows_.slot.count(); ++s)
            if (rows_.target[s] < wiring_.neurons())
                copy.weights()[rows_.slot[s]] = weights_[s].data()[lane] + 0.0F;  // never absent
    }

private:
    /// Lanes that do not learn need not send their spikes either.
    std::span<const place> integrate(simd::mask learners) {
        const Neuron neuron = neuron_;
        simd::pack* const current = current_.data();
        simd::mask* const lanes = lanes_.data();
        auto* const cells = cells_.data();
        const float* const bias = wiring_.bias().data();
        place* end = fired_.data();
        for (place p = 0, count = static_cast<place>(cells_.size()); p < count; ++p) {
            const simd::mask fires =
                neuron.step(cells[p], std::exchange(current[p], bias[p])) && learners;
            lanes[p] = fires;
            *end = p;
            end += static_cast<int>(simd::bits(fires) != 0);
        }
        return {fired_.data(), end};
    }

    void potentiate(std::span<const place> fired) {
        constexpr index bundle = afferents::bundle;
        const Rule rule = rule_;
        const afferent* const incoming = rows_.incoming.data();
        const simd::pack* const as_source = as_source_.data();
        simd::pack* const weights = weights_.data();
        const auto [work, count] = bundles_.of(fired, rows_.incoming.first_bundle());
        for (index i = 0; i < count; ++i) {
            const simd::mask lanes = lanes_[rows_.bundle_target[work[i]]];
            const afferent* const synapses = incoming + work[i] * bundle;
            const afferent* const later = incoming + work[i + 4] * bundle;
#pragma GCC unroll 8
            for (index k = 0; k < bundle; ++k) {
                simd::prefetch(weights + later[k].slot);
                const auto [s, source] = in_one_load(synapses[k]);
                weights[s] =
                    simd::select(lanes, rule.potentiate(weights[s], as_source[source]), weights[s]);
            }
        }
    }

    /// As in a `simulation`, an input acts before it is depressed, and a neuron after.
    template <bool FromInputs>
    void deliver(std::span<const place> fired) {
        const Rule rule = rule_;
        const place* const target = rows_.target.data();
        simd::pack* const as_source = as_source_.data();
        simd::pack* const as_target = as_target_.data();
        simd::pack* const current = current_.data();
        simd::pack* const weights = weights_.data();
        const auto [work, count] = runs_.of(fired, rows_.first_run);
        for (index i = 0; i < count; ++i) {
            const index first = work[i] * run;
            const index later = work[i + 8] * run;
            const place source = rows_.source[work[i]];
            const simd::mask lanes = lanes_[source];
            const float amplitude = FromInputs ? amplitudes_[source - wiring_.first_input()] : 1;
#pragma GCC unroll 4
            for (index k = 0; k < run; ++k) {
                simd::prefetch(weights + later + k);
                const place to = target[first + k];
                const simd::pack before = weights[first + k];
                const simd::pack after =
                    simd::select(lanes, rule.depress(before, as_target[to]), before);
                weights[first + k] = after;
                current[to] +=
                    FromInputs ? simd::rounded(before * amplitude) : simd::select(lanes, after, 0);
            }
        }
        for (const place p : fired) {
            const auto now = rule.spike(plasticity::traces<simd::pack>{as_source[p], as_target[p]});
            as_source[p] = simd::select(lanes_[p], now.as_source, as_source[p]);
            as_target[p] = simd::select(lanes_[p], now.as_target, as_target[p]);
        }
    }

    const circuit& wiring_;
    Neuron neuron_;
    Rule rule_;
    synapse_rows rows_;
    list<simd::pack> weights_;
    list<neuron::state_of<Neuron, simd::pack>> cells_;
    list<simd::pack> current_;
    list<simd::pack> as_source_;
    list<simd::pack> as_target_;
    list<simd::mask> lanes_;  // per place: where it fired last
    input_reader reader_;
    aligned_list<float> amplitudes_;
    spike_list inputs_;
    list<place> fired_;
    work_list runs_;
    work_list bundles_;
};

}  // namespace spikecube::cube
