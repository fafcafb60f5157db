#pragma once

#include <algorithm>
#include <spikecube/signal/lanes.hpp>

#include <cmath>
#include <numbers>
#include <numeric>
#include <spikecube/core/formulas.hpp>
#include <spikecube/signal/channels.hpp>

namespace spikecube::signal {

namespace detail {

/// The largest term of a ratio of rates.
inline constexpr index largest_factor = 100'000;

/// The Kaiser window of beta 5, unscaled, at `u` in [-1, 1]: the power series of a Bessel function.
[[nodiscard]] inline double kaiser(double u) {
    double sum = 1;
    double term = 1;
    for (int k = 1; k <= 20; ++k) {
        term *= 6.25 * (1 - u * u) / (k * k);
        sum += term;
    }
    return sum;
}

/// The Hamming window at `u` in [-1, 1].
[[nodiscard]] inline double hamming(double u) {
    return 0.54 + 0.46 * std::cos(std::numbers::pi * u);
}

/// The most channels that are made together.
inline constexpr int widest = 32;

/// The taps that make one step of the result: every `stride`-th from `first`, against the steps
/// from `latest` backwards.
struct tap_run {
    index first;
    index stride;
    index latest;
};

/// Makes that step for `Width` channels from `channel`, whose sums stay in registers.
template <int Width>
void convolve(const series& x, const Eigen::ArrayXd& taps, tap_run run, index channel, float* out) {
    const double* const tap = taps.data();
    lanes<Width> sum;
    for (index k = run.first, source = run.latest; k < taps.size(); k += run.stride, --source) {
        const float* const step = span_of(x, std::clamp<index>(source, 0, x.cols() - 1)).data();
        sum = sum + tap[k] * lanes<Width>::load(step + channel, Width);
    }
    sum.store(out + channel, Width);
}

/// Makes every step of `y`. The signal starts `margin` steps into `x`.
inline void convolve_all(const series& x, const Eigen::ArrayXd& taps, index up, index down,
                         index margin, series& y) {
    for (index t = 0; t < y.cols(); ++t) {
        const index reach = t * down + taps.size() / 2;
        const tap_run run{reach % up, up, reach / up + margin};
        float* const out = span_of(y, t).data();
        index c = 0;
        for (; c + widest <= x.rows(); c += widest) convolve<widest>(x, taps, run, c, out);
        for (; c + widest / 2 <= x.rows(); c += widest / 2)
            convolve<widest / 2>(x, taps, run, c, out);
        // The last block may overlap the one before.
        for (; c < x.rows() && x.rows() >= lane_count; c += lane_count)
            convolve<lane_count>(x, taps, run, std::min(c, x.rows() - lane_count), out);
        for (; c < x.rows(); ++c) convolve<1>(x, taps, run, c, out);
    }
}

/// The same for channels too few to fill a block: stretches of each stand in for channels.
inline void convolve_stretches(const series& x, const Eigen::ArrayXd& taps, index up, index down,
                               series& y) {
    const index periods = std::min(x.cols() / (down * widest), 1000 / down) + 1;
    const index margin = taps.size() / 2 / up + 1;
    series stretches(widest, periods * down + 2 * margin);
    series made(widest, periods * up);
    for (index c = 0; c < x.rows(); ++c)
        for (index first = 0; first * up < y.cols(); first += widest * periods) {
            for (index s = 0; s < widest; ++s)
                for (index t = 0, from = (first + s * periods) * down - margin;
                     t < stretches.cols(); ++t)
                    stretches(s, t) = x(c, std::clamp<index>(from + t, 0, x.cols() - 1));
            convolve_all(stretches, taps, up, down, margin, made);
            for (index s = 0, to = first * up; s < widest; ++s)
                for (index t = 0; t < made.cols() && to < y.cols(); ++t) y(c, to++) = made(s, t);
        }
}

/// Resamples through a windowed sinc with ten zeros on each side. Beyond its ends the signal keeps
/// its end values.
[[nodiscard]] inline series polyphase(const series& x, index up, index down,
                                      double (*window)(double)) {
    if (up == down) return x;
    const index half = 10 * std::max(up, down);
    Eigen::ArrayXd taps = tabulate(2 * half + 1, [&](index k) {
        const double u = static_cast<double>(k - half) / static_cast<double>(half);
        const double angle = 10 * std::numbers::pi * u;
        return (k == half ? 1 : std::sin(angle) / angle) * window(u);
    });
    taps *= static_cast<double>(up) / taps.sum();

    const index steps = (x.cols() * up + down - 1) / down;
    require_signal_size("the resampled signal", 1, x.rows(), steps);
    series y(x.rows(), steps);
    if (x.rows() < lane_count && x.cols() >= down * widest * 8)
        convolve_stretches(x, taps, up, down, y);
    else
        convolve_all(x, taps, up, down, 0, y);
    return y;
}

}  // namespace detail

/// The signal at `up / down` times its rate, without aliasing or delay: SciPy's `resample_poly`
/// with `padtype="edge"`.
[[nodiscard]] inline series resample(const series& x, index up, index down) {
    validate_signal(x, x.rows(), "the signal");
    require_within("the upsampling factor", static_cast<double>(up), 1, detail::largest_factor);
    require_within("the downsampling factor", static_cast<double>(down), 1, detail::largest_factor);
    const index common = std::gcd(up, down);
    return detail::polyphase(x, up / common, down / common, detail::kaiser);
}

/// The recording at another rate. Events keep their times.
[[nodiscard]] inline recording resample(recording whole, double rate_hz) {
    detail::validate_recording(whole);
    require_positive("the sampling rate", whole.rate_hz);
    require_positive("the new sampling rate", rate_hz);
    for (index down = 1; down <= detail::largest_factor; ++down) {
        const double up = rate_hz / whole.rate_hz * static_cast<double>(down);
        if (up > detail::largest_factor || std::abs(up - std::round(up)) >= 1e-12 * up) continue;
        whole.signal = resample(whole.signal, std::lround(up), down);
        whole.rate_hz = rate_hz;
        return whole;
    }
    fail("cannot resample from ", whole.rate_hz, " Hz to ", rate_hz,
         " Hz: their ratio is not one of whole numbers up to ", detail::largest_factor);
}

/// Every `factor`-th step from the first, after a Hamming-windowed low-pass filter: SciPy's
/// `decimate` with `ftype="fir"`, except at the ends.
[[nodiscard]] inline series downsample(const series& dense, index factor) {
    validate_signal(dense, dense.rows(), "the signal");
    require_within("the downsampling factor", static_cast<double>(factor), 1,
                   static_cast<double>(dense.cols()));
    return detail::polyphase(dense, 1, factor, detail::hamming);
}

}  // namespace spikecube::signal
