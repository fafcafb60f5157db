#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <spikecube/core/raster.hpp>

namespace spikecube::stage {

/// The control without a cube: shows a readout the input spikes themselves. Each line becomes an on
/// and an off neuron. Where lines are graded, these fire once for every eighth of the largest
/// value.
class bypass {
public:
    bypass(std::span<const spike_trains> training, const list<band>& bands, index channels)
        : populations_(2 * training[0].rows()) {
        for (const spike_trains& sample : training)
            quantum_ = std::max({quantum_, sample.maxCoeff() / 8, -sample.minCoeff() / 8});
        for (index b = bands.count() - 1; b >= 0; --b)
            for (const index k : bands[b].lines)
                std::fill_n(populations_.begin() + 2 * k * channels, 2 * channels, b);
    }

    /// Per neuron: the first band that has its line.
    [[nodiscard]] const list<index>& populations() const { return populations_; }

    [[nodiscard]] raster spikes_of(const spike_trains& sample) const {
        raster spikes(populations_.count(), 0);
        list<int> owed(populations_.size());
        list<unit> fired;
        for (index t = 0; t < sample.cols(); ++t) {
            fired.clear();
            for (unit line = 0; line < sample.rows(); ++line) {
                const unit n = 2 * line + static_cast<unit>(sample(line, t) < 0);
                for (owed[n] += std::abs(sample(line, t)); owed[n] >= quantum_; owed[n] -= quantum_)
                    fired.push_back(n);
            }
            spikes.push(fired);
        }
        return spikes;
    }

private:
    list<index> populations_;
    int quantum_ = 1;
};

}  // namespace spikecube::stage
