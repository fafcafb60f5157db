#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <spikecube/core/types.hpp>

namespace spikecube::search {

/// A parameter, by its path as in "readout.mod", and the values to try.
struct axis {
    std::string name;
    list<double> values;
};

/// `count` values in equal steps.
[[nodiscard]] inline axis linear(std::string name, double low, double high, int count = 10) {
    require_within("the number of values of " + name, count, 2, 1e6);
    require_finite("the range of " + name, std::array{low, high});
    axis made{std::move(name), {}};
    for (int k = 0; k < count; ++k)
        made.values.push_back(std::lerp(low, high, static_cast<double>(k) / (count - 1)));
    return made;
}

/// `count` values in equal ratios.
[[nodiscard]] inline axis logarithmic(std::string name, double low, double high, int count = 10) {
    for (const double end : {low, high}) require_positive("the range of " + name, end);
    axis made = linear(std::move(name), std::log(low), std::log(high), count);
    for (double& value : made.values)
        value = std::clamp(std::exp(value), std::min(low, high), std::max(low, high));
    return made;
}

/// The 1,000 settings of Doborjeh (2018, table C-11), for a model with STDP and deSNN.
[[nodiscard]] inline list<axis> thesis_axes() {
    return {linear("plasticity.rate", 0.001, 0.01), linear("readout.mod", 0.4, 0.95),
            linear("readout.drift", 0.001, 0.5)};
}

}  // namespace spikecube::search
