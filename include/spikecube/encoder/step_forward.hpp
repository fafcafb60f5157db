#pragma once

#include <spikecube/core/reflection.hpp>
#include <spikecube/encoder/threshold.hpp>

namespace spikecube::encoder {

/// Step-forward encoding (Doborjeh 2018, eq. 3-9): a baseline starts at the first value, and moves
/// by one threshold, with a spike, whenever the signal is at least that far from it.
struct step_forward {
    float threshold = 0;  ///< in the signal's units; 0 adapts one to each channel
    float spread = 0.5F;  ///< an adaptive threshold is mean + this many sd of the absolute change
    bool minimise_error = false;  ///< then scales it to reconstruct the training samples best

    SPIKECUBE_REFLECT(step_forward, threshold, spread, minimise_error)

    struct fitted : detail::threshold_coder {
        Eigen::ArrayXf first;
        Eigen::ArrayXf
            net;  ///< the baseline, in thresholds from `first`, so that no error builds up

        void store(auto& archive) { archive(thresholds, first, net); }

        void step(index t, const frame& values, spikes out) {
            if (t == 0) {
                first = values;
                net.setZero();
            }
            for (index c = 0; c < channels(); ++c) {
                out(c, 0) = crossing(values[c] - first[c] - net[c] * thresholds[c], thresholds[c]);
                net[c] += static_cast<float>(out(c, 0));
            }
        }
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        validate_samples(training);
        const Eigen::ArrayXf zeros = Eigen::ArrayXf::Zero(channels_of(training));
        return detail::with_thresholds(fitted{{}, zeros, zeros}, *this, training);
    }

    void validate() const { detail::validate_thresholds(*this); }
};

}  // namespace spikecube::encoder
