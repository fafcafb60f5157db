#pragma once

// Time stamps, as numbers of seconds.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <span>
#include <spikecube/io/split.hpp>
#include <string_view>

namespace spikecube::io::detail {

/// The seconds of a time of day, hh:mm:ss with any decimals.
inline std::optional<double> clock_seconds(std::string_view s) {
    if (s.ends_with('Z')) s.remove_suffix(1);
    if (s.size() < 7 || std::ranges::count(s, ':') != 2) return std::nullopt;
    double seconds = 0;
    for (const std::string_view part : split(s, ':')) {
        const auto value = typed_number(part);
        if (!value || std::isnan(*value) || *value < 0 || *value > 1e6) return std::nullopt;
        seconds = seconds * 60 + *value;
    }
    return seconds;
}

/// The seconds of a time of day, or since 1970 of a date, yyyy-mm-dd, that may have one.
inline std::optional<double> stamp_seconds(std::string_view s) {
    namespace time = std::chrono;
    if (s.size() < 10 || s[4] != '-' || s[7] != '-') return clock_seconds(s);
    const auto field = [&](std::size_t first, std::size_t size) {
        return plain_number<unsigned>(s.substr(first, size)).value_or(0);
    };
    const time::year_month_day date(time::year(static_cast<int>(field(0, 4))),
                                    time::month(field(5, 2)), time::day(field(8, 2)));
    const auto clock = s.size() == 10 ? 0.0 : clock_seconds(s.substr(11));
    if (!date.ok() || !clock) return std::nullopt;
    return time::duration<double>(time::sys_days(date).time_since_epoch()).count() + *clock;
}

/// The seconds in a unit of time, or 0 if it is unknown.
inline double seconds_in(std::string_view unit) {
    if (is_one_of(unit, {"s", "sec", "secs", "second", "seconds"})) return 1;
    if (is_one_of(unit, {"ms", "msec", "millis", "milliseconds"})) return 1e-3;
    if (is_one_of(unit, {"us", "\xC2\xB5s", "\xCE\xBCs", "microseconds"})) return 1e-6;
    if (is_one_of(unit, {"ns", "nanoseconds"})) return 1e-9;
    return is_one_of(unit, {"min", "minutes"}) ? 60 : 0;
}

/// The lower median of the steps between two or more times.
inline double usual_step(std::span<const double> times) {
    list<double> steps;
    for (std::size_t t = 1; t < times.size(); ++t) steps.push_back(times[t] - times[t - 1]);
    const auto middle = steps.begin() + (steps.count() - 1) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

/// The first time that follows the one before by more than 1.5 usual steps or less than half of
/// one, or else 0.
inline index first_uneven(const list<double>& times) {
    if (times.count() < 2) return 0;
    const double usual = usual_step(times);
    for (index t = 1; t < times.count(); ++t)
        if (!(std::abs(times[t] - times[t - 1] - usual) < usual / 2)) return t;
    return 0;
}

}  // namespace spikecube::io::detail
