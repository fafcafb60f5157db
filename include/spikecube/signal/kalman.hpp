#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/core/transposed.hpp>
#include <spikecube/signal/autoregression.hpp>
#include <spikecube/signal/per_channel.hpp>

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
    list<double> mean(channels);
    list<double> kept(channels);
    list<double> process(channels);
    list<double> doubt(channels);
    series clean = transposed(noisy);
    for (index c = 0; c < channels; ++c) {
        const float* const values = &clean(0, c);
        const autoregression fit =
            yule_walker(tabulate(noisy.cols(), [&](index t) { return values[t]; }), 1);
        mean[c] = fit.mean;
        kept[c] = fit.coefficients[0];
        process[c] = fit.variance > 0 ? fit.variance : 1;  // a flat channel stays at its mean
        doubt[c] = process[c] / (1 - squared(kept[c]));
    }

    // Channels advance together, so that none waits for its own divisions.
    clean = noisy;
    list<double> state(channels);
    const double noise = settings.noise;
    const double strictness = 1 / settings.outlier;
    for (index t = 0; t < clean.cols(); ++t)
        detail::change_step(clean, t, [&](double value, index c) {
            const double spread = doubt[c] + noise * process[c];
            const double surprise = value - mean[c] - state[c];
            const double gain = doubt[c] / std::max(spread, squared(surprise * strictness));
            const double estimate = state[c] + gain * surprise;
            state[c] = kept[c] * estimate;
            doubt[c] = squared(kept[c]) * (1 - gain) * doubt[c] + process[c];
            return mean[c] + estimate;
        });
    return clean;
}

}  // namespace spikecube::signal
