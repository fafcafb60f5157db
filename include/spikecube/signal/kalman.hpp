#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/core/transposed.hpp>
#include <spikecube/signal/autoregression.hpp>

namespace spikecube::signal {

/// The motion-artefact filter of Kiani et al. (section IV-A1a). Each channel is a first-order
/// autoregression, fitted by Yule-Walker, and is seen through noise. A Kalman filter tracks it, and
/// trusts a value less the further it falls beyond its expected range.
struct kalman {
    double noise = 1;    ///< variance of the measurement noise, relative to that of the process
    double outlier = 3;  ///< in standard deviations of the prediction error

    SPIKECUBE_REFLECT(kalman, noise, outlier)

    void validate() const {
        require_at_least("kalman.noise", noise, 0);
        require_positive("kalman.outlier", outlier);
    }
};

[[nodiscard]] inline series filter(const kalman& settings, const series& noisy) {
    settings.validate();
    validate_signal(noisy, noisy.rows(), "the signal");
    const index channels = noisy.rows();
    Eigen::ArrayXd mean(channels);
    Eigen::ArrayXd kept(channels);
    Eigen::ArrayXd process(channels);
    series clean = transposed(noisy);
    for (index c = 0; c < channels; ++c) {
        const autoregression fit = yule_walker(clean.col(c).cast<double>(), 1);
        mean[c] = fit.mean;
        kept[c] = fit.coefficients[0];
        process[c] = fit.variance;
    }

    // Channels advance together, so that none waits for its own divisions.
    clean = noisy;
    Eigen::ArrayXd state = Eigen::ArrayXd::Zero(channels);
    Eigen::ArrayXd doubt = process / (1 - kept * kept);
    for (auto step : clean.colwise())
        for (index c = 0; c < channels; ++c) {
            if (process[c] <= 0) continue;
            const double spread = doubt[c] + settings.noise * process[c];
            const double surprise = static_cast<double>(step[c]) - mean[c] - state[c];
            const double excess =
                surprise * surprise / (spread * settings.outlier * settings.outlier);
            const double gain = doubt[c] / (spread * std::max(excess, 1.0));
            state[c] += gain * surprise;
            step[c] = static_cast<float>(mean[c] + state[c]);
            state[c] *= kept[c];
            doubt[c] = kept[c] * kept[c] * (1 - gain) * doubt[c] + process[c];
        }
    return clean;
}

}  // namespace spikecube::signal
