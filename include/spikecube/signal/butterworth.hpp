#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <spikecube/core/reflection.hpp>
#include <spikecube/signal/section.hpp>

namespace spikecube::signal {

namespace detail {

/// The analogue frequency that the bilinear transform, s = (z - 1) / (z + 1), takes to `hz`.
[[nodiscard]] inline double prewarp(std::string_view name, double hz, double rate_hz) {
    require_below_nyquist(name, hz, rate_hz);
    return std::tan(std::numbers::pi * hz / rate_hz);
}

/// The bilinear transform of (n2 s^2 + n1 s + n0) / (s^2 + d1 s + d0).
[[nodiscard]] inline section second_order(double n2, double n1, double n0, double d1, double d0) {
    const double a0 = 1 + d1 + d0;
    return {(n2 + n1 + n0) / a0, 2 * (n0 - n2) / a0, (n2 - n1 + n0) / a0, 2 * (d0 - 1) / a0,
            (1 - d1 + d0) / a0};
}

/// The bilinear transform of (n1 s + n0) / (s + d0).
[[nodiscard]] inline section first_order(double n1, double n0, double d0) {
    return {.b0 = (n0 + n1) / (1 + d0), .b1 = (n0 - n1) / (1 + d0), .a1 = (d0 - 1) / (1 + d0)};
}

/// One pole of each conjugate pair of the Butterworth prototype. An odd order also has one at -1.
[[nodiscard]] inline list<std::complex<double>> butterworth_poles(int order) {
    list<std::complex<double>> poles;
    for (int k = 0; k < order / 2; ++k)
        poles.push_back(std::polar(1.0, std::numbers::pi * (0.5 + (k + 0.5) / order)));
    return poles;
}

/// A Butterworth filter with one cut-off, at the analogue frequency `w`.
[[nodiscard]] inline list<section> one_edge(double w, int order, bool keeps_fast) {
    const double fast = keeps_fast ? 1 : 0;
    const double slow = keeps_fast ? 0 : w;
    list<section> all;
    for (const auto pole : butterworth_poles(order))
        all.push_back(second_order(fast, 0, slow * slow, -2 * pole.real() * w, w * w));
    if (order % 2 == 1) all.push_back(first_order(fast, slow, w));
    return all;
}

}  // namespace detail

/// A Butterworth filter that keeps what is slower than its cut-off.
struct low_pass {
    double hz = 40;  ///< where one pass halves the power
    int order = 4;

    SPIKECUBE_REFLECT(low_pass, hz, order)

    void validate() const {
        require_positive("low_pass.hz", hz);
        require_within("low_pass.order", order, 1, 16);
    }

    [[nodiscard]] list<section> sections(double rate_hz) const {
        validate();
        return detail::one_edge(detail::prewarp("low_pass.hz", hz, rate_hz), order, false);
    }
};

/// A Butterworth filter that keeps what is faster than its cut-off.
struct high_pass {
    double hz = 1;  ///< where one pass halves the power
    int order = 4;

    SPIKECUBE_REFLECT(high_pass, hz, order)

    void validate() const {
        require_positive("high_pass.hz", hz);
        require_within("high_pass.order", order, 1, 16);
    }

    [[nodiscard]] list<section> sections(double rate_hz) const {
        validate();
        return detail::one_edge(detail::prewarp("high_pass.hz", hz, rate_hz), order, true);
    }
};

/// A Butterworth filter that keeps what lies between two cut-offs.
struct band_pass {
    double low_hz = 1;
    double high_hz = 40;
    int order = 4;  ///< of each edge, as in SciPy

    SPIKECUBE_REFLECT(band_pass, low_hz, high_hz, order)

    void validate() const {
        require_positive("band_pass.low_hz", low_hz);
        require(high_hz > low_hz, "band_pass.high_hz must be above low_hz, ", low_hz, ", but is ",
                high_hz);
        require_within("band_pass.order", order, 1, 16);
    }

    [[nodiscard]] list<section> sections(double rate_hz) const {
        validate();
        const double high = detail::prewarp("band_pass.high_hz", high_hz, rate_hz);
        const double low = detail::prewarp("band_pass.low_hz", low_hz, rate_hz);
        const double width = high - low;
        list<section> all;
        for (const auto pole : detail::butterworth_poles(order)) {
            // Each pole becomes the two roots of s^2 - pole width s + low high.
            const auto middle = pole * width / 2.0;
            const auto offset = std::sqrt(middle * middle - low * high);
            for (const auto root : {middle + offset, middle - offset})
                all.push_back(detail::second_order(0, width, 0, -2 * root.real(), std::norm(root)));
        }
        if (order % 2 == 1) all.push_back(detail::second_order(0, width, 0, width, low * high));
        return all;
    }
};

}  // namespace spikecube::signal
