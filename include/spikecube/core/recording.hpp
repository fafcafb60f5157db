#pragma once

#include <spikecube/core/dataset.hpp>
#include <string>

namespace spikecube {

/// Something that happened during a recording.
struct event {
    std::string label;
    double onset = 0;     ///< in seconds from the first step
    double duration = 0;  ///< in seconds

    bool operator==(const event&) const = default;

    void validate() const {
        require(std::isfinite(onset), "an event '", label, "' has onset ", onset);
    }
};

/// By onset. Ties keep their order.
[[nodiscard]] inline list<event> in_time_order(const list<event>& events) {
    for (const event& each : events) each.validate();
    return pick(events, order_by(events.count(), [&](index i) { return events[i].onset; }));
}

/// One continuous signal, as a device wrote it.
struct recording {
    series signal;
    list<channel> channels{};
    list<std::string> units{};  ///< per channel, such as "uV"; may be empty
    double rate_hz = 0;         ///< 0 if the file does not say
    list<event> events{};
    list<double> distances_mm{};  ///< fNIRS, per channel: from source to detector; may be empty

    /// The step that is nearest to a time, or the number of steps in a span.
    [[nodiscard]] double step_at(double seconds) const { return std::nearbyint(seconds * rate_hz); }
};

}  // namespace spikecube
