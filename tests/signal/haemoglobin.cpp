#include <spikecube/signal/haemoglobin.hpp>

#include "recordings.hpp"

namespace {

sc::recording two_optode_pairs() {
    return {support::jagged_signal().topRows(4).array() + 1000,
            {{"S1_D1 760"}, {"S1_D1 850"}, {"S2_D1 760"}, {"S2_D1 850"}},
            {"V", "V", "V", "V"}};
}

}  // namespace

TEST_CASE("Optical density and haemoglobin agree with MNE in any order of channels") {
    sc::recording density = sc::signal::optical_density(two_optode_pairs());
    CHECK(support::distance(
              density.signal.col(7),
              Eigen::Vector4d(0.0097345168, -0.0085347384, -0.024411516, 0.036220332)) < 1e-8);
    const sc::signal::beer_lambert law{.distances_mm = {30, 42}};
    const sc::recording blood = haemoglobin(law, density);
    CHECK(support::distance(blood.signal.col(7), Eigen::Vector4d(-0.39016289, 0.29929378, 1.0194686,
                                                                 -0.65742683)) < 2e-7);
    CHECK(blood.channels[3].name == "S2_D1 hbr");
    CHECK(blood.units[0] == "uM");

    density.signal.row(1).swap(density.signal.row(2));
    std::swap(density.channels[1], density.channels[2]);
    CHECK(support::distance(haemoglobin(law, density).signal, blood.signal) == 0);
}

TEST_CASE("Extinction coefficients are interpolated between 650 and 950 nm") {
    CHECK(sc::signal::extinction(651).isApprox(Eigen::RowVector2d(362.4, 3696.38)));
    CHECK(sc::signal::extinction(950).isApprox(Eigen::RowVector2d(1204, 602.24)));
    CHECK_REFUSED(sc::signal::extinction(951), "between 650 and 950, but is 951");
}

TEST_CASE("Haemoglobin needs positive intensities in named pairs") {
    sc::recording light = two_optode_pairs();
    sc::recording density = sc::signal::optical_density(light);
    const sc::signal::beer_lambert law{{30}};
    CHECK_REFUSED(haemoglobin(sc::signal::beer_lambert{}, density), "has 0 distances");
    CHECK_REFUSED(haemoglobin(law, light), "needs optical densities");
    CHECK_REFUSED(haemoglobin(sc::signal::beer_lambert{{30, 30, 30}}, density), "3 distances");
    CHECK_REFUSED(haemoglobin(law, sc::signal::drop_channels(density, {"S2_D1 760"})),
                  "pair S2_D1 needs 2 channels, but has 1");
    density.channels[1].name = "S1_D1 760";
    CHECK_REFUSED(haemoglobin(law, density), "are at 760 nm");
    density.channels[1].name = "S1_D1 red";
    CHECK_REFUSED(haemoglobin(law, density), "needs a pair and a wavelength");
    light.signal(2, 4) = 0;
    CHECK_REFUSED(sc::signal::optical_density(light), "channel 3 (S2_D1 760), step 5 is 0");
}
