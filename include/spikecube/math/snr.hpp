#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/targets.hpp>

namespace spikecube::math {

namespace detail {

struct power_sums {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double x) { *this = {count + 1, sum + x, squares + x * x}; }
    [[nodiscard]] double deviation() const {
        return std::sqrt(std::max(squares - sum * sum / count, 0.0) / std::max(count - 1, 1.0));
    }
};

}  // namespace detail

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
    const double origin = *std::ranges::find_if(values.data(), &values[values.size() - 1],
                                                [](double value) { return !std::isnan(value); });

    list<detail::power_sums> sums(std::max<index>(goals.classes.count(), 2));
    detail::power_sums all;
    for (index i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i])) continue;
        const index side = goals.is_regression() ? static_cast<index>(goals.values[i] > middle)
                                                 : goals.class_of(i);
        sums[side].add(values[i] - origin);
    }
    for (const auto& own : sums)
        all = {all.count + own.count, all.sum + own.sum, all.squares + own.squares};
    double total = 0;
    double classes = 0;
    for (const detail::power_sums& own : sums) {
        const detail::power_sums rest{all.count - own.count, all.sum - own.sum,
                                      all.squares - own.squares};
        if (own.count == 0 || rest.count == 0) continue;
        const double gap = std::abs(own.sum / own.count - rest.sum / rest.count);
        if (gap > 0) total += gap / std::max(own.deviation() + rest.deviation(), gap * 1e-6);
        ++classes;
    }
    return total / std::max(classes, 1.0);
}

}  // namespace spikecube::math
