#pragma once

// A session of several runs: each is prepared alone, and is the group of its trials.

#include <algorithm>
#include <cmath>
#include <spikecube/core/volume.hpp>
#include <spikecube/signal/detrend.hpp>
#include <spikecube/signal/epochs.hpp>
#include <spikecube/signal/per_channel.hpp>

namespace spikecube::signal {

/// The runs, in the order of the session. Each stretch of one label becomes an event.
[[nodiscard]] inline list<recording> split_runs(const recording& session,
                                                const volume_labels& each) {
    detail::validate_description(session);
    require_positive("the sampling rate", session.rate_hz);
    const auto& [labels, numbers] = each;
    const index steps = session.signal.cols();
    require(labels.count() == steps && numbers.count() == steps, "there are ", steps,
            " volumes, but ", labels.count(), " labels and ", numbers.count(), " run numbers");
    const auto seconds = [&](index count) { return static_cast<double>(count) / session.rate_hz; };

    const list<list<index>> members = positions_by_key(numbers);
    list<recording> runs;
    for (const index r : order_by(members.count(), [&](index i) { return members[i][0]; })) {
        const list<index>& run = members[r];
        require(run.back() - run[0] + 1 == run.count(), "run ", numbers[run[0]],
                " is interrupted by another between volumes ", run[0] + 1, " and ", run.back() + 1);
        list<event> blocks;
        for (index start = run[0]; const index t : run)
            if (t == run.back() || labels[t + 1] != labels[t]) {
                blocks.push_back({labels[t], seconds(start - run[0]), seconds(t + 1 - start)});
                start = t + 1;
            }
        runs.push_back({session.signal.middleCols(run[0], run.count()), session.channels,
                        session.units, session.rate_hz, std::move(blocks), session.distances_mm});
    }
    return runs;
}

/// Each channel less its line, in units of the standard deviation that is left. One with nothing
/// left but rounding error becomes 0.
[[nodiscard]] inline recording detrend_and_scale(recording run) {
    detail::validate_recording(run);
    series& x = run.signal;
    const Eigen::ArrayXd rounding = tabulate(x.rows(), [&](index c) {
        return 1e-7 *
               static_cast<double>(std::max(std::abs(x(c, 0)), std::abs(x(c, x.cols() - 1))));
    });
    x = detrend(std::move(x));
    const list<double> variance = detail::channel_means(
        x, 0, x.cols(), [](double value, index /*c*/) { return squared(value); });
    const auto gain = tabulate<list<double>>(x.rows(), [&](index c) {
        const double deviation = std::sqrt(variance[c]);
        return deviation > rounding[c] ? 1 / deviation : 0;
    });
    for (index t = 0; t < x.cols(); ++t)
        detail::change_step(x, t, [&](double value, index c) { return value * gain[c]; });
    run.units.clear();
    return run;
}

/// The trials of all runs, each with its run's position as its group. None spans two runs, and a
/// run need not have every label.
[[nodiscard]] inline epochs cut_runs(const epoching& settings, const list<recording>& runs) {
    settings.validate();
    require(!runs.empty(), "there are no runs");
    epochs all{{{}, {{}, settings.labels}, runs[0].channels}, 0, runs[0].rate_hz};
    for (index r = 0; r < runs.count(); ++r) {
        const recording& run = runs[r];
        require(run.rate_hz == all.rate_hz, "run ", r + 1, " is at ", run.rate_hz,
                " Hz, but run 1 is at ", all.rate_hz);
        const std::string why = detail::channel_difference(run, runs[0]);
        require(why.empty(), "run ", r + 1, " has other channels: ", why);
        epoching present = settings;
        std::erase_if(present.labels, [&](const std::string& label) {
            return std::ranges::count(run.events, label, &event::label) == 0;
        });
        if (!run.events.empty() && present.labels.empty() && !settings.labels.empty()) continue;
        epochs own = with_place([&] { return cut(present, run); }, "run ", r + 1);
        for (index i = 0; i < own.data.count(); ++i) {
            all.data.samples.push_back(std::move(own.data.samples[i]));
            all.data.targets.add(own.data.targets.classes[own.data.targets.class_of(i)]);
            all.data.groups.push_back(r);
        }
        all.skipped.insert(all.skipped.end(), own.skipped.begin(), own.skipped.end());
        all.start = own.start;
    }
    for (index c = 0; const index size : all.data.targets.class_sizes()) {
        if (size == 0)
            fail("no run has a whole trial labelled '", all.data.targets.classes[c],
                 "'; the labels of run 1 are ", quoted_names(detail::labels_of(runs[0].events)));
        ++c;
    }
    return all;
}

}  // namespace spikecube::signal
