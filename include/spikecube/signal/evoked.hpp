#pragma once

#include <cmath>
#include <optional>
#include <spikecube/signal/epochs.hpp>
#include <spikecube/signal/per_channel.hpp>
#include <string_view>

namespace spikecube::signal {

/// The part of an epoch that counts as rest. Both ends are included.
struct baseline_period {
    std::optional<double> from{};  ///< in seconds after the onset; the epoch's start if left out
    double to = 0;                 ///< in seconds after the onset
};

/// Each channel of each epoch less its mean over the period.
[[nodiscard]] inline epochs subtract_baseline(epochs pieces, const baseline_period& period = {}) {
    pieces.data.validate();
    require_positive("the sampling rate", pieces.rate_hz);
    constexpr double rounding = 1e-6;
    const double from = period.from.value_or(pieces.start);
    const double first = std::ceil((from - pieces.start) * pieces.rate_hz - rounding);
    const double last = std::floor((period.to - pieces.start) * pieces.rate_hz + rounding);
    for (series& x : pieces.data.samples) {
        const auto end = static_cast<double>(x.cols() - 1);
        require(first >= 0 && first <= last && last <= end, "the baseline, ", from, " s to ",
                period.to, " s, must hold a step and lie within the epoch, ", pieces.start,
                " s to ", pieces.start + end / pieces.rate_hz, " s");
        const list<double> rest = detail::channel_means(x, static_cast<index>(first),
                                                        static_cast<index>(last - first + 1));
        for (index t = 0; t < x.cols(); ++t)
            detail::change_step(x, t, [&](double value, index c) { return value - rest[c]; });
    }
    return pieces;
}

/// The event-related potential: the mean of the samples of one class.
[[nodiscard]] inline series evoked(const dataset& data, std::string_view label) {
    data.validate();
    const targets& known = data.targets;
    Eigen::MatrixXd sum;
    double count = 0;
    for (index i = 0; i < known.count(); ++i) {
        if (known.is_regression() || known.classes[known.class_of(i)] != label) continue;
        const series& x = data.samples[i];
        if (count == 0) sum.setZero(x.rows(), x.cols());
        require(x.cols() == sum.cols(), "sample ", i + 1, " has ", x.cols(),
                " steps, but the earlier ones of '", label, "' have ", sum.cols());
        vectorised(x.size(), [to = sum.data(), from = x.data()](index k) {
            to[k] += static_cast<double>(from[k]);
        });
        ++count;
    }
    if (count == 0)
        fail("none of the ", data.count(), " samples is labelled '", label, "'; the classes are ",
             quoted_names(known.classes));
    sum /= count;
    return sum.cast<float>();
}

}  // namespace spikecube::signal
