#pragma once

#include <cmath>
#include <numbers>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/signal/haemodynamic_response.hpp>
#include <spikecube/signal/kalman.hpp>
#include <spikecube/signal/resample.hpp>
#include <spikecube/synthetic/waves.hpp>

namespace spikecube::synthetic {

/// Signals, and the network that couples them.
struct coupled_signals {
    dataset data;           ///< one trial
    Eigen::MatrixXd truth;  ///< (source, target): each link's coefficient
};

/// Couples signals by eq. 7 of Kiani et al. In each whole block of five, 1 drives 2, 3 and 4, and 4
/// and 5 drive each other. Any further channels stay as they are.
[[nodiscard]] inline coupled_signals couple(series x) {
    struct term {
        index source, target, lag;
        float weight;
    };
    constexpr float root2 = std::numbers::sqrt2_v<float>;
    constexpr auto terms = std::to_array<term>({{0, 0, 1, 0.95F * root2},
                                                {0, 0, 2, -0.9025F},
                                                {0, 1, 2, 0.5F},
                                                {0, 2, 3, -0.4F},
                                                {0, 3, 2, -0.5F},
                                                {3, 3, 1, root2 / 4},
                                                {4, 3, 1, root2 / 4},
                                                {3, 4, 1, -root2 / 4},
                                                {4, 4, 1, root2 / 4}});
    validate_signal(x, x.rows(), "the signal");
    coupled_signals made{{}, Eigen::MatrixXd::Zero(x.rows(), x.rows())};
    for (index block = 0; block + 5 <= x.rows(); block += 5)
        for (index t = 0; t < x.cols(); ++t)
            for (const auto& [source, target, lag, weight] : terms) {
                if (t >= lag) x(block + target, t) += weight * x(block + source, t - lag);
                if (source != target) made.truth(block + source, block + target) = weight;
            }
    for (index c = 0; c < x.rows(); ++c) made.data.channels.push_back({text('X', c + 1)});
    made.data.samples.push_back(std::move(x));
    return made;
}

/// Eq. 7 driven by white noise.
struct coupled_noise {
    index channels = 16;
    index steps = 400;
    seed_type seed = 1;
};

[[nodiscard]] inline coupled_signals generate(const coupled_noise& settings) {
    require_within("coupled_noise.channels", static_cast<double>(settings.channels), 1, 1e4);
    require_within("coupled_noise.steps", static_cast<double>(settings.steps), 1, 1e7);
    require_signal_size("the noise", 1, settings.channels, settings.steps);
    constexpr index warm_up = 100;
    coupled_signals made =
        couple(generator(settings.seed).normal(settings.channels, warm_up + settings.steps));
    made.data.samples[0] = series(made.data.samples[0].rightCols(settings.steps));
    return made;
}

/// The synthetic fNIRS of Kiani et al. (eq. 6): k u + 0.01 phi + eta + r. u is the haemodynamic
/// response to two stimuli, with a peak of 1, and k is 1, 0.5 and 0 from channel to channel. phi is
/// the sum of the heartbeat, breathing and three slower rhythms, eta is white noise, and r holds
/// motion artefacts.
struct fnirs {
    index channels = 16;
    double seconds = 500;
    double rate_hz = 7.8125;
    float noise = 0.1F;  ///< the standard deviation of eta
    int artefacts = 6;   ///< per channel, each a spike of up to twice the response
    index downsampling = 10;
    seed_type seed = 1;

    void validate() const {
        require_within("fnirs.channels", static_cast<double>(channels), 1, 1e4);
        require_within("fnirs.seconds", seconds, 100, 1e5);
        require_within("fnirs.rate_hz", rate_hz, 3, 100);
        require_signal_size("the fNIRS", 1, channels, static_cast<index>(seconds * rate_hz));
        require_at_least("fnirs.noise", noise, 0);
        require_within("fnirs.artefacts", artefacts, 0, 1e6);
    }
};

/// Eq. 6 alone: uncoupled and unfiltered.
[[nodiscard]] inline series raw_signals(const fnirs& settings) {
    settings.validate();
    const auto steps = static_cast<index>(settings.seconds * settings.rate_hz);
    const Eigen::ArrayXf time = detail::clock_of(steps, static_cast<float>(settings.rate_hz));
    const auto shape = signal::haemodynamic_response(settings.rate_hz);
    const auto peak = static_cast<float>(shape.maxCoeff());
    Eigen::ArrayXf response = Eigen::ArrayXf::Zero(steps);
    for (const index onset : {steps / 5, steps * 3 / 5})
        for (index t = 0; t < shape.size(); ++t)
            response[onset + t] += static_cast<float>(shape[t]) / peak;

    generator random(settings.seed);
    series x = settings.noise * random.normal(settings.channels, steps);
    for (index c = 0; c < x.rows(); ++c) {
        Eigen::ArrayXf own = (1 - static_cast<float>(c % 3) / 2) * response;
        for (const auto& [hz, size] :
             {std::pair{1.1F, 8.0F}, {0.25F, 4.0F}, {0.1F, 8.0F}, {0.01F, 8.0F}, {0.002F, 8.0F}}) {
            const float own_hz = hz * random.uniform(0.8F, 1.2F);
            own += 0.01F * size * detail::rhythm(time, own_hz, random.uniform());
        }
        for (int k = 0; k < settings.artefacts; ++k) {
            const float at = time[random.below(steps)];
            const auto decay = [at, seconds = time.data()](index t) {
                return simd::max(-8 * std::abs(seconds[t] - at), -30.0F);
            };
            own += random.uniform(-2, 2) * detail::exponentials(steps, decay);
        }
        for (index t = 0; t < steps; ++t) x(c, t) += own[t];
    }
    return x;
}

/// The data of Experiment 1: eq. 6, filtered, downsampled, and coupled by eq. 7.
[[nodiscard]] inline coupled_signals generate(const fnirs& settings) {
    return couple(signal::downsample(signal::filter(signal::kalman{}, raw_signals(settings)),
                                     settings.downsampling));
}

}  // namespace spikecube::synthetic
