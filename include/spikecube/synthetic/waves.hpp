#pragma once

#include <numbers>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>

namespace spikecube::synthetic::detail {

/// The time of each step, in seconds.
[[nodiscard]] inline Eigen::ArrayXf clock_of(index steps, float rate_hz) {
    return tabulate<Eigen::ArrayXf>(steps,
                                    [&](index t) { return static_cast<float>(t) / rate_hz; });
}

/// A sine wave that starts `turns` into its cycle.
[[nodiscard]] inline Eigen::ArrayXf rhythm(const Eigen::ArrayXf& seconds, float hz, float turns) {
    Eigen::ArrayXf wave(seconds.size());
    const float* const time = seconds.data();
    float* const x = wave.data();
    vectorised(wave.size(),
               [=](index t) { x[t] = (time[t] * hz + turns) * 2 * std::numbers::pi_v<float>; });
    wave = wave.sin();
    return wave;
}

/// e to the power of `exponent(i)`, for each i below `count`.
[[nodiscard]] Eigen::ArrayXf exponentials(index count, const auto& exponent) {
    Eigen::ArrayXf powers(count);
    float* const x = powers.data();
    vectorised(count, [&](index i) { x[i] = exponent(i); });
    powers = powers.exp();
    return powers;
}

/// How much of a source reaches each place: a Gaussian of the distance, with a peak of 1.
[[nodiscard]] inline Eigen::ArrayXf nearness(const points& places, const point& source,
                                             float reach_mm) {
    return exponentials(places.cols(), [&](index k) {
        return -squared_distance(places.col(k), source) / (2 * reach_mm * reach_mm);
    });
}

}  // namespace spikecube::synthetic::detail
