#pragma once

#include <spikecube/core/formulas.hpp>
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
        const index channels = channels_of(training.samples());
        list<Eigen::ArrayXd> means(channels, Eigen::ArrayXd(training.count()));
        list<Eigen::ArrayXd> deviations = means;
        for (index i = 0; i < training.count(); ++i) {
            const series& x = training.samples()[i];
            Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(channels);
            Eigen::ArrayXd squares = sums;
            // Sums are taken about the first step, which keeps a large offset from swamping them.
            for (index t = 1; t < x.cols(); ++t)
                vectorised(channels, [sum = sums.data(), square = squares.data(), first = x.data(),
                                      now = &x(0, t)](index c) {
                    const double gap = static_cast<double>(now[c]) - static_cast<double>(first[c]);
                    sum[c] += gap;
                    square[c] += gap * gap;
                });
            const auto steps = static_cast<double>(x.cols());
            for (index c = 0; c < channels; ++c) {
                means[c][i] = static_cast<double>(x(c, 0)) + sums[c] / steps;
                deviations[c][i] =
                    std::sqrt(std::max(squares[c] / steps - squared(sums[c] / steps), 0.0));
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
