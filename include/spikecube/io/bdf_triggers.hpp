#pragma once

// The triggers in BioSemi's Status channel, whose low 16 bits are the trigger lines.

#include <spikecube/core/recording.hpp>
#include <string>

namespace spikecube::io::detail {

/// Adds an event wherever the code of `status_at(step)` rises, which lasts until it changes.
void add_triggers(const auto& status_at, index steps, double rate_hz, double start,
                  list<event>& events) {
    const auto code_at = [&](index t) { return status_at(t) & 0xFFFF; };
    const auto seconds = [&](index count) { return static_cast<double>(count) / rate_hz; };
    int before = code_at(0);
    for (index first = 0, end = 0; first < steps; first = end) {
        const int code = code_at(first);
        while (end < steps && code_at(end) == code) ++end;
        if (code > before)
            events.push_back({std::to_string(code), start + seconds(first), seconds(end - first)});
        before = code;
    }
}

}  // namespace spikecube::io::detail
