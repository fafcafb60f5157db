#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/encoder/threshold.hpp>

namespace spikecube::encoder {

/// Moving-window encoding (Doborjeh 2018, section 3.6.2): a spike, of its sign, wherever the signal
/// is at least a threshold from the mean of the preceding values.
struct moving_window {
    int window = 5;       ///< how many preceding values are averaged
    float threshold = 0;  ///< in the signal's units; 0 adapts one to each channel
    float spread = 0.5F;  ///< an adaptive threshold is mean + this many sd of the absolute change
    bool minimise_error = false;  ///< then scales it to reconstruct the training samples best

    SPIKECUBE_REFLECT(moving_window, window, threshold, spread, minimise_error)

    struct fitted : detail::threshold_coder {
        Eigen::ArrayXf first;
        Eigen::ArrayXXf recent;  ///< a ring of the latest values, less `first`

        void store(auto& archive) { archive(thresholds, first, recent); }

        void step(index t, const frame& values, spikes out) {
            if (t == 0) first = values;
            const index known = std::min(t, recent.cols());
            if (known > 0)
                for (index c = 0; c < channels(); ++c) {
                    const float baseline = sum_over(known, [&](index k) { return recent(c, k); }) /
                                           static_cast<float>(known);
                    out(c, 0) = crossing(values[c] - first[c] - baseline, thresholds[c]);
                }
            float* const latest = &recent(0, t % recent.cols());
            const float* const now = values.data();
            const float* const start = first.data();
            vectorised(channels(), [&](index c) { latest[c] = now[c] - start[c]; });
        }

        /// The mean of the preceding decoded values, plus or minus a threshold at each spike.
        [[nodiscard]] series decode(const spike_trains& trains, const Eigen::ArrayXf& start) const {
            require_decodable(trains, start);
            series signal = series::Zero(channels(), trains.cols());
            const float* const size = thresholds.data();
            for (index t = 1; t < trains.cols(); ++t) {
                const index known = std::min(t, recent.cols());
                const std::int8_t* const fired = &trains(0, t);
                float* const x = &signal(0, t);
                for (index lag = known; lag > 0; --lag) {
                    const float* const earlier = &signal(0, t - lag);
                    vectorised(channels(), [&](index c) { x[c] += earlier[c]; });
                }
                vectorised(channels(), [&](index c) {
                    x[c] =
                        x[c] / static_cast<float>(known) + static_cast<float>(fired[c]) * size[c];
                });
            }
            const float* const offset = start.data();
            for (index t = 0; t < signal.cols(); ++t) {
                float* const x = &signal(0, t);
                vectorised(channels(), [&](index c) { x[c] += offset[c]; });
            }
            return signal;
        }
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        validate_samples(training);
        const index channels = channels_of(training);
        return detail::with_thresholds(
            fitted{{}, Eigen::ArrayXf::Zero(channels), Eigen::ArrayXXf::Zero(channels, window)},
            *this, training);
    }

    void validate() const {
        require_within("moving_window.window", window, 1, 10'000);
        detail::validate_thresholds(*this);
    }
};

}  // namespace spikecube::encoder
