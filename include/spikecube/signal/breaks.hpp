#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/signal/channels.hpp>

namespace spikecube::signal {

/// Whether an event marks where a recording was cut or resumed, in EEGLAB, BrainVision or MNE.
[[nodiscard]] inline bool is_break(const event& each) {
    return each.label == "boundary" || each.label.starts_with("New Segment") ||
           each.label == "EDGE boundary" || each.label == "BAD boundary";
}

/// EEGLAB puts a break between two steps, and the others put it at the later one.
[[nodiscard]] inline double first_step_after(const event& a_break, double rate_hz) {
    return std::ceil(a_break.onset * rate_hz - 0.25);
}

/// The stretches between a recording's breaks, each with its own events. Values need not be finite.
[[nodiscard]] inline list<recording> unbroken(recording whole) {
    detail::validate_description(whole);
    require_at_least("the sampling rate", whole.rate_hz, 0);
    const auto length = static_cast<double>(whole.signal.cols());
    list<double> edges{0, length};
    for (const event& each : whole.events)
        if (const double step = first_step_after(each, whole.rate_hz);
            is_break(each) && step > 0 && step < length)
            edges.push_back(step);
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    std::erase_if(whole.events, is_break);
    list<recording> parts;
    if (edges.count() <= 2) {
        parts.push_back(std::move(whole));
        return parts;
    }
    const series signal = std::exchange(whole.signal, {});
    const list<event> events = std::exchange(whole.events, {});
    for (index p = 0; p + 1 < edges.count(); ++p)
        parts.emplace_back(whole).signal = signal.middleCols(
            static_cast<index>(edges[p]), static_cast<index>(edges[p + 1] - edges[p]));
    for (event each : events) {
        const index p =
            std::upper_bound(edges.begin() + 1, edges.end() - 1, whole.step_at(each.onset)) -
            edges.begin() - 1;
        each.onset -= edges[p] / whole.rate_hz;
        parts[p].events.push_back(std::move(each));
    }
    return parts;
}

namespace detail {

/// Why a part cannot be joined to the first, or "".
[[nodiscard]] inline std::string part_difference(const recording& part, const recording& first) {
    if (std::abs(first.rate_hz - part.rate_hz) <= 1e-3 * first.rate_hz)
        return channel_difference(part, first);
    return text("it is at ", part.rate_hz, " Hz, but the first is at ", first.rate_hz, " Hz");
}

}  // namespace detail

/// Whether two recordings have the same rate and the same channels.
[[nodiscard]] inline bool are_alike(const recording& a, const recording& b) {
    return detail::part_difference(b, a).empty();
}

/// One part after another, with a "boundary" between them. Events outside their part are left out.
/// Values need not be finite, so that a channel that is bad in one part can be dropped from all.
[[nodiscard]] inline recording join(list<recording> parts) {
    require(!parts.empty(), "there are no parts to join");
    index steps = 0;
    for (index p = 0; p < parts.count(); ++p) {
        with_place([&] { detail::validate_description(parts[p]); }, "part ", p + 1);
        const std::string why = p == 0 ? "" : detail::part_difference(parts[p], parts[0]);
        require(why.empty(), "part ", p + 1, " cannot be joined: ", why);
        steps += parts[p].signal.cols();
    }
    if (parts.count() == 1) return std::move(parts[0]);
    const double rate_hz = parts[0].rate_hz;
    require_positive("the sampling rate", rate_hz);
    series signal(parts[0].signal.rows(), steps);
    list<event> events;
    for (index first = 0; const recording& part : parts) {
        const double start = static_cast<double>(first) / rate_hz;
        if (first > 0) events.push_back({"boundary", start});
        for (const auto& [label, onset, duration] : part.events)
            if (const double step = part.step_at(onset);
                step >= 0 && step < static_cast<double>(part.signal.cols()))
                events.push_back({label, start + onset * part.rate_hz / rate_hz, duration});
        signal.middleCols(first, part.signal.cols()) = part.signal;
        first += part.signal.cols();
    }
    parts[0].signal = std::move(signal);
    parts[0].events = std::move(events);
    return std::move(parts[0]);
}

}  // namespace spikecube::signal
