#pragma once

#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/per_channel.hpp>

namespace spikecube::signal {

/// Each channel less its least-squares line.
[[nodiscard]] inline series detrend(series x) {
    validate_signal(x, x.rows(), "the signal");
    const auto steps = static_cast<double>(x.cols());
    const auto from_middle = [&](index t) { return static_cast<double>(t) - (steps - 1) / 2; };
    list<double> mean(x.rows());
    list<double> slope(x.rows());
    for (index t = 0; t < x.cols(); ++t) {
        const float* const step = &x(0, t);
        vectorised(x.rows(), [&, time = from_middle(t)](index c) {
            mean[c] += static_cast<double>(step[c]);
            slope[c] += time * static_cast<double>(step[c]);
        });
    }
    for (index c = 0; c < x.rows(); ++c) {
        mean[c] /= steps;
        if (x.cols() > 1) slope[c] /= steps * (steps * steps - 1) / 12;
    }
    for (index t = 0; t < x.cols(); ++t)
        detail::change_step(x, t, [&, time = from_middle(t)](double value, index c) {
            return value - mean[c] - time * slope[c];
        });
    return x;
}

[[nodiscard]] inline recording detrend(recording whole) {
    detail::validate_recording(whole);
    whole.signal = detrend(std::move(whole.signal));
    return whole;
}

}  // namespace spikecube::signal
