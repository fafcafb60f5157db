#pragma once

#include <spikecube/core/reflection.hpp>
#include <spikecube/readout/desnn_sweep.hpp>
#include <spikecube/readout/nearest.hpp>
#include <spikecube/readout/rank_weights.hpp>

namespace spikecube::readout {

/// The dynamic evolving SNN, deSNNs (Doborjeh 2018, section 3.6.4): every sample makes an output
/// neuron, and a new sample takes the target of those with the nearest weights.
struct desnn {
    float mod = 0.8F;      ///< what each later rank leaves of a first spike's weight
    float drift = 0.005F;  ///< change of a weight per step
    int neighbours = 3;    ///< how many output neurons vote; all, if there are fewer

    SPIKECUBE_REFLECT(desnn, mod, drift, neighbours)

    void describe(const raster& spikes, Eigen::VectorXf& state) const {
        validate();
        state.resize(spikes.units());
        rank_weights(spikes, mod, drift, state.data(), [](unit, index, float) {});
    }

    [[nodiscard]] nearest fit(const examples& training) const {
        validate();
        return {training, neighbours};
    }

    static void summarise(const raster& spikes, Eigen::VectorXf& summary) {
        detail::summarise_ranks(spikes, summary);
    }

    [[nodiscard]] static Eigen::MatrixXd sweep(const list<desnn>& settings,
                                               const examples& training,
                                               const list<Eigen::VectorXf>& test) {
        return detail::sweep_ranks(settings, training, test);
    }

    void validate() const {
        require_within("desnn.mod", mod, 0, 1);
        require_at_least("desnn.drift", drift, 0);
        require_within("desnn.neighbours", neighbours, 1, max_neighbours);
    }
};

}  // namespace spikecube::readout
