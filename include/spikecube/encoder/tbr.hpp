#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/encoder/threshold.hpp>

namespace spikecube::encoder {

/// Threshold-based representation, or temporal contrast (Doborjeh 2018, section 3.3): a spike, of
/// its sign, wherever the change since the previous step reaches the threshold.
struct tbr {
    float threshold = 0;  ///< in the signal's units; 0 adapts one to each channel
    float spread = 0.5F;  ///< an adaptive threshold is mean + this many sd of the absolute change
    bool minimise_error = false;  ///< then scales it to reconstruct the training samples best

    SPIKECUBE_REFLECT(tbr, threshold, spread, minimise_error)

    struct fitted : detail::threshold_coder {
        Eigen::ArrayXf previous;

        void store(auto& archive) { archive(thresholds, previous); }

        void step(index t, const frame& values, spikes out) {
            const float* const now = values.data();
            float* const before = previous.data();
            if (t > 0)
                vectorised(channels(), [=, to = out.data(), least = thresholds.data()](index c) {
                    to[c] = crossing(now[c] - before[c], least[c]);
                });
            std::copy_n(now, channels(), before);
        }
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        validate_samples(training);
        return detail::with_thresholds(fitted{{}, Eigen::ArrayXf::Zero(channels_of(training))},
                                       *this, training);
    }

    void validate() const { detail::validate_thresholds(*this); }
};

}  // namespace spikecube::encoder
