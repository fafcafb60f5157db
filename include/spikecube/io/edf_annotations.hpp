#pragma once

// The time-stamped annotation lists of EDF+, section 2.2 of its specification.

#include <cmath>
#include <optional>
#include <spikecube/core/recording.hpp>
#include <spikecube/io/file.hpp>
#include <spikecube/io/split.hpp>
#include <string_view>

namespace spikecube::io::detail {

/// Adds the events in one record's annotation signal. Returns the record's start, if it is given.
inline std::optional<double> read_edf_annotations(std::string_view bytes, list<event>& events,
                                                  std::string_view file, index record) {
    const auto seconds = [&](std::string_view digits) {
        const auto value = typed_number(digits);
        if (!value || !(std::abs(*value) < 1e15))
            fail(file, ", record ", record + 1, ": the annotation time ",
                 quote(device_text(digits)), " is not a number");
        return *value;
    };
    std::optional<double> start;
    for (const std::string_view stamped : split(bytes, '\0')) {
        if (stamped.empty()) continue;
        const auto parts = split(stamped, '\x14');
        const auto times = split(parts[0], '\x15');
        const double onset = seconds(times[0]);
        const double duration = times.count() > 1 && !times[1].empty() ? seconds(times[1]) : 0;
        require(duration >= 0, file, ", record ", record + 1,
                ": an annotation has a negative duration");
        if (!start && parts.count() > 1 && parts[1].empty()) start = onset;
        for (index p = 1; p < parts.count(); ++p)
            if (!parts[p].empty()) events.push_back({device_text(parts[p]), onset, duration});
    }
    return start;
}

}  // namespace spikecube::io::detail
