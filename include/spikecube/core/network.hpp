#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <spikecube/core/error.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube {

/// Which spikes of its line an input passes on.
enum class polarity : std::int8_t {
    on,    ///< the positive ones
    off,   ///< the negative ones, as positive spikes
    both,  ///< all; negative ones reverse the sign of its weights
};

/// Where one line of the spike trains enters the cube.
struct input {
    index line = 0;  ///< its row of the `spike_trains`
    polarity passes = polarity::both;
    index channel = 0;  ///< the channel that the line encodes

    void store(auto& archive) { archive(line, passes, channel); }
};

/// A weighted connection between two units.
struct synapse {
    unit source = 0;  ///< a neuron or an input
    unit target = 0;  ///< a neuron
    float weight = 0;

    bool operator==(const synapse&) const = default;
    void store(auto& archive) { archive(source, target, weight); }
};

/// What sets neurons apart, although they share a neuron model. Each list has an entry per neuron,
/// or none.
struct traits {
    list<float> bias{};  ///< a constant current
    /// In steps, at least 1: the current from inputs is smoothed over this time. Where these are
    /// given, the synapses from inputs are fixed: plasticity acts between neurons only.
    list<float> time_constant{};
    list<index> population{};  ///< neurons of one population hear one kind of evidence
    float current_scale = 1;   ///< about the current that takes a neuron from silent to busy

    void store(auto& archive) { archive(bias, time_constant, population, current_scale); }
};

/// How a neuron model answers a constant current.
struct response {
    float rheobase = 0;  ///< the least current at which it fires
    float span = 1;      ///< the further current that brings it to half its top rate
};

/// A cube's anatomy, as plain data.
struct network {
    /// Far above any brain template, and low enough for 32-bit synapse numbers.
    static constexpr index max_neurons = 5'000'000;
    static constexpr index max_synapses = 250'000'000;

    points neurons;
    list<input> inputs;  ///< input i is unit `neuron_count() + i`
    list<synapse> synapses;
    list<unit> sites{};  ///< per channel: the neuron at which it enters
    spikecube::traits traits{};

    [[nodiscard]] index neuron_count() const { return neurons.cols(); }
    [[nodiscard]] index unit_count() const { return neuron_count() + inputs.count(); }

    void store(auto& archive) { archive(neurons, inputs, synapses, sites, traits); }

    /// Checks that so many names are one for each channel.
    void require_channels(index named) const {
        require(named == sites.count(), "the cube has ", sites.count(), " channels, but there are ",
                named, " names");
    }

    void validate() const {
        require_within("the number of neurons", static_cast<double>(neuron_count()), 1,
                       max_neurons);
        require_within("the number of synapses", static_cast<double>(synapses.size()), 0,
                       max_synapses);
        require_finite("neuron positions", neurons);
        for (const unit site : sites)
            require_within("a channel's site", site, 0, static_cast<double>(neuron_count() - 1));
        require_positive("the scale of the currents", traits.current_scale);
        for (const index count :
             {traits.bias.count(), traits.time_constant.count(), traits.population.count()})
            require(count == 0 || count == neuron_count(), "there are ", neuron_count(),
                    " neurons, but traits for ", count);
        for (const float bias : traits.bias)
            require(std::isfinite(bias), "a neuron's bias is ", bias);
        for (const float steps : traits.time_constant)
            require_at_least("a neuron's time constant", steps, 1);
        for (const input& entry : inputs)
            require(entry.line >= 0 && entry.channel >= 0 &&
                        (sites.empty() || entry.channel < sites.count()),
                    "an input listens to line ", entry.line, " of channel ", entry.channel, ", of ",
                    sites.size());
        for (const auto& [source, target, weight] : synapses) {
            require(source >= 0 && source < unit_count() && target >= 0 && target < neuron_count(),
                    "the synapse from ", source, " to ", target, " does not fit a network of ",
                    neuron_count(), " neurons and ", inputs.count(), " inputs");
            require(std::isfinite(weight), "the synapse from ", source, " to ", target,
                    " has weight ", weight);
        }
    }
};

}  // namespace spikecube
