#pragma once

#include <spikecube/math/snr.hpp>
#include <spikecube/model/selection.hpp>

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
        Eigen::ArrayXXd means(training.count(), channels_of(training.samples()));
        Eigen::ArrayXXd deviations(means.rows(), means.cols());
        for (index i = 0; const series& sample : training.samples()) {
            const Eigen::ArrayXXd x = sample.cast<double>();
            const Eigen::ArrayXd mean = x.rowwise().mean();
            means.row(i) = mean;
            deviations.row(i++) = (x.colwise() - mean).square().rowwise().mean().sqrt();
        }
        return Eigen::ArrayXd::NullaryExpr(means.cols(), [&](index c) {
            return std::max(math::signal_to_noise(means.col(c), goals),
                            variability ? math::signal_to_noise(deviations.col(c), goals) : 0);
        });
    }

    [[nodiscard]] list<index> rank(const subset& training, const executor& /*threads*/) const {
        const Eigen::ArrayXd found = ratios(training);
        return order_by(found.size(), [&](index c) { return -found[c]; });
    }
};

}  // namespace spikecube
