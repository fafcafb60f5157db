#include <spikecube/signal/autoregression.hpp>
#include <spikecube/signal/bad_channels.hpp>
#include <spikecube/signal/causal.hpp>
#include <spikecube/signal/event_trials.hpp>
#include <spikecube/signal/kalman.hpp>
#include <spikecube/signal/light_quality.hpp>
#include <spikecube/signal/notch.hpp>
#include <spikecube/signal/reference.hpp>
#include <spikecube/signal/resample.hpp>
#include <spikecube/signal/runs.hpp>

#include "support/refusals.hpp"
#include "support/signals.hpp"

namespace {

sc::recording sound_recording() {
    return {support::wandering(1, 2, 400)[0].array() + 500,
            {{"S1_D1 760"}, {"S1_D1 850"}},
            {},
            200,
            {{"go", 0.5}, {"go", 1}},
            {30, 30}};
}

}  // namespace

TEST_CASE("Every step of preparation refuses a spoilt recording") {
    namespace sig = sc::signal;
    using given = const sc::recording&;
    const sc::list<std::function<void(given)>> steps{
        [](given r) { static_cast<void>(sig::zero_phase(sig::band_pass{}, r)); },
        [](given r) { static_cast<void>(sig::causal(sig::notch{}, r)); },
        [](given r) { static_cast<void>(sig::detrend(r)); },
        [](given r) { static_cast<void>(sig::detrend_and_scale(r)); },
        [](given r) { static_cast<void>(sig::average_reference(r)); },
        [](given r) { static_cast<void>(sig::resample(r, 100)); },
        [](given r) { static_cast<void>(sig::cut({}, r)); },
        [](given r) { static_cast<void>(sig::cut_runs({}, {r})); },
        [](given r) { static_cast<void>(sig::event_trials({}, r)); },
        [](given r) { static_cast<void>(sig::optical_density(r)); },
        [](given r) { static_cast<void>(sig::haemoglobin({}, r)); },
        [](given r) { static_cast<void>(sig::scalp_coupling(r)); }};
    for (int position = 0; const auto& step : steps) {
        INFO("step " << position++);
        sc::recording spoilt;
        const auto fresh = [&]() -> sc::recording& { return spoilt = sound_recording(); };
        CHECK_NOTHROW(step(fresh()));
        fresh().signal.resize(2, 0);
        CHECK_REFUSED(step(spoilt), "2 channels and 0 steps");
        fresh().signal(1, 2) = NAN;
        CHECK_REFUSED(step(spoilt), "channel 2 (S1_D1 850), step 3 is nan");
        fresh().channels.pop_back();
        CHECK_REFUSED(step(spoilt), "2 channels but 1 names");
        fresh().events[0].onset = NAN;
        CHECK_REFUSED(step(spoilt), "'go' has onset nan");
    }
}

TEST_CASE("Every parameter of preparation is checked") {
    namespace sig = sc::signal;
    sc::recording whole = sound_recording();
    const auto filter = [&](const auto& design) { static_cast<void>(design.sections(200)); };
    support::check_parameters(sig::low_pass{}, filter);
    support::check_parameters(sig::high_pass{}, filter);
    support::check_parameters(sig::band_pass{}, filter);
    support::check_parameters(sig::notch{}, filter);
    support::check_validation<sig::kalman>();
    CHECK_REFUSED(filter(sig::high_pass{1e-9}), "at least 2e-06 at a sampling rate of 200");
    CHECK(sig::zero_phase(sig::low_pass{2.1e-6, 16}, whole).signal.allFinite());
    CHECK(sig::zero_phase(sig::band_pass{2.1e-6, 99.999}, whole).signal.allFinite());
    CHECK_REFUSED(sig::cut({.from = NAN}, whole), "but is nan");
    CHECK_REFUSED(sig::resample(whole, NAN), "but is nan");
    CHECK_REFUSED(sig::resample(sc::series::Zero(1, 50'000), 100'000, 1), "1 x 1 x 5000000000");
    CHECK_REFUSED(sig::drop_bad_pairs({.min_snr = NAN}, whole), "but is nan");
    CHECK_REFUSED(sig::haemoglobin({.pathlength_factor = NAN}, whole), "but is nan");
    CHECK_REFUSED(sig::burg({std::cref(whole.signal)}, 2, 3), "no row 2 in a trial of 2 x 400");
    CHECK_REFUSED(sig::yule_walker(Eigen::ArrayXd::Constant(5, NAN), 1), "value 1 of 5 is nan");
    whole.events[1].duration = NAN;
    CHECK_REFUSED(sig::usual_epoching(whole, {"go"}), "value 2 of 2 is nan");
    whole.rate_hz = NAN;
    CHECK_REFUSED(sig::unbroken(whole), "but is nan");
    CHECK_REFUSED(sig::join({sound_recording(), whole}),
                  "it is at nan Hz, but the first is at 200 Hz");
    CHECK_REFUSED(sig::causal_filter(sig::low_pass{}, PTRDIFF_MAX, 200), "but is 9.22337e+18");
    CHECK_REFUSED(sig::causal_filter(sig::low_pass{}, 0, 200), "but is 0");
}

TEST_CASE("Steps that only rearrange a recording keep NaN but refuse an empty one") {
    namespace sig = sc::signal;
    sc::recording whole = sound_recording();
    whole.signal(1, 2) = NAN;
    CHECK(std::isnan(sig::unbroken(whole)[0].signal(1, 2)));
    CHECK(sig::drop_bad_channels(sig::join({sound_recording(), whole})).kept.signal.rows() == 1);
    CHECK_REFUSED(sig::keep_rows(whole, {}), "keeping 0 of 2 channels");
    whole.signal.resize(2, 0);
    CHECK_REFUSED(sig::unbroken(whole), "2 channels and 0 steps");
    CHECK_REFUSED(sig::keep_rows(whole, {0}), "2 channels and 0 steps");
    CHECK_REFUSED(sig::join({whole}), "part 1: the recording is empty");
    CHECK_REFUSED(sig::join({sound_recording(), whole}), "part 2: the recording is empty");
}

TEST_CASE("Recordings in other units are not joined, however a unit is spelt") {
    sc::recording first = sound_recording();
    sc::recording other = first;
    first.units = {"uV", "\xCE\xBCV"};
    other.units = {"\xC2\xB5V", ""};
    CHECK(sc::signal::join({first, other}).signal.cols() == 2 * first.signal.cols());
    CHECK(sc::signal::average_reference(first).units == first.units);
    other.units[1] = "mV";
    CHECK_REFUSED(sc::signal::join({first, other}), "its channel 2 is in 'mV'");
}

TEST_CASE("Recordings with other channels or labels are refused with the difference") {
    namespace sig = sc::signal;
    const sc::recording first = sound_recording();
    sc::recording other = first;
    std::swap(other.channels[0], other.channels[1]);
    CHECK_REFUSED(sig::join({first, other}),
                  "its channel 1 is 'S1_D1 850', but that of the first is 'S1_D1 760'");
    CHECK_REFUSED(sig::cut_runs({}, {first, sig::keep_rows(first, {0})}),
                  "run 2 has other channels: it has 1 channels, but the first has 2");
    other.channels.clear();
    CHECK_REFUSED(sig::join({first, other}), "it names 0 channels, but the first names 2");

    other.events.push_back({"stop", 1.1});
    CHECK_REFUSED(sig::cut({.labels = {"Go"}}, other), "the labels are 'go', 'stop'");
    CHECK_REFUSED(sig::event_trials({.labels = {"Go"}}, other), "the labels are 'go', 'stop'");
    CHECK_REFUSED(sig::cut_runs({.labels = {"Go"}}, {other}), "of run 1 are 'go', 'stop'");
    for (int k = 0; k < 20; ++k) other.events.push_back({sc::text(k), 1});
    CHECK_REFUSED(sig::cut({.labels = {"Go"}}, other), "'8', '9' and more");
}
