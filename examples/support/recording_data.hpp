#pragma once

// Turns a recording into a study's samples, and says on standard error what it did.

#include <iostream>
#include <spikecube/external/read_recording.hpp>
#include <spikecube/signal/event_trials.hpp>
#include <spikecube/signal/light_quality.hpp>

#include "command_line.hpp"

namespace sc = spikecube;

namespace example {

inline void note(const auto&... parts) { std::cerr << sc::text("note: ", parts..., '\n'); }

inline sc::recording kept_of(sc::signal::screened found) {
    for (const auto& [name, reason] : found.dropped) note("dropped ", name, ", which ", reason);
    return std::move(found.kept);
}

/// An X_events.tsv beside X_eeg.edf, or the like, replaces its events.
inline sc::recording with_bids_events(const sc::io::path& file, sc::recording whole) {
    const std::string name = file.filename().string();
    const auto table = file.parent_path() / (name.substr(0, name.rfind('_')) + "_events.tsv");
    if (std::filesystem::exists(table)) {
        note("the events are those of ", table.string());
        std::erase_if(whole.events, std::not_fn(sc::signal::is_break));
        std::ranges::move(sc::io::read_events(table), std::back_inserter(whole.events));
    }
    return whole;
}

/// The parts that are like the first, joined.
inline sc::recording whole_recording(const sc::io::path& file) {
    sc::list<sc::recording> parts = sc::external::read_parts(file);
    const sc::index all = parts.count();
    const auto differs = [&](const auto& part) { return !sc::signal::are_alike(parts[0], part); };
    parts.erase(std::remove_if(parts.begin() + 1, parts.end(), differs), parts.end());
    if (parts.count() < all)
        note("left out ", all - parts.count(), " of ", all,
             " parts, whose rates or channels differ from the first's");
    return parts.count() == 1 ? with_bids_events(file, std::move(parts[0]))
                              : sc::signal::join(std::move(parts));
}

/// Without bad channels, and without triggers, which would give the labels away. Light becomes
/// haemoglobin.
inline sc::recording usable_signals(sc::recording whole) {
    namespace signal = sc::signal;
    sc::list<sc::index> rows = sc::indices(whole.signal.rows());
    for (sc::index c = 0; c < whole.channels.count(); ++c)
        if (const std::string& name = whole.channels[c].name; sc::io::detail::is_one_of(
                name, {"status", "trigger", "trig", "stim", "marker", "sti 014", "sti101"})) {
            note("dropped ", name, ", which holds triggers");
            std::erase(rows, c);
        }
    if (rows.count() < whole.signal.rows()) whole = signal::keep_rows(whole, rows);

    if (!signal::is_light(whole)) return kept_of(signal::drop_bad_channels(whole));
    note("light is converted to haemoglobin");
    whole = kept_of(signal::drop_bad_pairs({.min_coupling = 0}, whole));
    return signal::haemoglobin({}, signal::optical_density(std::move(whole)));
}

/// The trials that `--events` and `--epoch` ask for, or the usual ones.
inline sc::dataset trials_of(const arguments& given, sc::recording whole) {
    sc::list<std::string> labels = given.events;
    if (labels.empty()) labels = sc::signal::repeated_labels(whole);
    sc::require(!labels.empty(), "there are no trials to label: of its ", whole.events.count(),
                " events, no stimulus occurs twice");
    sc::signal::epoching window = sc::signal::usual_epoching(whole, labels);
    if (!given.epoch.empty()) window = {given.epoch[0], given.epoch[1], labels};
    sc::signal::epochs pieces = sc::signal::event_trials(window, std::move(whole));

    const sc::targets& found = pieces.data.targets;
    std::string counts;
    for (sc::index k = 0; const sc::index size : found.class_sizes())
        counts += sc::text(size, " x '", found.classes[k++], "', ");
    note("trials from ", window.from, " s to ", window.to, " s: ", counts, pieces.skipped.count(),
         " skipped; --epoch and --events choose others");
    return std::move(pieces.data);
}

/// A sample for each stretch between breaks.
inline sc::dataset stretches_of(sc::recording whole) {
    sc::dataset data{.samples = {}, .channels = whole.channels};
    for (sc::recording& part : sc::signal::unbroken(std::move(whole)))
        data.samples.push_back(std::move(part.signal));
    return data;
}

}  // namespace example
