#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <spikecube/core/error.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/encoder/stream.hpp>
#include <spikecube/math/moments.hpp>

namespace spikecube::encoder {

/// The threshold of a channel that never changed in training: no value reaches it.
inline constexpr float unreachable = std::numeric_limits<float>::max();

/// 1 at or above the threshold, -1 at or below its negative, and 0 between.
[[nodiscard]] inline std::int8_t crossing(float change, float threshold) {
    return static_cast<std::int8_t>(static_cast<int>(change >= threshold) -
                                    static_cast<int>(change <= -threshold));
}

/// Per channel: mean + `spread` standard deviations of the absolute first difference.
[[nodiscard]] inline Eigen::ArrayXf adaptive_thresholds(const series_refs& training, float spread) {
    require_at_least("the spread of a threshold", spread, 0);
    const math::moments change = math::robust_moments(training, math::quantity::absolute_change);
    return tabulate<Eigen::ArrayXf>(change.mean.size(), [&](index c) {
        const float threshold = change.mean[c] + spread * change.deviation[c];
        return threshold > 0 ? threshold : unreachable;
    });
}

/// Per channel: the mean squared difference between the samples and their decoded spikes.
template <invertible Coder>
[[nodiscard]] Eigen::ArrayXd reconstruction_error(const Coder& fitted, const series_refs& samples) {
    validate_samples(samples);
    Eigen::ArrayXd total = Eigen::ArrayXd::Zero(channels_of(samples));
    index steps = 0;
    for (const series& x : samples) {
        const series decoded =
            fitted.decode(encode(fitted, x), Eigen::ArrayXf(frame(x.data(), x.rows())));
        require(decoded.rows() == x.rows() && decoded.cols() == x.cols(), "a signal of ", x.rows(),
                " x ", x.cols(), " was decoded as ", decoded.rows(), " x ", decoded.cols());
        double* const sum = total.data();
        for (index t = 0; t < x.cols(); ++t) {
            const float* const actual = &x(0, t);
            const float* const rebuilt = &decoded(0, t);
            vectorised(x.rows(), [&](index c) {
                sum[c] += squared(static_cast<double>(actual[c] - rebuilt[c]));
            });
        }
        steps += x.cols();
    }
    return total / static_cast<double>(steps);
}

/// Scales each channel's threshold by the factor, from 1/16 to 8, that reconstructs it best.
template <invertible Coder>
void minimise_reconstruction_error(Coder& fitted, const series_refs& training) {
    const Eigen::ArrayXf start = fitted.thresholds;
    Eigen::ArrayXd least = reconstruction_error(fitted, training);
    Coder trial = fitted;
    for (int quarter_octave = -16; quarter_octave <= 12; ++quarter_octave) {
        const float factor = std::exp2(static_cast<float>(quarter_octave) / 4);
        for (index c = 0; c < start.size(); ++c)
            trial.thresholds[c] = std::min(start[c] * factor, unreachable);
        const Eigen::ArrayXd trial_error = reconstruction_error(trial, training);
        for (index c = 0; c < start.size(); ++c)
            if (trial_error[c] < least[c]) {
                fitted.thresholds[c] = trial.thresholds[c];
                least[c] = trial_error[c];
            }
    }
}

namespace detail {

/// What the coders that compare a change with a threshold share.
struct threshold_coder {
    Eigen::ArrayXf thresholds;  ///< per channel

    void store(auto& archive) { archive(thresholds); }

    [[nodiscard]] index channels() const { return thresholds.size(); }
    [[nodiscard]] static index lines() { return 1; }

    /// The first step, plus or minus a threshold for every spike since.
    [[nodiscard]] series decode(const spike_trains& trains, const Eigen::ArrayXf& first) const {
        require_decodable(trains, first);
        series signal(channels(), trains.cols());
        Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(channels());
        float* const net = counts.data();
        const float* const start = first.data();
        const float* const size = thresholds.data();
        for (index t = 0; t < trains.cols(); ++t) {
            const std::int8_t* const fired = &trains(0, t);
            float* const x = &signal(0, t);
            vectorised(channels(), [&](index c) {
                net[c] += static_cast<float>(fired[c]);
                x[c] = start[c] + net[c] * size[c];
            });
        }
        return signal;
    }

    void require_decodable(const spike_trains& trains, const Eigen::ArrayXf& first) const {
        require(trains.rows() == channels() && first.size() == channels(), "decoding needs ",
                channels(), " channels, but has ", trains.rows(), " spike trains and ",
                first.size(), " first values");
        require_finite("the first values", first);
    }
};

/// Gives a coder the thresholds that its settings ask for.
template <class Settings, invertible Coder>
Coder with_thresholds(Coder fitted, const Settings& settings, const series_refs& training) {
    if (settings.threshold > 0)
        fitted.thresholds.setConstant(channels_of(training), settings.threshold);
    else
        fitted.thresholds = adaptive_thresholds(training, settings.spread);
    if (settings.minimise_error) minimise_reconstruction_error(fitted, training);
    return fitted;
}

template <class Settings>
void validate_thresholds(const Settings& settings) {
    require_at_least(text(Settings::reflected_name, ".threshold"), settings.threshold, 0);
    require_at_least(text(Settings::reflected_name, ".spread"), settings.spread, 0);
}

}  // namespace detail

}  // namespace spikecube::encoder
