#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube::readout {

/// Numbers that describe each neuron's spikes in a sample. Times and rates are relative to the
/// sample's length, so samples of any length compare. The state is a (neuron, feature) matrix,
/// stored by column, with the features in the order of the members here.
struct features {
    bool counts = true;         ///< the square root of the firing rate
    int windows = 4;            ///< the same in each of this many equal windows; may be 0
    bool first_spikes = false;  ///< when it first fires, from 0 to 1; 1 if never
    bool intervals = false;  ///< the root sum of squared intervals, counting those to the two ends

    SPIKECUBE_REFLECT(features, counts, windows, first_spikes, intervals)

    /// How many features there are of each kind that is used.
    [[nodiscard]] list<index> kinds() const {
        list<index> sizes{counts ? 1 : 0, windows, first_spikes ? 1 : 0, intervals ? 1 : 0};
        std::erase(sizes, 0);
        return sizes;
    }

    [[nodiscard]] index per_neuron() const {
        return index{windows} + (counts ? 1 : 0) + (first_spikes ? 1 : 0) + (intervals ? 1 : 0);
    }

    void describe(const raster& spikes, Eigen::VectorXf& state) const {
        validate();
        require(spikes.steps() > 0, "a raster of 0 steps has no features");
        state.setZero(spikes.neurons() * per_neuron());
        const index neurons = spikes.neurons();
        const auto column = [&](index feature) { return state.data() + feature * neurons; };
        const index first_window = counts ? 1 : 0;
        const index times = first_window + windows;
        // The first column is free until the rates are written, and serves for each latest spike.
        if (intervals) measure_intervals(spikes, column(0), column(per_neuron() - 1));
        if (first_spikes) find_first_spikes(spikes, column(times));
        if (times == 0) return;

        const index steps = spikes.steps();
        const index parts = std::max(windows, 1);
        float* const total = column(0);
        std::fill_n(total, neurons, 0.0F);
        for (index w = 0; w < parts; ++w) {
            const index begin = w * steps / parts;
            const index end = (w + 1) * steps / parts;
            float* const tally = column(windows > 0 ? first_window + w : 0);
            for (index t = begin; t < end; ++t)
                for (const unit n : spikes.neurons_at(t)) ++tally[n];
            if (windows == 0) break;
            if (counts) vectorised(neurons, [&](index n) { total[n] += tally[n]; });
            to_root_rates(tally, neurons, std::max<index>(end - begin, 1));
        }
        if (counts) to_root_rates(total, neurons, steps);
    }

    void validate() const {
        require_within("features.windows", windows, 0, 1000);
        require(per_neuron() > (intervals ? 1 : 0),
                "features needs counts, windows or first_spikes");
    }

private:
    static void to_root_rates(float* tally, index neurons, index steps) {
        const auto root_rate = [&](auto spikes) {
            return simd::sqrt(spikes / static_cast<float>(steps));
        };
        index n = 0;
        for (; n + simd::width <= neurons; n += simd::width)
            root_rate(simd::pack::load(tally + n)).store(tally + n);
        for (; n < neurons; ++n) tally[n] = root_rate(tally[n]);
    }

    static void find_first_spikes(const raster& spikes, float* first) {
        std::fill_n(first, spikes.neurons(), 1.0F);
        for (index t = spikes.steps() - 1; t >= 0; --t)
            for (const unit n : spikes.neurons_at(t))
                first[n] = static_cast<float>(t) / static_cast<float>(spikes.steps());
    }

    /// The square root of the summed squared gaps: 1 for a silent neuron, and for any number of
    /// spikes least when they are regular.
    static void measure_intervals(const raster& spikes, float* latest, float* squares) {
        for (index t = 0; t < spikes.steps(); ++t) {
            const float now = static_cast<float>(t) / static_cast<float>(spikes.steps());
            for (const unit n : spikes.neurons_at(t)) {
                squares[n] += (now - latest[n]) * (now - latest[n]);
                latest[n] = now;
            }
        }
        for (index n = 0; n < spikes.neurons(); ++n)
            squares[n] = std::sqrt(squares[n] + squared(1 - latest[n]));
    }
};

}  // namespace spikecube::readout
