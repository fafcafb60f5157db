#pragma once

// The two ways of putting voxels into a cube (Doborjeh, Capecci and Kasabov 2014). Neither reads a
// signal or a label, so both may come before the folds.

#include <map>
#include <spikecube/space/atlas.hpp>
#include <spikecube/space/shapes.hpp>

namespace spikecube::space {

/// One column for each channel. All must have a position.
[[nodiscard]] inline points positions_of(const list<channel>& channels) {
    require(!channels.empty(), "there are no channels with coordinates");
    points all(3, channels.count());
    for (index c = 0; const auto& [name, position] : channels) {
        require(position.has_value(), "channel ", name, " has no coordinates");
        all.col(c++) = *position;
    }
    require_finite("the channels' coordinates", all);
    return all;
}

/// M1: the cube has a neuron at every voxel. Those that `selecting` keeps enter at their own.
[[nodiscard]] inline dataset neuron_per_voxel(dataset data) {
    data.neurons = positions_of(data.channels);
    return data;
}

/// M2: the cube is a template, in whose coordinates the voxels must be. Each selected voxel enters
/// at the nearest neuron that is still free.
[[nodiscard]] inline dataset onto_template(dataset data, points neurons = brain()) {
    static_cast<void>(positions_of(data.channels));
    require(neurons.cols() > 0, "the template has no neurons");
    require_finite("neuron positions", neurons);
    data.neurons = std::move(neurons);
    return data;
}

/// M2 as the paper has it: each voxel first moves to the nearest neuron of its own region. It stays
/// if it has no region, or its region has no neuron. `reach_mm` is that of `atlas::region_at`.
[[nodiscard]] inline dataset onto_template(dataset data, const atlas& regions, float reach_mm = 0,
                                           points neurons = brain()) {
    data = onto_template(std::move(data), std::move(neurons));
    std::map<std::string, list<index>> members;
    for (index n = 0; n < data.neurons.cols(); ++n)
        members[regions.region_at(data.neurons.col(n), reach_mm)].push_back(n);
    members.erase("");
    for (channel& voxel : data.channels) {
        const point at = *voxel.position;
        const auto own = members.find(regions.region_at(at, reach_mm));
        if (own == members.end()) continue;
        float least = HUGE_VALF;
        for (const index n : own->second) {
            const point neuron = data.neurons.col(n);
            if (const float gap = squared_distance(neuron, at); gap < least) {
                least = gap;
                voxel.position = neuron;
            }
        }
    }
    return data;
}

}  // namespace spikecube::space
