#pragma once

#include <algorithm>
#include <array>
#include <spikecube/analysis/clusters.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/model/workbench.hpp>

namespace spikecube {

/// What a cluster does at one step.
enum class pattern {
    input,      ///< the spikes of its channel's inputs
    potential,  ///< the mean potential of its neurons
    firing,     ///< the share of them that fire
    spikes,     ///< all its spikes, those of its inputs included
};

constexpr std::array<std::string_view, 4> names_of(pattern /*value*/) {
    return {"input", "potential", "firing", "spikes"};
}

namespace analysis {

/// Writes one pattern of every cluster at this step.
inline void read_pattern(pattern kind, const cube::view& now, const clusters& found,
                         float* values) {
    std::fill_n(values, found.sizes.count(), 0.0F);
    const auto add = [&](cube::place p, float value) {
        if (const index c = found.label[now.wiring.unit_at(p)]; c != no_cluster) values[c] += value;
    };
    if (kind == pattern::potential)
        for (cube::place p = 0; p < now.wiring.neurons(); ++p) add(p, now.potential_at(p));
    else if (kind != pattern::input)
        for (const cube::place p : now.fired_neurons) add(p, 1);

    if (kind == pattern::input || kind == pattern::spikes)
        for (const cube::place p : now.fired_inputs)
            values[now.wiring.inputs()[p - now.wiring.first_input()].channel] +=
                std::abs(now.amplitude_at(p));
    else
        for (index c = 0; c < found.sizes.count(); ++c)
            values[c] /= static_cast<float>(std::max<index>(found.sizes[c], 1));
}

}  // namespace analysis

/// Each cluster's activity as a channel, for each sample, with the labels and groups of the
/// originals. Any connectivity estimator takes the result. An empty cluster is a flat channel.
[[nodiscard]] inline dataset cluster_signals(const workbench& bench, const clusters& found,
                                             pattern kind = pattern::spikes) {
    found.require_made_from(bench.anatomy());
    dataset signals = bench.data().copy();
    bench.recall([&](index i, const cube::view& now) {
        analysis::read_pattern(kind, now, found, &signals.samples[i](0, now.steps - 1));
    });
    return signals;
}

/// (channel, sample): the summaries of Doborjeh (2018, section 6.2.4).
struct pattern_summaries {
    Eigen::ArrayXXd peak;
    Eigen::ArrayXXd area;  ///< per step, so that samples of any length compare
    Eigen::ArrayXXd midrange;
};

[[nodiscard]] inline pattern_summaries summarise(const dataset& signals) {
    signals.validate();
    const Eigen::ArrayXXd blank(signals.channel_count(), signals.count());
    pattern_summaries result{blank, blank, blank};
    for (index i = 0; i < signals.count(); ++i) {
        const series& x = signals.samples[i];
        for (index c = 0; c < x.rows(); ++c) {
            float peak = x(c, 0);
            float trough = peak;
            double sum = 0;
            for (index t = 0; t < x.cols(); ++t) {
                peak = std::max(peak, x(c, t));
                trough = std::min(trough, x(c, t));
                sum += double{x(c, t)};
            }
            result.peak(c, i) = peak;
            result.area(c, i) = sum / static_cast<double>(x.cols());
            result.midrange(c, i) = (double{peak} + double{trough}) / 2;
        }
    }
    return result;
}

}  // namespace spikecube
