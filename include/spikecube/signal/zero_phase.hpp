#pragma once

#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/section.hpp>

namespace spikecube::signal {

namespace detail {

/// Filters the rows from `first` up to `end`, `Width` at a time, each extended by `pad` steps at
/// both ends.
template <int Width>
void filter_rows(const list<section>& sections, index pad, series& x, index first, index end) {
    if (first == end) return;
    cascade<Width> filter(sections);
    list<lanes<Width>> padded(x.cols() + 2 * pad);
    const index last = pad + x.cols() - 1;
    for (; first < end; first += Width) {
        const index left = end - first;
        for (index t = 0; t < x.cols(); ++t)
            padded[pad + t] = lanes<Width>::load(&x(first, t), left);
        for (index k = 1; k <= pad; ++k) {
            padded[pad - k] = 2 * padded[pad] - padded[pad + k];
            padded[last + k] = 2 * padded[last] - padded[last - k];
        }
        filter.settle(padded.front());
        for (lanes<Width>& step : padded) step = filter.step(step);
        filter.settle(padded.back());
        for (index t = last + pad; t >= pad; --t) padded[t] = filter.step(padded[t]);
        for (index t = 0; t < x.cols(); ++t) padded[pad + t].store(&x(first, t), left);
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
    filter_rows<lane_count>(sections, pad, x, 0, together);
    filter_rows<1>(sections, pad, x, together, x.rows());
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
