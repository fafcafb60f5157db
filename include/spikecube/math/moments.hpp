#pragma once

#include <algorithm>
#include <limits>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/types.hpp>
#include <spikecube/math/sampling.hpp>
#include <utility>

namespace spikecube::math {

/// The mean and standard deviation of each channel.
struct moments {
    Eigen::ArrayXf mean;
    Eigen::ArrayXf deviation;

    void store(auto& archive) { archive(mean, deviation); }
};

namespace detail {

/// The middle of each channel's central 80% of values, and how far from it an outlier begins: 8
/// standard deviations of a normal distribution of that width.
template <class Values>
std::pair<Eigen::ArrayXf, Eigen::ArrayXf> usual_range(const series_refs& samples,
                                                      const Values& values_of,
                                                      const list<instant>& instants) {
    const index channels = channels_of(samples);
    const index kept = instants.count();
    Eigen::ArrayXXf spaced(kept, channels);
    for (index row = 0; const auto& [i, t] : instants)
        spaced.row(row++) = values_of(samples[i]).col(t).transpose();
    Eigen::ArrayXf middle(channels);
    Eigen::ArrayXf reach(channels);
    for (index c = 0; c < channels; ++c) {
        float* const first = spaced.col(c).data();
        float* const low = first + kept / 10;
        float* const high = first + kept - 1 - kept / 10;
        std::nth_element(first, high, first + kept);
        std::nth_element(first, low, high);
        middle[c] = *low + (*high - *low) / 2;
        reach[c] = *high > *low ? (*high - *low) * (8 / 2.56F) : std::numeric_limits<float>::max();
    }
    return {middle, reach};
}

}  // namespace detail

/// The moments of `values_of(sample)`, a (channel, any) array, over all samples. Artefacts, which
/// lie far outside the bulk of a channel's values, are left out.
template <class Values>
[[nodiscard]] moments robust_moments(const series_refs& samples, const Values& values_of) {
    validate_samples(samples);
    const index channels = channels_of(samples);
    const auto instants =
        spread_steps(samples.count(), [&](index i) { return values_of(samples[i]).cols(); }, 257);
    if (instants.empty()) return {Eigen::ArrayXf::Zero(channels), Eigen::ArrayXf::Zero(channels)};

    const auto [middle, reach] = detail::usual_range(samples, values_of, instants);
    Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(channels, 3);
    Eigen::ArrayXf offset(channels);
    for (const series& sample : samples) {
        const auto values = values_of(sample);
        for (index t = 0; t < values.cols(); ++t) {
            offset = values.col(t) - middle;
            for (index c = 0; c < channels; ++c) {
                const double usual = std::abs(offset[c]) <= reach[c] ? 1 : 0;
                const double x = usual * static_cast<double>(offset[c]);
                sums(c, 0) += usual;
                sums(c, 1) += x;
                sums(c, 2) += x * x;
            }
        }
    }
    const Eigen::ArrayXd mean = sums.col(1) / sums.col(0);
    const Eigen::ArrayXd variance = (sums.col(2) / sums.col(0) - mean.square()).max(0);
    return {middle + mean.cast<float>(), variance.sqrt().cast<float>()};
}

/// The same for the signals' own values.
[[nodiscard]] inline moments robust_moments(const series_refs& samples) {
    return robust_moments(samples, [](const series& x) { return x.array(); });
}

}  // namespace spikecube::math
