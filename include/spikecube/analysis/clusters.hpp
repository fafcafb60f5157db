#pragma once

#include <spikecube/analysis/clusterer.hpp>
#include <spikecube/analysis/silhouette.hpp>
#include <spikecube/core/dataset.hpp>

namespace spikecube {

/// The clusters of a cube, given how much its units fired.
[[nodiscard]] inline clusters cluster(const network& cube, const list<channel>& channels,
                                      const activity& fired, const clustering& settings = {}) {
    fired.require_made_from(cube);
    analysis::clusterer once(cube, channels, settings);
    clusters found = once.update(cube.synapses, fired, 1e-7F);
    found.membership = once.membership();
    found.silhouettes = analysis::silhouettes_of(cube, found);
    return found;
}

/// The clusters of a trained model, or of a workbench, by the spikes that its samples evoke.
template <class Trained>
    requires requires(const Trained cube) { cube.activity(); }
[[nodiscard]] clusters cluster(const Trained& cube, const clustering& settings = {}) {
    return cluster(cube.anatomy(), cube.channels(), cube.activity(), settings);
}

}  // namespace spikecube
