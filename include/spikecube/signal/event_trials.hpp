#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <spikecube/core/formulas.hpp>
#include <spikecube/signal/breaks.hpp>
#include <spikecube/signal/epochs.hpp>
#include <string>

namespace spikecube::signal {

/// The labels that occur at least twice and mark neither breaks nor artefacts, as they first occur.
[[nodiscard]] inline list<std::string> repeated_labels(const recording& whole) {
    std::map<std::string, index> counts;
    for (const event& each : whole.events) ++counts[each.label];
    list<std::string> labels;
    for (const event& each : whole.events)
        if (std::exchange(counts[each.label], 0) >= 2 && !is_break(each) &&
            !each.label.starts_with("BAD") && !each.label.starts_with("Sync"))
            labels.push_back(each.label);
    return labels;
}

/// A window from the onset of the labelled events. It lasts their median duration, up to 30 s, or
/// 1 s if they have none; at least 10 s for blood signals; and at most their mean interval, or half
/// of it for one label. It gives up a further fifth if no two windows then overlap.
[[nodiscard]] inline epoching usual_epoching(const recording& whole, list<std::string> labels) {
    require_positive("the sampling rate", whole.rate_hz);
    list<double> onsets;
    list<double> durations;
    for (const event& each : whole.events)
        if (std::ranges::count(labels, each.label) > 0) {
            onsets.push_back(each.onset);
            durations.push_back(each.duration);
        }
    require(!labels.empty(), "there are no labels to cut trials around");
    detail::require_events(whole, labels);
    require_finite("the events' onsets", onsets);
    require_finite("the events' durations", durations);
    std::ranges::sort(durations);
    const double stated =
        (durations[(durations.size() - 1) / 2] + durations[durations.size() / 2]) / 2;
    const bool is_marker = stated < 0.25;  // such as the length of a trigger pulse
    const bool is_blood = !whole.distances_mm.empty() || whole.rate_hz < 20;
    double seconds = std::clamp(is_marker ? 1 : stated, is_blood ? 10.0 : 0.0, 30.0);

    std::ranges::sort(onsets);
    onsets.erase(std::ranges::unique(onsets).begin(), onsets.end());
    if (const index gaps = onsets.count() - 1; gaps > 0) {
        const Eigen::ArrayXd room = tabulate(gaps, [&](index i) {
            return (onsets[i + 1] - onsets[i]) / (labels.count() > 1 ? 1 : 2);
        });
        seconds = std::min(seconds, room.mean());
        if (room.minCoeff() > 0.8 * seconds) seconds = std::min(seconds, room.minCoeff());
    }
    const double steps = std::max(std::floor(seconds * whole.rate_hz + 1e-6), 2.0);
    return {0, (steps - 1) / whole.rate_hz, std::move(labels)};
}

namespace detail {

/// Adds a class for what precedes the one label.
inline void add_class_before(epoching& settings, recording& whole) {
    const std::string before = "before " + settings.labels[0];
    const double steps =
        whole.step_at(settings.to) + 1 - whole.step_at(std::min(settings.from, 0.0));
    for (const event& each : list<event>(whole.events))
        if (each.label == settings.labels[0])
            whole.events.push_back({before, each.onset - steps / whole.rate_hz});
    settings.labels.push_back(before);
}

}  // namespace detail

/// As `cut`, but pieces that span a break are skipped, and if any overlap, those share a group. A
/// lone label gets a second class, "before" it: the window that ends at its event or its own start.
[[nodiscard]] inline epochs event_trials(epoching settings, recording whole) {
    settings.validate();
    require_positive("the sampling rate", whole.rate_hz);
    detail::require_events(whole, settings.labels);
    if (settings.labels.count() == 1) detail::add_class_before(settings, whole);
    const double from = whole.step_at(settings.from);
    const double to = whole.step_at(settings.to);
    list<double> breaks;
    for (const event& each : whole.events)
        if (is_break(each)) breaks.push_back(first_step_after(each, whole.rate_hz));

    list<event> chosen;
    list<event> broken;
    for (const event& each : in_time_order(whole.events)) {
        const bool is_wanted =
            settings.labels.empty() || std::ranges::count(settings.labels, each.label) > 0;
        const auto is_spanned = [&, at = whole.step_at(each.onset)](double step) {
            return step > at + from && step <= at + to;
        };
        if (is_wanted && !is_break(each))
            (std::ranges::any_of(breaks, is_spanned) ? broken : chosen).push_back(each);
    }
    whole.events = chosen;
    epochs pieces = cut(settings, whole);

    std::erase_if(chosen,
                  [&](const event& each) { return std::ranges::count(pieces.skipped, each) > 0; });
    list<index> groups{0};
    for (index i = 1; i < chosen.count(); ++i) {
        const bool is_apart =
            whole.step_at(chosen[i].onset) - whole.step_at(chosen[i - 1].onset) > to - from;
        groups.push_back(groups.back() + static_cast<index>(is_apart));
    }
    if (groups.back() + 1 < groups.count()) pieces.data.groups = std::move(groups);
    pieces.skipped.insert(pieces.skipped.end(), broken.begin(), broken.end());
    return pieces;
}

}  // namespace spikecube::signal
