#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <span>
#include <spikecube/core/network.hpp>
#include <spikecube/core/random.hpp>

namespace spikecube::space {

/// Neurons, and where the channels enter among them.
struct placement {
    points neurons;
    list<unit> sites;  ///< per channel: its neuron

    void validate() const {
        network{neurons, {}, {}, sites}.validate();
        list<char> taken(neurons.cols());
        for (const unit site : sites)
            require(std::exchange(taken[site], 1) == 0, "two channels enter at neuron ", site);
    }
};

/// How many lines each channel has in some spike trains, which must all have as many.
[[nodiscard]] inline index lines_per_channel(std::span<const spike_trains> samples,
                                             index channels) {
    require(channels > 0 && !samples.empty(), "there are spike trains of ", samples.size(),
            " samples for ", channels, " channels");
    const index lines = std::max<index>(samples[0].rows() / channels, 1);
    for (index i = 1; const spike_trains& sample : samples)
        require(sample.rows() == lines * channels && sample.cols() > 0, "sample ", i++, " has ",
                sample.rows(), " spike trains of ", sample.cols(), " steps, but ", channels,
                " channels of ", lines, " lines are expected");
    return lines;
}

/// What a wiring may build on.
struct context {
    const placement& where;
    const list<band>& bands;
    std::span<const spike_trains> training;
    std::function<response()> measure_neuron;
    seed_type seed = 0;

    [[nodiscard]] index channels() const { return where.sites.count(); }
    /// Per channel.
    [[nodiscard]] index lines() const { return lines_per_channel(training, channels()); }
};

/// A way of making a cube's synapses.
template <class Wiring>
concept wiring = requires(const Wiring settings, const context given) {
    { settings.wire(given) } -> std::same_as<network>;
};

}  // namespace spikecube::space
