#pragma once

#include <algorithm>
#include <ranges>
#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/section.hpp>

namespace spikecube::signal {

namespace detail {

/// Filters `Width` channels at a time, each extended by `pad` steps at both ends.
template <int Width>
void filter_rows(const list<section>& sections, index pad, Eigen::Block<series> x) {
    if (x.rows() == 0) return;
    cascade<Width> filter(sections);
    const auto pass = [&](auto&& steps) {
        filter.settle(*steps.begin());
        for (lanes<Width>& step : steps) filter.step(step);
    };
    list<lanes<Width>> padded(x.cols() + 2 * pad);
    const index last = pad + x.cols() - 1;
    for (index first = 0; first < x.rows(); first += Width) {
        const index left = x.rows() - first;
        for (index t = 0; t < x.cols(); ++t) padded[pad + t] = load<Width>(&x(first, t), left);
        for (index k = 1; k <= pad; ++k) {
            padded[pad - k] = 2 * padded[pad] - padded[pad + k];
            padded[last + k] = 2 * padded[last] - padded[last - k];
        }
        pass(padded);
        pass(std::views::reverse(padded));
        for (index t = 0; t < x.cols(); ++t) store(padded[pad + t], &x(first, t), left);
    }
}

/// The values must be finite.
void filter_both_ways(const filter_design auto& design, series& x, double rate_hz) {
    const list<section> sections = design.sections(rate_hz);
    index pad = 3;
    for (const section& each : sections) pad += each.a2 == 0 && each.b2 == 0 ? 3 : 6;
    require(x.cols() > pad, "the signal has ", x.cols(), " steps, but this filter needs more than ",
            pad);

    const simd::flush_denormals guard;
    const index together = grouped(x.rows());
    filter_rows<lane_count>(sections, pad, x.topRows(together));
    filter_rows<1>(sections, pad, x.bottomRows(x.rows() - together));
}

}  // namespace detail

/// Filters forwards and then backwards, which squares the gain and delays nothing. As in SciPy's
/// `sosfiltfilt`, each end is first extended by its reflection through the end point.
[[nodiscard]] series zero_phase(const filter_design auto& design, series x, double rate_hz) {
    validate_signal(x, x.rows(), "the signal");
    detail::filter_both_ways(design, x, rate_hz);
    return x;
}

[[nodiscard]] recording zero_phase(const filter_design auto& design, recording whole) {
    detail::validate_recording(whole);
    detail::filter_both_ways(design, whole.signal, whole.rate_hz);
    return whole;
}

}  // namespace spikecube::signal
