#pragma once

// Summaries of a trained cube (Doborjeh 2018, sections 4.2 to 4.4).

#include <algorithm>
#include <cmath>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/health.hpp>

namespace spikecube {

/// Per neuron: its spikes per step.
[[nodiscard]] inline Eigen::ArrayXd activation_levels(const network& cube, const activity& fired) {
    fired.require_made_from(cube);
    require_positive("the number of steps of the spike counts", fired.steps);
    Eigen::ArrayXd levels =
        Eigen::Map<const Eigen::ArrayXd>(fired.spikes.data(), cube.neuron_count());
    levels /= fired.steps;
    return levels;
}

/// The synapses of one part of a cube.
struct weight_summary {
    std::string name;
    index synapses = 0;
    double mean = 0;
    double mean_absolute = 0;
};

namespace analysis {

/// `part_of(synapse)` is a position among the names, or negative.
template <class PartOf>
[[nodiscard]] list<weight_summary> summarise_weights(const network& cube,
                                                     const list<std::string>& names,
                                                     const PartOf& part_of) {
    cube.validate();
    list<weight_summary> parts;
    for (const std::string& name : names) parts.push_back({name});
    for (const synapse& s : cube.synapses)
        if (const index p = part_of(s); p >= 0) {
            ++parts[p].synapses;
            parts[p].mean += static_cast<double>(s.weight);
            parts[p].mean_absolute += static_cast<double>(std::abs(s.weight));
        }
    for (weight_summary& part : parts)
        for (double* sum : {&part.mean, &part.mean_absolute})
            *sum /= static_cast<double>(std::max<index>(part.synapses, 1));
    return parts;
}

}  // namespace analysis

/// The synapses from each channel's inputs.
[[nodiscard]] inline list<weight_summary> weights_by_input(const network& cube,
                                                           const list<channel>& channels) {
    require(!channels.empty(), "there are no channels");
    cube.require_channels(channels.count());
    return analysis::summarise_weights(cube, channel_names(channels), [&](const synapse& s) {
        return s.source < cube.neuron_count() ? -1
                                              : cube.inputs[s.source - cube.neuron_count()].channel;
    });
}

/// The synapses that end in each region, given each neuron's. Neurons with an empty name are left
/// out.
[[nodiscard]] inline list<weight_summary> weights_by_region(const network& cube,
                                                            const list<std::string>& region_of) {
    require(region_of.count() == cube.neuron_count(), "the cube has ", cube.neuron_count(),
            " neurons, but there are ", region_of.size(), " regions for them");
    targets regions{{}, {""}};
    for (const std::string& name : region_of) regions.add(name);
    return analysis::summarise_weights(
        cube, {regions.classes.begin() + 1, regions.classes.end()},
        [&](const synapse& s) { return regions.class_of(s.target) - 1; });
}

/// The synapses that end in the left hemisphere, where x is negative, and in the right.
[[nodiscard]] inline list<weight_summary> weights_by_hemisphere(const network& cube) {
    return analysis::summarise_weights(cube, {"left", "right"}, [&](const synapse& s) {
        const float x = cube.neurons(0, s.target);
        return x == 0 ? -1 : static_cast<int>(x > 0);
    });
}

}  // namespace spikecube
