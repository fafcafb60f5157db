#pragma once

#include <algorithm>
#include <spikecube/core/recording.hpp>
#include <string>

namespace spikecube::signal {

namespace detail {

/// Checks that there is a signal, and that the names and units, where there are any, match it.
inline void validate_description(const recording& whole) {
    const index rows = whole.signal.rows();
    require(whole.channels.empty() || whole.channels.count() == rows, "the recording has ", rows,
            " channels but ", whole.channels.count(), " names");
    require(whole.units.empty() || whole.units.count() == rows, "the recording has ", rows,
            " channels but ", whole.units.count(), " units");
    require(whole.distances_mm.empty() || whole.distances_mm.count() == rows, "the recording has ",
            rows, " channels but ", whole.distances_mm.count(), " distances");
    require(whole.signal.size() > 0, "the recording is empty: it has ", rows, " channels and ",
            whole.signal.cols(), " steps");
    for (const event& each : whole.events) each.validate();
}

/// Checks the values too.
inline void validate_recording(const recording& whole) {
    validate_description(whole);
    validate_signal(whole.signal, whole.signal.rows(), "the recording", whole.channels);
}

[[nodiscard]] inline list<std::string> labels_of(const list<event>& events) {
    list<std::string> labels;
    for (const event& each : events) labels.push_back(each.label);
    return labels;
}

/// Checks that each label has an event.
inline void require_events(const recording& whole, const list<std::string>& labels) {
    require(!whole.events.empty(), "the recording has no events");
    for (const std::string& label : labels)
        if (std::ranges::count(whole.events, label, &event::label) == 0)
            fail("none of the ", whole.events.count(), " events is labelled '", label,
                 "'; the labels are ", quoted_names(labels_of(whole.events)));
}

/// A unit in lower case, with "u" for either of Unicode's micro signs.
[[nodiscard]] inline std::string plain_unit(std::string_view unit) {
    const bool is_micro = unit.starts_with("\xC2\xB5") || unit.starts_with("\xCE\xBC");
    return is_micro ? 'u' + lower_case(unit.substr(2)) : lower_case(unit);
}

/// How the channels of a recording differ from those of the first of its kind, or "".
[[nodiscard]] inline std::string channel_difference(const recording& own, const recording& first) {
    if (own.signal.rows() != first.signal.rows())
        return text("it has ", own.signal.rows(), " channels, but the first has ",
                    first.signal.rows());
    if (own.channels.size() != first.channels.size())
        return text("it names ", own.channels.size(), " channels, but the first names ",
                    first.channels.size());
    for (index c = 0; c < own.channels.count(); ++c)
        if (own.channels[c].name != first.channels[c].name)
            return text("its channel ", c + 1, " is '", own.channels[c].name,
                        "', but that of the first is '", first.channels[c].name, '\'');
    for (index c = 0; c < std::min(own.units.count(), first.units.count()); ++c)
        if (!own.units[c].empty() && !first.units[c].empty() &&
            plain_unit(own.units[c]) != plain_unit(first.units[c]))
            return text("its channel ", c + 1, " is in '", own.units[c],
                        "', but that of the first is in '", first.units[c], '\'');
    return "";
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
    return find_channels(whole.channels, names, "the recording");
}

/// The given rows of a recording, whose values need not be finite.
[[nodiscard]] inline recording keep_rows(const recording& whole, const list<index>& kept) {
    detail::validate_description(whole);
    require(!kept.empty(), "keeping 0 of ", whole.signal.rows(), " channels leaves none");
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
