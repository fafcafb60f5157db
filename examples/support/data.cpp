#include "data.hpp"

#include <spikecube/synthetic/eeg.hpp>

#include "recording_data.hpp"

#ifdef SPIKECUBE_HAS_MAT
#include <spikecube/external/starplus.hpp>
#endif

namespace example {

namespace {

study_data samples_of(const arguments& given, labels use, sc::recording whole) try {
    sc::require(whole.signal.size() > 0, "it has annotations, but no signals");
    const bool is_asked = !given.events.empty() || !given.epoch.empty();
    const bool is_cut = is_asked || use == labels::needed ||
                        (use == labels::welcome && !sc::signal::repeated_labels(whole).empty());
    const double rate_hz = whole.rate_hz;
    whole = usable_signals(std::move(whole));
    return {is_cut ? trials_of(given, std::move(whole)) : stretches_of(std::move(whole)), rate_hz};
} catch (const sc::error& problem) {
    sc::fail(given.data, ": ", problem.what());
}

}  // namespace

study_data load(const arguments& given, labels use, const sc::io::read_options& options) {
    const auto ready_made = [&](sc::dataset data, double rate_hz = 0) {
        sc::require(given.events.empty() && given.epoch.empty(),
                    "--events and --epoch need a continuous recording, but these data are samples");
        return study_data{std::move(data), rate_hz};
    };
    if (given.data.empty()) return ready_made(sc::synthetic::generate(sc::synthetic::eeg{}));
    const sc::io::path file = given.data;
    const std::string type = sc::lower_case(file.extension().string());
    if (std::filesystem::is_directory(file) || type.empty() || type == ".ts")
        return ready_made(sc::io::read_dataset(file, options));
#ifdef SPIKECUBE_HAS_MAT
    if (type == ".mat") return ready_made(sc::external::read_starplus(file), 2);
    if (type == ".set") {
        sc::external::eeglab_set set = sc::external::read_eeglab(file);
        if (set.parts.count() > 1) return ready_made(set.epochs(), set.parts[0].rate_hz);
        return samples_of(given, use, with_bids_events(file, std::move(set.parts[0])));
    }
#endif
    return samples_of(given, use, whole_recording(file));
}

sc::dataset labelled_data(const arguments& given, const sc::io::read_options& options) {
    sc::dataset data = load(given, labels::needed, options).data;
    sc::require(
        data.targets.count() > 0, given.data,
        " has no labels: it needs samples.csv with a label column, or tar_class_labels.csv");
    return data;
}

}  // namespace example
