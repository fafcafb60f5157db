#pragma once

// The series of a .ts file with time stamps: (time,value),(time,value):...

#include <cmath>
#include <spikecube/io/number_rows.hpp>
#include <spikecube/io/times.hpp>
#include <string_view>

namespace spikecube::io::detail {

/// Splits at the colons that follow a closing bracket, since a time of day has its own.
inline row_cells split_stamped(std::string_view line) {
    row_cells parts;
    for (auto colon = line.find(':'); colon != std::string_view::npos;) {
        const std::string_view part = trimmed(line.substr(0, colon));
        if (part.ends_with(')')) {
            parts.push_back(part);
            line = trimmed(line.substr(colon + 1));
        }
        colon = line.find(':', part.ends_with(')') ? 0 : colon + 1);
    }
    parts.push_back(line);
    return parts;
}

/// Leaves the values of `(time,value),...` in the cells, and returns the times.
inline list<double> take_stamps(row_cells& cells, std::string_view at) {
    row_cells values;
    list<double> times;
    for (index k = 0; k < cells.count(); k += 2) {
        require(cells[k].starts_with('(') && k + 1 < cells.count() && cells[k + 1].ends_with(')'),
                at, ": ", quote(cells[k]), " does not start a pair (time,value)");
        const std::string_view stamp = trimmed(cells[k].substr(1));
        const auto time = plain_number(stamp) ? plain_number(stamp) : stamp_seconds(stamp);
        require(time && std::abs(*time) < 1e30, at, ": the time stamp ", quote(stamp),
                " is neither a number nor yyyy-mm-dd hh:mm:ss");
        times.push_back(*time);
        values.push_back(trimmed(cells[k + 1].substr(0, cells[k + 1].size() - 1)));
    }
    const index uneven = first_uneven(times);
    require(uneven == 0, at, ": the time stamps do not rise evenly at step ", uneven + 1,
            "; resample the series to even steps");
    cells = std::move(values);
    return times;
}

}  // namespace spikecube::io::detail
