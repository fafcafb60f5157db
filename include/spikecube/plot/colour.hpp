#pragma once

#include <array>
#include <numbers>
#include <spikecube/plot/numbers.hpp>
#include <string>

namespace spikecube::plot::detail {

/// As CSS writes it.
using colour = std::string;

inline constexpr const char* ink = "#222222";
inline constexpr const char* grey = "#888888";
inline constexpr const char* pale = "#e2e2e2";
inline constexpr const char* white = "#ffffff";
inline constexpr const char* blue = "#2166ac";
inline constexpr const char* red = "#c9303a";

inline const char* colour_of_sign(double value) { return value < 0 ? red : blue; }

/// Red, green and blue, from 0 to 255.
using primaries = std::array<double, 3>;

inline colour rgb(const primaries& parts) {
    const auto byte = [&](std::size_t i) { return std::lround(std::clamp(parts[i], 0.0, 255.0)); };
    return text('#', std::hex, std::setfill('0'), std::setw(6),
                byte(0) * 65536 + byte(1) * 256 + byte(2));
}

/// The colour at a share of the way from one to another.
inline colour blend(const primaries& from, const primaries& to, double share) {
    const auto part = [&](std::size_t i) { return from[i] + (to[i] - from[i]) * share; };
    return rgb({part(0), part(1), part(2)});
}

/// The colour of one of `count` categories, or pale for -1. Up to seven have Okabe and Ito's
/// colours, which colour-blind readers can tell apart. More differ in hue and lightness.
inline colour category(index number, index count) {
    constexpr std::array safe{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                              "#56b4e9", "#d55e00", "#444444"};
    if (number < 0) return pale;
    if (count <= std::ssize(safe)) return safe.at(static_cast<std::size_t>(number));
    const double hue = 4 + real(number) * 2 * std::numbers::pi / std::numbers::phi;
    const auto part = [&](double of_cosine, double of_sine) {
        return 125 + 30 * real(number % 3) + std::cos(hue) * of_cosine + std::sin(hue) * of_sine;
    };
    return rgb({part(85, 28), part(-38, 5), part(-5, -90)});
}

/// From red at -1 through white to blue at 1, in 65 shades.
inline colour shade(double share) {
    if (std::isnan(share)) return grey;
    const double depth = std::round(std::min(std::abs(share), 1.0) * 32) / 16;
    const auto middle = share < 0 ? primaries{238, 140, 110} : primaries{107, 174, 214};
    const auto end = share < 0 ? primaries{150, 15, 35} : primaries{8, 58, 125};
    return depth < 1 ? blend({255, 255, 255}, middle, depth) : blend(middle, end, depth - 1);
}

}  // namespace spikecube::plot::detail
