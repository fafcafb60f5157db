#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/transposed.hpp>
#include <spikecube/signal/bad_channels.hpp>
#include <spikecube/signal/butterworth.hpp>
#include <spikecube/signal/haemoglobin.hpp>
#include <spikecube/signal/per_channel.hpp>
#include <spikecube/signal/zero_phase.hpp>
#include <string>

namespace spikecube::signal {

/// What an fNIRS pair needs at every wavelength. A limit of 0 is not applied.
struct light_quality {
    double min_snr = 2;          ///< the intensity's mean over its standard deviation
    double min_coupling = 0.5;   ///< of `scalp_coupling`; not applied at 3 Hz or less
    double min_distance_mm = 0;  ///< shorter pairs see only the scalp

    void validate() const {
        require_at_least("light_quality.min_snr", min_snr, 0);
        require_within("light_quality.min_coupling", min_coupling, 0, 1);
        require_at_least("light_quality.min_distance_mm", min_distance_mm, 0);
    }
};

/// Whether a recording holds raw intensities of placed pairs, which can become haemoglobin.
[[nodiscard]] inline bool is_light(const recording& whole) {
    return !whole.distances_mm.empty() && std::ranges::count(whole.units, "OD") == 0 &&
           std::ranges::all_of(whole.channels, [](const channel& each) {
               return detail::wavelength_in(each.name) > 0;
           });
}

/// The band of the heartbeat.
inline constexpr band_pass cardiac_band{.low_hz = 0.7, .high_hz = 1.5, .order = 2};

/// Per channel, the scalp coupling index (Pollonini et al., 2014): the least correlation between
/// its pair's optical densities in the band of the heartbeat.
[[nodiscard]] inline list<double> scalp_coupling(const recording& density) {
    series pulse = zero_phase(cardiac_band, density).signal;
    const list<double> mean = detail::channel_means(pulse, 0, pulse.cols());
    pulse = transposed(pulse);
    const auto covariance = [&](index a, index b) {
        return vectorised_sum(pulse.rows(), [&, x = &pulse(0, a), y = &pulse(0, b)](index t) {
            return (static_cast<double>(x[t]) - mean[a]) * (static_cast<double>(y[t]) - mean[b]);
        });
    };
    const auto correlation = [&](index a, index b) {
        const double scale = std::sqrt(covariance(a, a) * covariance(b, b));
        return scale > 0 ? covariance(a, b) / scale : 0;
    };
    list<double> coupling(pulse.cols());
    for (const auto& [name, rows, nm] : detail::optode_pairs(density)) {
        double least = 1;
        for (index a = 0; a < rows.count(); ++a)
            for (index b = 0; b < a; ++b) least = std::min(least, correlation(rows[a], rows[b]));
        for (const index row : rows) coupling[row] = least;
    }
    return coupling;
}

namespace detail {

/// Per channel: why it is too poor, or "".
[[nodiscard]] inline list<std::string> light_faults(const light_quality& limits,
                                                    const recording& light) {
    list<std::string> faults = faults_of(light);
    const series& x = light.signal;
    const list<double> dark_share = channel_means(
        x, 0, x.cols(), [](double value, index /*c*/) { return value <= 0 ? 1.0 : 0.0; });
    const list<double> mean = channel_means(x, 0, x.cols());
    const list<double> variance = channel_means(
        x, 0, x.cols(), [&](double value, index c) { return squared(value - mean[c]); });
    for (index c = 0; c < x.rows(); ++c) {
        if (!faults[c].empty()) continue;
        const double snr = mean[c] / std::sqrt(variance[c]);
        if (dark_share[c] > 0)
            faults[c] = text("is not positive at ",
                             sum_over(x.cols(), [&](index t) { return x(c, t) <= 0; }), " of ",
                             x.cols(), " steps");
        else if (limits.min_distance_mm > 0 && !(light.distances_mm[c] >= limits.min_distance_mm))
            faults[c] = text("spans only ", std::round(light.distances_mm[c]), " mm");
        else if (snr < limits.min_snr)
            faults[c] = text("has an SNR of ", std::floor(100 * snr) / 100);
    }
    return faults;
}

}  // namespace detail

/// Drops each pair of raw intensities that has a channel which is not finite, not positive, flat or
/// below a limit.
[[nodiscard]] inline screened drop_bad_pairs(const light_quality& limits, const recording& light) {
    limits.validate();
    require(limits.min_distance_mm == 0 || !light.distances_mm.empty(),
            "light_quality.min_distance_mm needs the recording's distances, but it has none");
    list<std::string> faults = detail::light_faults(limits, light);

    list<index> usable;
    for (const auto& [name, rows, nm] : detail::optode_pairs(light)) {
        const auto is_bad = [&](index row) { return !faults[row].empty(); };
        const auto bad = std::ranges::find_if(rows, is_bad);
        for (const index row : rows)
            if (bad == rows.end())
                usable.push_back(row);
            else if (!is_bad(row))
                faults[row] = "is paired with " + light.channels[*bad].name;
    }
    if (!usable.empty() && limits.min_coupling > 0 && light.rate_hz > 2 * cardiac_band.high_hz) {
        const list<double> coupling = scalp_coupling(optical_density(keep_rows(light, usable)));
        for (index k = 0; k < usable.count(); ++k)
            if (coupling[k] < limits.min_coupling)
                faults[usable[k]] =
                    text("has a scalp coupling of ", std::floor(100 * coupling[k]) / 100);
    }
    return detail::without_faulty(light, faults);
}

}  // namespace spikecube::signal
