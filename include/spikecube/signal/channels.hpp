#pragma once

#include <algorithm>
#include <spikecube/core/recording.hpp>
#include <string>

namespace spikecube::signal {

namespace detail {

/// Checks that the names and units, where there are any, match the signal.
inline void validate_description(const recording& whole) {
    const index rows = whole.signal.rows();
    require(whole.channels.empty() || whole.channels.count() == rows, "the recording has ", rows,
            " channels but ", whole.channels.count(), " names");
    require(whole.units.empty() || whole.units.count() == rows, "the recording has ", rows,
            " channels but ", whole.units.count(), " units");
    require(whole.distances_mm.empty() || whole.distances_mm.count() == rows, "the recording has ",
            rows, " channels but ", whole.distances_mm.count(), " distances");
    for (const event& each : whole.events) each.validate();
}

/// Checks the values too.
inline void validate_recording(const recording& whole) {
    validate_description(whole);
    validate_signal(whole.signal, whole.signal.rows(), "the recording", whole.channels);
}

/// Checks that each label has an event.
inline void require_events(const recording& whole, const list<std::string>& labels) {
    require(!whole.events.empty(), "the recording has no events");
    for (const std::string& label : labels)
        require(std::ranges::count(whole.events, label, &event::label) > 0, "none of the ",
                whole.events.count(), " events is labelled '", label, "'; the first is '",
                whole.events[0].label, "'");
}

[[nodiscard]] inline bool have_same_channels(const recording& a, const recording& b) {
    return a.signal.rows() == b.signal.rows() &&
           channel_names(a.channels) == channel_names(b.channels);
}

/// As in "channel 2 (Cz)".
[[nodiscard]] inline std::string channel_title(const recording& whole, index c) {
    return text("channel ", c + 1,
                whole.channels.empty() ? "" : text(" (", whole.channels[c].name, ")"));
}

}  // namespace detail

/// The row of each named channel, as `channels_named` finds it. An ambiguous name is refused.
[[nodiscard]] inline list<index> rows_of(const recording& whole, const list<std::string>& names) {
    detail::validate_description(whole);
    list<index> rows;
    for (const std::string& name : names) {
        const list<index> found = channels_named(whole.channels, name);
        if (found.count() != 1) {
            std::string candidates;
            for (const index c : found)
                candidates += (candidates.empty() ? ": " : ", ") + detail::channel_title(whole, c);
            fail("the recording has ", found.count(), " channels named '", name,
                 "', but one is expected", candidates);
        }
        require(std::ranges::count(rows, found[0]) == 0, "channel '", whole.channels[found[0]].name,
                "' is listed twice");
        rows.push_back(found[0]);
    }
    return rows;
}

/// The given rows of a recording, whose values need not be finite.
[[nodiscard]] inline recording keep_rows(const recording& whole, const list<index>& kept) {
    detail::validate_description(whole);
    const auto own = [&](const auto& each) { return each.empty() ? each : pick(each, kept); };
    return {with_channels(whole.signal, kept),
            own(whole.channels),
            own(whole.units),
            whole.rate_hz,
            whole.events,
            own(whole.distances_mm)};
}

/// The recording without the named channels, whose values need not be finite.
[[nodiscard]] inline recording drop_channels(const recording& whole, const list<std::string>& bad) {
    list<index> kept = indices(whole.signal.rows());
    for (const index row : rows_of(whole, bad)) std::erase(kept, row);
    require(!kept.empty(), "dropping ", bad.count(), " channels leaves none");
    return keep_rows(whole, kept);
}

}  // namespace spikecube::signal
