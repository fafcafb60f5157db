#pragma once

#include <algorithm>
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
                    const float baseline = recent.row(c).head(known).mean();
                    out(c, 0) = crossing(values[c] - first[c] - baseline, thresholds[c]);
                }
            recent.col(t % recent.cols()) = values - first;
        }

        /// The mean of the preceding decoded values, plus or minus a threshold at each spike.
        [[nodiscard]] series decode(const spike_trains& trains, const Eigen::ArrayXf& start) const {
            require_decodable(trains, start);
            series signal = series::Zero(channels(), trains.cols());
            for (index t = 1; t < trains.cols(); ++t) {
                const index known = std::min(t, recent.cols());
                signal.col(t) = signal.middleCols(t - known, known).rowwise().mean().array() +
                                trains.col(t).array().cast<float>() * thresholds;
            }
            return signal.colwise() + start.matrix();
        }
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        validate_samples(training);
        const Eigen::ArrayXXf zeros = Eigen::ArrayXXf::Zero(channels_of(training), window);
        return detail::with_thresholds(fitted{{}, zeros.col(0), zeros}, *this, training);
    }

    void validate() const {
        require_within("moving_window.window", window, 1, 10'000);
        detail::validate_thresholds(*this);
    }
};

}  // namespace spikecube::encoder
