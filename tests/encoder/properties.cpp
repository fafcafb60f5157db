#include <spikecube/encoder/bsa.hpp>
#include <spikecube/encoder/moving_window.hpp>
#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/encoder/population_rank.hpp>
#include <spikecube/encoder/rank_order.hpp>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/encoder/tbr.hpp>

#include "support/check.hpp"
#include "support/refusals.hpp"
#include "support/signals.hpp"

namespace {

using invertible_encoders = std::tuple<sc::encoder::tbr, sc::encoder::step_forward,
                                       sc::encoder::moving_window, sc::encoder::bsa>;
using all_encoders = decltype(std::tuple_cat(
    invertible_encoders{},
    std::tuple<sc::encoder::multi_scale, sc::encoder::rank_order, sc::encoder::population_rank>{}));

template <class Encoder>
sc::spike_trains first_encoded(const sc::list<sc::series>& samples) {
    return sc::encoder::encode(Encoder{}.fit(support::refs(samples)), samples[0]);
}

/// The summed difference of two spike trains, relative to the first one's spikes.
double disagreement(const sc::spike_trains& a, const sc::spike_trains& b) {
    return (a.cast<double>() - b.cast<double>()).cwiseAbs().sum() /
           a.cast<double>().cwiseAbs().sum();
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("An encoder gives the same spikes in chunks of any size", "",
                        all_encoders) {
    const auto samples = support::wandering(3, 5, 60);
    const auto fitted = TestType{}.fit(support::refs(samples));
    const sc::spike_trains whole = sc::encoder::encode(fitted, samples[0]);
    CHECK_FALSE(whole.isZero());
    for (const sc::index size : {1, 2, 7, 59}) {
        sc::encoder::stream stream(fitted);
        for (sc::index t = 0; t < 60; t += size) {
            const sc::index steps = std::min(size, 60 - t);
            REQUIRE(support::distance(stream.push(samples[0].middleCols(t, steps)),
                                      whole.middleCols(t, steps)) == 0);
        }
    }
}

TEMPLATE_LIST_TEST_CASE("An encoder does not depend on units or offsets", "", all_encoders) {
    const auto samples = support::wandering(6, 4, 200);
    for (const auto& [scale, offset] : {std::pair{1e-6F, 0.0F}, {1.0F, 4000.0F}, {1e6F, 0.0F}}) {
        auto changed = samples;
        for (sc::series& x : changed) x = x.array() * scale + offset;
        CHECK(disagreement(first_encoded<TestType>(samples), first_encoded<TestType>(changed)) <
              0.01);
    }
}

TEMPLATE_LIST_TEST_CASE("An encoder is silent on a flat channel and at the first step", "",
                        all_encoders) {
    auto samples = support::wandering(6, 3, 50);
    samples[0].row(1).setConstant(7);
    for (sc::series& x : samples) x.row(2).setConstant(4000);
    const sc::spike_trains trains = first_encoded<TestType>(samples);
    CHECK_FALSE(trains.isZero());
    CHECK(trains.col(0).isZero());
    for (sc::index line = 0; line < trains.rows(); ++line)
        CHECK((line % 3 == 0 || trains.row(line).isZero()));
}

TEMPLATE_LIST_TEST_CASE("An artefact in training does not ruin an encoder", "", all_encoders) {
    const auto clean = support::wandering(60, 4, 200);
    for (const float size : {450.0F, 1e30F}) {
        auto spoilt = clean;
        for (sc::index t = 50; t < 90; t += 2) spoilt[1].col(t).array() += size;
        const double before =
            first_encoded<TestType>(clean).template cast<double>().cwiseAbs().sum();
        CHECK(first_encoded<TestType>(spoilt).template cast<double>().cwiseAbs().sum() ==
              Approx(before).epsilon(0.03));
    }
}

TEMPLATE_LIST_TEST_CASE("An encoder refuses another number of channels", "", all_encoders) {
    const auto samples = support::wandering(1, 3, 20);
    CHECK_REFUSED(
        sc::encoder::encode(TestType{}.fit(support::refs(samples)), sc::series::Zero(2, 9)),
        "fitted to 3 channels, but the signal has 2");
    CHECK_REFUSED(TestType{}.fit({}), "no samples");
}

TEMPLATE_LIST_TEST_CASE("A fitted threshold reconstructs new signals better", "",
                        invertible_encoders) {
    const auto training = support::wandering(10, 2, 200, 1);
    const auto fresh = support::wandering(10, 2, 200, 2);
    const auto error_with = [&](const TestType& encoder) {
        return sc::encoder::reconstruction_error(encoder.fit(support::refs(training)),
                                                 support::refs(fresh))
            .sum();
    };
    CHECK(error_with({.threshold = 0.05F, .minimise_error = true}) <
          error_with({.threshold = 0.05F}));
    CHECK(error_with({.minimise_error = true}) < 1.05 * error_with({}));
}

TEST_CASE("Step-forward and BSA rebuild a smooth signal") {
    const sc::series wave = (Eigen::ArrayXf::LinSpaced(600, 0, 18).sin() * 10 + 50).transpose();
    const sc::series_refs samples{std::cref(wave)};
    const auto stepping = sc::encoder::step_forward{.threshold = 0.5F}.fit(samples);
    CHECK(support::distance(stepping.decode(sc::encoder::encode(stepping, wave), wave.col(0)),
                            wave) <= 0.5);
    // The signal's variance is 50.
    CHECK(sc::encoder::reconstruction_error(sc::encoder::bsa{}.fit(samples), samples)[0] < 3);
}

TEMPLATE_LIST_TEST_CASE("An encoder refuses spoilt signals and parameters", "", all_encoders) {
    const sc::dataset good{support::wandering(4, 3, 20)};
    support::check_spoilt_signals(good, [](const sc::dataset& data) {
        static_cast<void>(TestType{}.fit(support::refs(data.samples)));
    });
    support::check_parameters(TestType{}, [&](const TestType& each) {
        static_cast<void>(each.fit(support::refs(good.samples)));
    });
    const auto fitted = TestType{}.fit(support::refs(good.samples));
    CHECK_REFUSED(sc::encoder::encode(fitted, sc::series(3, 0)), "3 channels and 0 steps");
    sc::encoder::stream live(fitted);
    CHECK_REFUSED(live.push(sc::series::Constant(3, 2, NAN)), "channel 1, step 1 is nan");
    CHECK(live.push(good.samples[0]) == sc::encoder::encode(fitted, good.samples[0]));
}

TEMPLATE_LIST_TEST_CASE("An encoder treats channels alike in any order", "", all_encoders) {
    for (sc::seed_type seed = 0; seed < 10; ++seed) {
        sc::generator random(seed);
        sc::list<sc::index> order = sc::indices(2 + random.below(20));
        random.shuffle(order);
        const auto samples = support::wandering(3, order.count(), 30 + random.below(50), seed);
        auto shuffled = samples;
        for (sc::series& x : shuffled) x = sc::with_channels(x, order);
        const sc::spike_trains usual = first_encoded<TestType>(samples);
        sc::spike_trains expected = usual;
        for (sc::index row = 0; row < usual.rows(); ++row)
            expected.row(row) = usual.row(row - row % order.count() + order[row % order.count()]);
        CHECK(disagreement(expected, first_encoded<TestType>(shuffled)) < 0.01);
    }
}

TEMPLATE_LIST_TEST_CASE("An encoder's spikes do not depend on later steps", "", all_encoders) {
    for (sc::seed_type seed = 0; seed < 10; ++seed) {
        const auto samples = support::wandering(3, 4, 60, seed);
        const auto fitted = TestType{}.fit(support::refs(samples));
        const sc::index cut = 1 + sc::generator(seed).below(59);
        sc::series changed = samples[1];
        changed.leftCols(cut) = samples[0].leftCols(cut);
        CHECK(sc::encoder::encode(fitted, changed).leftCols(cut) ==
              sc::encoder::encode(fitted, samples[0]).leftCols(cut));
    }
}
