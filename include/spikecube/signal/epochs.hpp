#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/signal/channels.hpp>
#include <string>

namespace spikecube::signal {

/// Which events to cut out, and how much around each. Both ends are included, as in MNE.
struct epoching {
    double from = -0.2;          ///< in seconds after the onset
    double to = 0.8;             ///< likewise
    list<std::string> labels{};  ///< the classes, in order; if empty, all, as they first occur

    void validate() const {
        require_finite("epoching.from", from);
        require_at_least("epoching.to", to, from);
        for (const std::string& label : labels)
            require(std::ranges::count(labels, label) == 1, "label '", label, "' is listed twice");
    }
};

/// The pieces of a recording around its events.
struct epochs {
    dataset data;           ///< a sample per event, labelled as it is
    double start = 0;       ///< the time of each sample's first step, in seconds after the onset
    double rate_hz = 0;     ///< as in the recording
    list<event> skipped{};  ///< those whose piece would pass an end of the recording
};

/// Cuts a piece around each chosen event. Times are rounded to the nearest step.
[[nodiscard]] inline epochs cut(const epoching& settings, const recording& whole) {
    settings.validate();
    detail::validate_recording(whole);
    require_positive("the sampling rate", whole.rate_hz);
    detail::require_events(whole, settings.labels);

    const double from = whole.step_at(settings.from);
    const double steps = whole.step_at(settings.to) - from + 1;
    const auto length = static_cast<double>(whole.signal.cols());
    epochs pieces{{{}, {{}, settings.labels}, whole.channels}, from / whole.rate_hz, whole.rate_hz};
    for (const event& each : whole.events) {
        if (!settings.labels.empty() && std::ranges::count(settings.labels, each.label) == 0)
            continue;
        const double first = whole.step_at(each.onset) + from;
        if (first >= 0 && first + steps <= length) {
            pieces.data.samples.emplace_back(
                whole.signal.middleCols(static_cast<index>(first), static_cast<index>(steps)));
            pieces.data.targets.add(each.label);
        } else {
            pieces.skipped.push_back(each);
        }
    }
    require(pieces.data.count() > 0, "none of the ", pieces.skipped.count(), " events has ",
            settings.from, " s to ", settings.to, " s within the recording, which lasts ",
            length / whole.rate_hz, " s");
    return pieces;
}

}  // namespace spikecube::signal
