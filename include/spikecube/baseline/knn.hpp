#pragma once

#include <spikecube/baseline/trained.hpp>
#include <spikecube/readout/nearest.hpp>

namespace spikecube::baseline {

/// k-nearest neighbours: the nearest training samples vote, with weights 1 / distance.
struct knn {
    int neighbours = 3;  ///< how many vote; all, if there are fewer
    int windows = 5;     ///< means per channel

    SPIKECUBE_REFLECT(knn, neighbours, windows)

    void validate() const {
        require_within("knn.neighbours", neighbours, 1, readout::max_neighbours);
        validate_windows(windows);
    }

    [[nodiscard]] readout::nearest learn(const readout::examples& training,
                                         const executor& /*threads*/) const {
        require_learnable(*this, training);
        return {training, neighbours};
    }

    [[nodiscard]] trained<readout::nearest> fit(const subset& training,
                                                const executor& threads) const {
        return fit_to_windows(*this, training, threads);
    }
};

}  // namespace spikecube::baseline
