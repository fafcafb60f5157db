#pragma once

// The sampling rate that a table's column of times gives.

#include <algorithm>
#include <cmath>
#include <optional>
#include <spikecube/core/formulas.hpp>
#include <spikecube/io/times.hpp>
#include <string>
#include <string_view>

namespace spikecube::io::detail {

/// A heading such as "Time (ms)", in two parts.
struct time_heading {
    bool is_time = false;
    std::string unit;

    explicit time_heading(std::string_view heading) {
        const std::string_view word = heading.substr(0, heading.find_first_of(" _([/"));
        is_time = is_one_of(word, {"time", "times", "timestamp", "timestamps"});
        unit = lower_case(heading.substr(word.size()));
        std::erase_if(unit, [](char c) { return std::string_view(" _()[]/").find(c) < 7; });
        if (unit.starts_with("stamp")) unit.erase(0, 5);
    }

    /// The unit in seconds, or 0 if there is none that is known.
    [[nodiscard]] double seconds() const { return seconds_in(unit); }

    /// Whether it says no more than that it is the time, unlike "time_to_peak".
    [[nodiscard]] bool is_plain() const { return is_time && (unit.empty() || seconds() > 0); }
};

/// The time of each row of a table.
class time_column {
public:
    time_column(index column, const time_heading& heading)
        : column_(column), unit_(heading.seconds()) {}

    [[nodiscard]] index column() const { return column_; }

    void add(double time, index line) {
        times_.push_back(time);
        lines_.push_back(line);
    }

    void add(std::string_view content, index line) {
        const auto number = typed_number(content);
        const auto stamp = number ? std::nullopt : stamp_seconds(content);
        if (stamp) unit_ = 1;
        if (const auto time = number ? number : stamp; time && std::isfinite(*time))
            add(*time, line);
        else if (!illegible_)
            illegible_ = {std::string(content), {line, column_ + 1}};
    }

    /// The rate, or 0 if the times do not tell it. Without a unit, steps below 1 are in seconds.
    [[nodiscard]] double rate_hz(std::string_view file) const {
        constexpr double jitter_seconds = 0.05;  // wireless devices stamp whole packets
        if (illegible_ && !times_.empty())
            fail(file, ", ", illegible_->at, ": ", quote(illegible_->content), " is not a time");
        if (times_.count() < 2) return 0;
        const double step = fitted_step();
        if (unit_ == 0 && std::abs(step) >= 1) return 0;
        const double unit = unit_ == 0 ? 1 : unit_;
        const double rate = 1 / (step * unit);
        const bool only_jitters = step > 0 && stray(step) * unit <= jitter_seconds;
        if (!only_jitters && first_uneven(times_) > 0) {
            const index t = worst_step(step);
            fail(file, ", ", place{lines_[t], column_ + 1}, ": the time moves by ",
                 times_[t] - times_[t - 1], ", unlike in the other rows; split the file there,",
                 " or remove the times to take the rows as even");
        }
        // Times are written to a few decimals, so a whole rate that fits about as well is the one.
        const double whole = std::round(rate);
        const double slack = 2 * stray(step) + 1e-6 * step + 1e-15 * std::abs(times_.back());
        const bool fits = whole > 0 && stray(1 / (whole * unit)) <= slack;
        if (!std::isnormal(rate)) return 0;
        return fits ? whole : rate;
    }

private:
    /// The least-squares slope.
    [[nodiscard]] double fitted_step() const {
        const index count = times_.count();
        const auto row = [&](index t) { return static_cast<double>(2 * t - count + 1) / 2; };
        return sum_over(count, [&](index t) { return row(t) * (times_[t] - times_[0]); }) /
               sum_over(count, [&](index t) { return squared(row(t)); });
    }

    /// How far the times get from those of even steps.
    [[nodiscard]] double stray(double step) const {
        double most = 0;
        for (index t = 0; t < times_.count(); ++t)
            most = std::max(most, std::abs(times_[t] - times_[0] - static_cast<double>(t) * step));
        return most;
    }

    [[nodiscard]] index worst_step(double step) const {
        const auto miss = [&](index t) { return std::abs(times_[t] - times_[t - 1] - step); };
        index worst = 1;
        for (index t = 2; t < times_.count(); ++t)
            if (miss(t) > miss(worst)) worst = t;
        return worst;
    }

    index column_;
    double unit_;
    std::optional<cell> illegible_;  ///< the first; if all are, they are in a form not known here
    list<double> times_;
    list<index> lines_;
};

}  // namespace spikecube::io::detail
