#pragma once

#include <cmath>
#include <spikecube/signal/extinction.hpp>
#include <spikecube/signal/optode_pairs.hpp>
#include <spikecube/signal/per_channel.hpp>
#include <string>

namespace spikecube::signal {

/// Light intensities as changes in optical density, -ln(intensity / its mean), in the unit "OD".
[[nodiscard]] inline recording optical_density(recording light) {
    detail::validate_recording(light);
    series& x = light.signal;
    if (x.minCoeff() <= 0)
        for (index t = 0; t < x.cols(); ++t)
            if (index c = 0; x.col(t).minCoeff(&c) <= 0)
                fail(detail::channel_title(light, c), ", step ", t + 1, " is ", x(c, t),
                     ", but an intensity must be above 0: drop the channel if it is bad");
    const list<double> mean = detail::channel_means(x, 0, x.cols());
    Eigen::ArrayXd ratios(x.rows());
    for (index t = 0; t < x.cols(); ++t) {
        const float* const step = &x(0, t);
        vectorised(x.rows(), [&, ratio = ratios.data()](index c) {
            ratio[c] = mean[c] / static_cast<double>(step[c]);
        });
        ratios =
            ratios.log();  // Eigen's logarithm is vectorised, and the standard library's is not
        detail::change_step(
            x, t, [density = ratios.data()](double /*intensity*/, index c) { return density[c]; });
    }
    light.units = list<std::string>(x.rows(), "OD");
    return light;
}

/// The modified Beer-Lambert law (Delpy et al., 1988): at each wavelength, the change in optical
/// density is ln 10 (e_HbO HbO + e_HbR HbR) distance pathlength_factor.
struct beer_lambert {
    /// From source to detector: one for all pairs, one for each, or none for the recording's own.
    list<double> distances_mm{};
    double pathlength_factor = 6;

    void validate() const {
        for (const double mm : distances_mm) require_positive("beer_lambert.distances_mm", mm);
        require_positive("beer_lambert.pathlength_factor", pathlength_factor);
    }
};

namespace detail {

/// The pseudo-inverse of the extinction coefficients: (HbO or HbR, wavelength).
[[nodiscard]] inline Eigen::MatrixXd unmixing(const list<double>& wavelengths_nm) {
    const index count = wavelengths_nm.count();
    const Eigen::MatrixXd e = tabulate(
        2, count, [&](index kind, index k) { return extinction(wavelengths_nm[k])[kind]; });
    const auto gram = [&](index a, index b) {
        return sum_over(count, [&](index k) { return e(a, k) * e(b, k); });
    };
    const double determinant = gram(0, 0) * gram(1, 1) - squared(gram(0, 1));
    return tabulate(2, count, [&](index kind, index k) {
        const index other = 1 - kind;
        return (gram(other, other) * e(kind, k) - gram(0, 1) * e(other, k)) / determinant;
    });
}

}  // namespace detail

/// Changes in concentration, in micromoles per litre, from optical densities. Channels "S1_D1 760"
/// and "S1_D1 850", wherever they are, give the neighbours "S1_D1 hbo" and "S1_D1 hbr". More than
/// two wavelengths are fitted by least squares.
[[nodiscard]] inline recording haemoglobin(const beer_lambert& law, const recording& density) {
    law.validate();
    detail::validate_recording(density);
    for (index c = 0; c < density.units.count(); ++c)
        require(density.units[c] == "OD", detail::channel_title(density, c), " is in '",
                density.units[c], "', but the Beer-Lambert law needs optical densities, in 'OD'");
    const auto pairs = detail::optode_pairs(density);
    const index given = law.distances_mm.count();
    require(given == 1 || given == pairs.count() || (given == 0 && !density.distances_mm.empty()),
            "the recording has ", pairs.count(), " pairs, but beer_lambert has ", given,
            " distances");

    constexpr double ln_10 = 2.303;  // NOLINT(*-std-numbers): rounded as by Prahl and MNE
    recording blood{series(2 * pairs.count(), density.signal.cols()),
                    {},
                    list<std::string>(2 * pairs.count(), "uM"),
                    density.rate_hz,
                    density.events};
    list<Eigen::MatrixXd> weights;
    for (index p = 0; p < pairs.count(); ++p) {
        const auto& [name, rows, nm] = pairs[p];
        const double mm = given > 0 ? law.distances_mm[p % given] : density.distances_mm[rows[0]];
        require_positive("the distance of pair " + name, mm);
        weights.push_back(detail::unmixing(nm));
        weights.back() *= 1e6 / (ln_10 * mm / 10 * law.pathlength_factor);
        for (const char* kind : {" hbo", " hbr"}) {
            blood.channels.push_back({name + kind, density.channels[rows[0]].position});
            blood.distances_mm.push_back(mm);
        }
    }
    for (index t = 0; t < blood.signal.cols(); ++t) {
        const float* const step = &density.signal(0, t);
        float* const out = &blood.signal(0, t);
        for (index p = 0; p < pairs.count(); ++p) {
            double hbo = 0;
            double hbr = 0;
            for (const double* weight = weights[p].data(); const index row : pairs[p].rows) {
                hbo += *weight++ * static_cast<double>(step[row]);
                hbr += *weight++ * static_cast<double>(step[row]);
            }
            out[2 * p] = static_cast<float>(hbo);
            out[2 * p + 1] = static_cast<float>(hbr);
        }
    }
    return blood;
}

}  // namespace spikecube::signal
