#pragma once

#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/per_channel.hpp>
#include <string>

namespace spikecube::signal {

namespace detail {

/// Every channel less `reference_of(step)`, which is given the values of one step.
[[nodiscard]] recording subtract_reference(recording whole, const auto& reference_of) {
    validate_recording(whole);
    for (index c = 1; c < whole.units.count(); ++c)
        if (plain_unit(whole.units[c]) != plain_unit(whole.units[0]))
            fail("a reference needs one unit, but ", channel_title(whole, 0), " is in '",
                 whole.units[0], "' and ", channel_title(whole, c), " in '", whole.units[c], "'");
    for (index t = 0; t < whole.signal.cols(); ++t) {
        const double reference = reference_of(&whole.signal(0, t));
        change_step(whole.signal, t, [&](double value, index /*c*/) { return value - reference; });
    }
    return whole;
}

}  // namespace detail

/// Every channel less the mean of all channels.
[[nodiscard]] inline recording average_reference(recording whole) {
    const index count = whole.signal.rows();
    return detail::subtract_reference(std::move(whole), [&](const float* step) {
        return vectorised_sum(count, [&](index c) { return static_cast<double>(step[c]); }) /
               static_cast<double>(count);
    });
}

/// Every channel less the mean of the named ones, such as the two mastoids.
[[nodiscard]] inline recording rereference(recording whole, const list<std::string>& names) {
    require(!names.empty(), "a reference needs at least one channel");
    const list<index> rows = rows_of(whole, names);
    return detail::subtract_reference(std::move(whole), [&](const float* step) {
        return sum_over(rows.count(), [&](index k) { return static_cast<double>(step[rows[k]]); }) /
               static_cast<double>(rows.size());
    });
}

}  // namespace spikecube::signal
