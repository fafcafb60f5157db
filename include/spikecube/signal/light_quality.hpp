#pragma once

#include <algorithm>
#include <spikecube/core/transposed.hpp>
#include <spikecube/signal/bad_channels.hpp>
#include <spikecube/signal/butterworth.hpp>
#include <spikecube/signal/haemoglobin.hpp>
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
    const series pulse = transposed(zero_phase(cardiac_band, density).signal);
    const auto direction = [&](index row) -> Eigen::VectorXd {
        const Eigen::ArrayXd x = pulse.col(row).cast<double>();
        return (x - x.mean()).matrix().normalized();
    };
    list<double> coupling(pulse.cols());
    for (const auto& [name, rows, nm] : detail::optode_pairs(density)) {
        double least = 1;
        for (index a = 0; a < rows.count(); ++a)
            for (index b = 0; b < a; ++b)
                least = std::min(least, direction(rows[a]).dot(direction(rows[b])));
        for (const index row : rows) coupling[row] = least;
    }
    return coupling;
}

namespace detail {

/// Why a finite channel, with the values `x`, is too poor, or "".
[[nodiscard]] inline std::string light_fault(const light_quality& limits, const recording& light,
                                             index c, const Eigen::ArrayXd& x) {
    if (x.minCoeff() <= 0)
        return text("is not positive at ", (x <= 0).count(), " of ", x.size(), " steps");
    if (limits.min_distance_mm > 0 && !(light.distances_mm[c] >= limits.min_distance_mm))
        return text("spans only ", std::round(light.distances_mm[c]), " mm");
    const double snr = x.mean() / std::sqrt((x - x.mean()).square().mean());
    return snr < limits.min_snr ? text("has an SNR of ", std::floor(100 * snr) / 100) : "";
}

}  // namespace detail

/// Drops each pair of raw intensities that has a channel which is not finite, not positive, flat or
/// below a limit.
[[nodiscard]] inline screened drop_bad_pairs(const light_quality& limits, const recording& light) {
    limits.validate();
    require(limits.min_distance_mm == 0 || !light.distances_mm.empty(),
            "light_quality.min_distance_mm needs the recording's distances, but it has none");
    list<std::string> faults = detail::faults_of(light);
    series by_channel = transposed(light.signal);
    for (index c = 0; c < faults.count(); ++c)
        if (faults[c].empty())
            faults[c] = detail::light_fault(limits, light, c, by_channel.col(c).cast<double>());
    by_channel = {};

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
