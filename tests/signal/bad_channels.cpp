#include <numbers>
#include <spikecube/core/random.hpp>
#include <spikecube/signal/light_quality.hpp>

#include "support/check.hpp"

namespace {

/// Pairs at 10 Hz that all see a pulse of 1.1 Hz through a little noise.
sc::recording pulsing_light(sc::index pairs) {
    sc::recording light{0.002F * sc::generator(3).normal(2 * pairs, 1000)};
    light.signal.array().rowwise() +=
        1 + 0.02F * (Eigen::ArrayXf::LinSpaced(1000, 0, 99.9F) * 2.2F * std::numbers::pi_v<float>)
                        .sin()
                        .transpose();
    for (sc::index c = 0; c < 2 * pairs; ++c)
        light.channels.push_back({sc::text('S', c / 2 + 1, "_D1 ", c % 2 == 0 ? 760 : 850)});
    light.rate_hz = 10;
    light.distances_mm = sc::list<double>(2 * pairs, 30);
    return light;
}

}  // namespace

TEST_CASE("Channels that are flat or not finite are dropped and named") {
    const sc::recording whole{sc::series{{1, 2, 3}, {4, 4, 4}, {1, NAN, INFINITY}, {-1, 0, 1}},
                              {{"A"}, {"B"}, {"C"}, {"A"}}};
    const auto [kept, dropped] = sc::signal::drop_bad_channels(whole);
    CHECK(dropped == sc::list<sc::signal::bad_channel>{{"B", "is flat"},
                                                       {"C", "is not finite at 2 of 3 steps"}});
    CHECK(kept.signal == sc::series{{1, 2, 3}, {-1, 0, 1}});
    CHECK_REFUSED(sc::signal::drop_bad_channels({sc::series::Ones(2, 5)}),
                  "all 2 channels are bad: channel 1 is flat");
}

TEST_CASE("An fNIRS pair is dropped whole, for each kind of fault") {
    sc::recording light = pulsing_light(8);
    light.signal(2, 5) = NAN;
    light.signal(5, 7) = 0;
    light.signal.row(6).setConstant(2);
    light.signal(8, 9) = 100;
    light.signal.row(10) = 1 + 0.02F * sc::generator(4).normal(1, 1000).array();
    light.distances_mm[12] = light.distances_mm[13] = 8;
    const auto [kept, dropped] = sc::signal::drop_bad_pairs({.min_distance_mm = 10}, light);
    REQUIRE(dropped.count() == 12);
    CHECK(dropped[0] == sc::signal::bad_channel{"S2_D1 760", "is not finite at 1 of 1000 steps"});
    CHECK(dropped[1] == sc::signal::bad_channel{"S2_D1 850", "is paired with S2_D1 760"});
    CHECK(dropped[3].reason == "is not positive at 1 of 1000 steps");
    CHECK(dropped[4].reason == "is flat");
    CHECK(dropped[6].reason == "has an SNR of 0.35");
    CHECK(dropped[9].reason.starts_with("has a scalp coupling of"));
    CHECK(dropped[11].reason == "spans only 8 mm");
    CHECK(sc::signal::haemoglobin({}, sc::signal::optical_density(kept)).channels[2].name ==
          "S8_D1 hbo");

    CHECK(sc::signal::drop_bad_pairs({0, 0}, light).dropped.count() == 6);
    light.rate_hz = 2;  // too slow to show a pulse
    CHECK(sc::signal::drop_bad_pairs({}, light).dropped.count() == 8);
    CHECK_REFUSED(sc::signal::drop_bad_pairs({.min_coupling = 2}, light), "between 0 and 1");
}

TEST_CASE("Haemoglobin is recovered from three wavelengths at the recording's own distance") {
    const Eigen::Vector2d micromoles(2, -0.5);
    sc::recording density{.signal = sc::series(3, 1), .distances_mm = {25, 25, 25}};
    for (sc::index c = 0; const double nm : {780, 805, 830}) {
        density.channels.push_back({sc::text("S1_D1 ", nm)});
        density.signal(c++, 0) =
            static_cast<float>(2.303 * sc::signal::extinction(nm).dot(micromoles) * 1e-6 * 2.5 * 6);
    }
    CHECK(support::distance(sc::signal::haemoglobin({}, density).signal, micromoles) < 1e-5);
}
