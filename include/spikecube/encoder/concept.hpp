#pragma once

#include <concepts>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::encoder {

/// One step of a signal: a value per channel.
using frame = Eigen::Map<const Eigen::ArrayXf>;

/// One step of spike trains: (channel, line).
using spikes = Eigen::Map<Eigen::Array<std::int8_t, Eigen::Dynamic, Eigen::Dynamic>>;

/// A fitted encoder. It is copied for each signal, and then given the steps in order from 0:
///
///     index lines() const;                                 // per channel
///     void step(index t, const frame& values, spikes out); // `out` arrives as zeros
template <class Coder>
concept coder = std::copyable<Coder> && requires(Coder fitted, frame values, spikes out) {
    { std::as_const(fitted).lines() } -> std::convertible_to<index>;
    fitted.step(index{}, values, out);
};

/// An encoder: `fit` learns from training samples alone, and returns a `coder`.
template <class Encoder>
concept policy = requires(const Encoder settings, const series_refs training) {
    { settings.fit(training) } -> coder;
};

/// How a coder's lines divide into time scales: its own `bands()`, if it has them. Otherwise all
/// its lines are offered twice, as slow evidence and as fast.
template <coder Coder>
[[nodiscard]] list<band> bands_of(const Coder& fitted) {
    const index lines = std::max<index>(fitted.lines(), 0);
    list<band> bands{{indices(lines), 16, true}, {indices(lines), 4, false}};
    if constexpr (requires { fitted.bands(); }) bands = fitted.bands();
    validate_bands(bands, fitted.lines());
    return bands;
}

/// A coder that can also rebuild a signal from its spikes and its first step.
template <class Coder>
concept invertible =
    coder<Coder> && requires(const Coder fitted, spike_trains trains, Eigen::ArrayXf first) {
        { fitted.decode(trains, first) } -> std::same_as<series>;
    };

}  // namespace spikecube::encoder
