#pragma once

#include <algorithm>
#include <queue>
#include <spikecube/analysis/anatomy.hpp>
#include <spikecube/core/buckets.hpp>

namespace spikecube {

/// The information routes: for each neuron, the path from an input whose weakest synapse carries
/// the most charge, which is its spikes times its absolute weight.
class routes {
public:
    routes(const network& cube, const activity& fired)
        : previous_(cube.neuron_count(), -1), charge_(cube.unit_count()) {
        cube.validate();
        static_cast<void>(activation_levels(cube, fired));
        const buckets<synapse> from(cube.unit_count(), [&](const auto& put) {
            for (const synapse& s : cube.synapses) put(s.source, s);
        });
        std::priority_queue<std::pair<double, unit>> widest;
        for (auto u = static_cast<unit>(cube.neuron_count()); u < cube.unit_count(); ++u)
            widest.emplace(charge_[u] = HUGE_VAL, u);
        while (!widest.empty()) {
            const auto [reached, u] = widest.top();
            widest.pop();
            if (reached < charge_[u]) continue;
            for (const auto& [source, target, weight] : from[u]) {
                const double through =
                    std::min(reached, fired.spikes[source] * static_cast<double>(std::abs(weight)) /
                                          fired.steps);
                if (through <= charge_[target]) continue;
                previous_[target] = source;
                widest.emplace(charge_[target] = through, target);
            }
        }
    }

    /// The units from an input to the neuron, or none if nothing reaches it.
    [[nodiscard]] list<unit> to(unit neuron) const {
        if (charge(neuron) == 0) return {};
        list<unit> path{neuron};
        while (path.back() < previous_.count()) path.push_back(previous_[path.back()]);
        std::ranges::reverse(path);
        return path;
    }

    /// What the weakest synapse of that route carries per step.
    [[nodiscard]] double charge(unit neuron) const {
        require(neuron >= 0 && neuron < previous_.count(), "there is no neuron ", neuron, " among ",
                previous_.size());
        return charge_[neuron];
    }

private:
    list<unit> previous_;
    list<double> charge_;
};

}  // namespace spikecube
