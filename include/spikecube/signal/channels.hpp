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
}

/// Checks the values too.
inline void validate_recording(const recording& whole) {
    validate_description(whole);
    validate_signal(whole.signal, whole.signal.rows(), "the recording", whole.channels);
}

/// As in "channel 2 (Cz)".
[[nodiscard]] inline std::string channel_title(const recording& whole, index c) {
    return text("channel ", c + 1,
                whole.channels.empty() ? "" : text(" (", whole.channels[c].name, ")"));
}

}  // namespace detail

/// The row of each named channel.
[[nodiscard]] inline list<index> rows_of(const recording& whole, const list<std::string>& names) {
    detail::validate_description(whole);
    list<index> rows;
    for (const std::string& name : names) {
        const auto found = std::ranges::count(whole.channels, name, &channel::name);
        require(found == 1, "the recording has ", found, " channels named '", name,
                "', but one is expected");
        require(std::ranges::count(names, name) == 1, "channel '", name, "' is listed twice");
        rows.push_back(std::ranges::find(whole.channels, name, &channel::name) -
                       whole.channels.begin());
    }
    return rows;
}

/// The given rows of a recording, whose values need not be finite.
[[nodiscard]] inline recording keep_rows(const recording& whole, const list<index>& kept) {
    detail::validate_description(whole);
    for (const index row : kept)
        require(row >= 0 && row < whole.signal.rows(), "there is no row ", row,
                " in a recording of ", whole.signal.rows(), " channels");
    const auto own = [&](const auto& each) { return each.empty() ? each : pick(each, kept); };
    recording part{series(kept.count(), whole.signal.cols()),
                   own(whole.channels),
                   own(whole.units),
                   whole.rate_hz,
                   whole.events,
                   own(whole.distances_mm)};
    for (index t = 0; t < part.signal.cols(); ++t)
        for (index c = 0; c < kept.count(); ++c) part.signal(c, t) = whole.signal(kept[c], t);
    return part;
}

/// The recording without the named channels, whose values need not be finite.
[[nodiscard]] inline recording drop_channels(const recording& whole, const list<std::string>& bad) {
    list<index> kept = indices(whole.signal.rows());
    for (const index row : rows_of(whole, bad)) std::erase(kept, row);
    require(!kept.empty(), "dropping ", bad.count(), " channels leaves none");
    return keep_rows(whole, kept);
}

}  // namespace spikecube::signal
