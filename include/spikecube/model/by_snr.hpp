#pragma once

#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/snr.hpp>
#include <spikecube/model/selection.hpp>
#include <spikecube/signal/per_channel.hpp>

namespace spikecube {

/// Ranks channels by their signal-to-noise ratio: a step for `selecting`.
struct by_snr {
    /// The thesis uses each sample's mean, which suits voxels. With this, a channel may score by
    /// its standard deviation instead, which suits rhythms.
    bool variability = true;

    SPIKECUBE_REFLECT(by_snr, variability)

    /// Per channel.
    [[nodiscard]] Eigen::ArrayXd ratios(const subset& training) const {
        const targets goals = training.targets();
        validate_samples(training.samples());
        const index channels = channels_of(training.samples());
        list<Eigen::ArrayXd> means(channels, Eigen::ArrayXd(training.count()));
        list<Eigen::ArrayXd> deviations = means;
        for (index i = 0; i < training.count(); ++i) {
            const series& x = training.samples()[i];
            const list<double> mean = signal::detail::channel_means(x, 0, x.cols());
            const list<double> variance = signal::detail::channel_means(
                x, 0, x.cols(), [&](double value, index c) { return squared(value - mean[c]); });
            for (index c = 0; c < channels; ++c) {
                means[c][i] = mean[c];
                deviations[c][i] = std::sqrt(variance[c]);
            }
        }
        return tabulate(channels, [&](index c) {
            return std::max(math::signal_to_noise(means[c], goals),
                            variability ? math::signal_to_noise(deviations[c], goals) : 0);
        });
    }

    [[nodiscard]] list<index> rank(const subset& training, const executor& /*threads*/) const {
        const Eigen::ArrayXd found = ratios(training);
        return order_by(found.size(), [&](index c) { return -found[c]; });
    }
};

}  // namespace spikecube
