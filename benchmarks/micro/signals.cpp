#include <spikecube/signal/breaks.hpp>
#include <spikecube/signal/causal.hpp>
#include <spikecube/signal/event_trials.hpp>
#include <spikecube/signal/evoked.hpp>
#include <spikecube/signal/kalman.hpp>
#include <spikecube/signal/light_quality.hpp>
#include <spikecube/signal/notch.hpp>
#include <spikecube/signal/reference.hpp>
#include <spikecube/signal/resample.hpp>
#include <spikecube/signal/runs.hpp>
#include <spikecube/signal/voxels.hpp>
#include <spikecube/synthetic/cohort.hpp>
#include <spikecube/synthetic/fmri.hpp>
#include <spikecube/synthetic/fnirs.hpp>

#include "support/micro.hpp"

namespace {

/// 32 pairs of positive channels at 250 Hz, with an event each second.
sc::recording light(sc::index steps) {
    sc::recording made{.signal = sc::series::Random(64, steps).array() + 10, .rate_hz = 250};
    for (int c = 0; c < 64; ++c)
        made.channels.push_back({sc::text("S1_D", c / 2 + 1, c % 2 == 0 ? " 760" : " 850")});
    made.distances_mm = sc::list<double>(64, 30);
    for (sc::index second = 1; second < steps / 250 - 1; ++second)
        made.events.push_back({"cue", static_cast<double>(second)});
    return made;
}

// The size is the steps.
const bench::registration signals([] {
    using namespace sc::signal;
    bench::table<sc::recording>("signal", {2000, 50'000}, light)
        .per("values", [](const sc::recording& x) { return x.signal.size(); })
        .TIME("zero_phase", zero_phase(band_pass{}, x))
        .TIME("notch", zero_phase(notch{}, x))
        .TIME("causal", causal(band_pass{}, x))
        .TIME("resample", resample(x, 100))
        .TIME("downsample", downsample(x.signal, 4))
        .TIME("detrend", detrend(x))
        .TIME("detrend_and_scale", detrend_and_scale(x))
        .TIME("kalman", filter(kalman{}, x.signal))
        .TIME("average_reference", average_reference(x))
        .TIME("rereference", rereference(x, {"S1_D1 760"}))
        .TIME("drop_channels", drop_channels(x, {"S1_D1 760"}))
        .TIME("drop_bad_channels", drop_bad_channels(x))
        .TIME("drop_bad_pairs", drop_bad_pairs({.min_coupling = 0}, x))
        .TIME("scalp_coupling", scalp_coupling(x))
        .TIME("optical_density", optical_density(x))
        .TIME("haemoglobin", haemoglobin({}, x))
        .TIME("join_and_unbroken", unbroken(join({x, x})))
        .TIME("cut", cut({}, x))
        .TIME("event_trials", event_trials({0, 0.5, {"cue"}}, x))
        .prepare(
            "subtract_baseline",
            [](const auto& x) { return [all = cut({}, x)] { return subtract_baseline(all); }; })
        .prepare("evoked", [](const auto& x) {
            return [all = cut({}, x)] { return evoked(all.data, "cue"); };
        });

    bench::table<sc::series>("channel", {2000, 500'000},
                             [](sc::index steps) { return sc::series::Random(1, steps); })
        .per("values")
        .TIME("zero_phase", zero_phase(band_pass{}, x, 250))
        .TIME("causal", causal(band_pass{}, x, 250))
        .TIME("resample", resample(x, 2, 5))
        .TIME("downsample", downsample(x, 4))
        .TIME("detrend", detrend(x))
        .TIME("yule_walker", yule_walker(x.row(0).transpose().template cast<double>(), 8))
        .TIME("burg", burg({x}, 0, 8));
});

// The size is the runs of a session, or the samples, people, steps or seconds to generate.
const bench::registration generators([] {
    using namespace sc::synthetic;
    using sc::signal::apply_mask;
    bench::table<fmri_session>("fmri", {2, 12},
                               [](sc::index n) { return generate(fmri{.runs = n}); })
        .per("values", [](const fmri_session& x) { return x.bold.values.size(); })
        .TIME("generate", generate(fmri{.runs = x.shown.runs.back() - x.shown.runs[0] + 1}))
        .TIME("apply_mask", apply_mask(x.bold, x.brain))
        .prepare("split_and_cut_runs", [](const fmri_session& x) {
            return [&x, whole = apply_mask(x.bold, x.brain)] {
                return sc::signal::cut_runs({0, 10, {"face"}},
                                            sc::signal::split_runs(whole, x.shown));
            };
        });

    bench::table<sc::index>("generate", {120, 1200}, std::identity{})
        .TIME("eeg", bench::eeg(x))
        .TIME("cohort", generate(cohort{x}))
        .TIME("coupled_noise", generate(coupled_noise{16, x}))
        .TIME("fnirs", generate(fnirs{.seconds = static_cast<double>(x)}));
});

}  // namespace
