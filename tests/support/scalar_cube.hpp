#pragma once

#include <algorithm>
#include <spikecube/cube/noise.hpp>
#include <spikecube/neuron/concept.hpp>
#include <spikecube/plasticity/concept.hpp>

namespace support {

namespace sc = spikecube;

/// The fired neurons of each step, in ascending order.
using spike_sets = sc::list<sc::list<sc::unit>>;

inline spike_sets sets_of(const sc::raster& spikes) {
    spike_sets sets;
    for (sc::index t = 0; t < spikes.steps(); ++t)
        std::ranges::sort(
            sets.emplace_back(spikes.neurons_at(t).begin(), spikes.neurons_at(t).end()));
    return sets;
}

/// The engine's oracle: the policies' scalar forms, on a plain list of synapses. It takes from the
/// engine only the order in which weights are summed, and its random numbers.
template <class Neuron, class Rule>
class scalar_cube {
public:
    scalar_cube(sc::network anatomy, Neuron neuron, Rule rule)
        : net_(std::move(anatomy)), order_(net_), noise_(order_), neuron_(neuron), rule_(rule) {
        std::ranges::sort(net_.synapses, {},
                          [&](const sc::synapse& s) { return order_.place_of(s.source); });
    }

    [[nodiscard]] const sc::list<sc::synapse>& synapses() const { return net_.synapses; }

    spike_sets present(const sc::spike_trains& sample, sc::seed_type seed) {
        cells_ = {net_.neuron_count(), sc::neuron::start<float>(neuron_)};
        sent_ = sc::list<float>(net_.unit_count());
        traces_ = sc::list<sc::plasticity::traces<float>>(net_.unit_count());
        spike_sets fired;
        for (sc::index t = 0; t < sample.cols(); ++t) {
            noise_.draw(seed, t);
            for (sc::index u = net_.neuron_count(); const sc::input& entry : net_.inputs)
                sent_[u++] = amplitude(entry.passes, sample(entry.line, t));
            fired.push_back(fire(currents()));
            if constexpr (sc::plasticity::learns<Rule>) learn();
        }
        return fired;
    }

private:
    static float amplitude(sc::polarity passes, float value) {
        if (passes == sc::polarity::both) return value;
        return std::max(passes == sc::polarity::on ? value : -value, 0.0F);
    }

    [[nodiscard]] sc::list<float> currents() const {
        const auto gate = noise_.gate_with(sc::neuron::transmission_of(neuron_));
        sc::list<float> sums(net_.neuron_count());
        for (const auto& [source, target, weight] : net_.synapses) {
            if (sent_[source] == 0) continue;
            if (!gate.passes(order_.place_of(source), order_.place_of(target))) continue;
            sums[target] += weight * sent_[source];
        }
        return sums;
    }

    sc::list<sc::unit> fire(const sc::list<float>& sums) {
        sc::list<sc::unit> fired;
        for (sc::unit n = 0; n < net_.neuron_count(); ++n) {
            if constexpr (sc::neuron::fires_by_chance<Neuron>) {
                sent_[n] =
                    neuron_.step(cells_[n], sums[n], noise_.of_neuron(order_.place_of(n))) ? 1 : 0;
            } else {
                sent_[n] = neuron_.step(cells_[n], sums[n]) ? 1 : 0;
            }
            if (sent_[n] != 0) fired.push_back(n);
        }
        return fired;
    }

    void learn() {
        for (auto& memory : traces_) memory = rule_.fade(memory);
        depress_and_remember(net_.neuron_count(), net_.unit_count());
        for (auto& [source, target, weight] : net_.synapses)
            if (sent_[target] != 0) weight = rule_.potentiate(weight, traces_[source].as_source);
        depress_and_remember(0, net_.neuron_count());
    }

    void depress_and_remember(sc::index first, sc::index last) {
        for (auto& [source, target, weight] : net_.synapses)
            if (source >= first && source < last && sent_[source] != 0)
                weight = rule_.depress(weight, traces_[target].as_target);
        for (sc::index u = first; u < last; ++u)
            if (sent_[u] != 0) traces_[u] = rule_.spike(traces_[u]);
    }

    sc::network net_;
    sc::cube::circuit order_;
    sc::cube::noise noise_;
    Neuron neuron_;
    Rule rule_;
    sc::list<sc::neuron::state_of<Neuron, float>> cells_;
    sc::list<float> sent_;
    sc::list<sc::plasticity::traces<float>> traces_;
};

}  // namespace support
