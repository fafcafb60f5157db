#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/targets.hpp>

namespace spikecube::math {

/// How well a variable tells the targets apart (Doborjeh 2018, eq. 4-1 and 7-1): over the classes,
/// the mean of |mean - mean of the rest| / (sd + sd of the rest). For regression, the upper and
/// lower halves of the target are the classes. NaN values are left out.
[[nodiscard]] inline double signal_to_noise(const Eigen::ArrayXd& values, const targets& goals) {
    require(values.size() > 0 && values.size() == goals.count(),
            "a signal-to-noise ratio needs a value for each of ", goals.count(),
            " targets, but has ", values.size());
    list<double> sorted = goals.values;
    std::ranges::nth_element(sorted, sorted.begin() + (sorted.count() - 1) / 2);
    const double middle = sorted[(sorted.count() - 1) / 2];
    const auto first =
        std::ranges::find_if(values, [](double value) { return !std::isnan(value); });

    Eigen::ArrayX3d sums =
        Eigen::ArrayX3d::Zero(std::max<index>(goals.classes.count(), 2), 3);  // of 1, x and x^2
    for (index i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i])) continue;
        const double x = values[i] - *first;
        sums.row(goals.is_regression() ? static_cast<index>(goals.values[i] > middle)
                                       : goals.class_of(i)) += Eigen::Array3d(1, x, x * x);
    }
    const auto deviation = [](const Eigen::Array3d& s) {
        return std::sqrt(std::max(s[2] - s[1] * s[1] / s[0], 0.0) / std::max(s[0] - 1, 1.0));
    };
    double total = 0;
    double classes = 0;
    for (index c = 0; c < sums.rows(); ++c) {
        const Eigen::Array3d own = sums.row(c);
        const Eigen::Array3d rest = sums.colwise().sum().transpose() - own;
        if (own[0] == 0 || rest[0] == 0) continue;
        const double gap = std::abs(own[1] / own[0] - rest[1] / rest[0]);
        if (gap > 0) total += gap / std::max(deviation(own) + deviation(rest), gap * 1e-6);
        ++classes;
    }
    return total / std::max(classes, 1.0);
}

}  // namespace spikecube::math
