#include <spikecube/encoder/bsa.hpp>
#include <spikecube/encoder/moving_window.hpp>
#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/encoder/population_rank.hpp>
#include <spikecube/encoder/rank_order.hpp>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/encoder/tbr.hpp>

#include "support/check.hpp"
#include "support/signals.hpp"

using support::spikes_of;
using support::trace;

TEST_CASE("Delta encoders have no first spike and ignore an offset") {
    for (const float offset : {0.0F, 1000.0F}) {
        const sc::series rising = trace({5, 6, 6.5F, 8}).array() + offset;
        CHECK(spikes_of(sc::encoder::tbr{.threshold = 1}, rising) == sc::list<int>{0, 1, 0, 1});
        CHECK(spikes_of(sc::encoder::step_forward{.threshold = 1}, rising) ==
              sc::list<int>{0, 1, 0, 1});
        CHECK(spikes_of(sc::encoder::moving_window{.window = 2, .threshold = 1}, rising) ==
              sc::list<int>{0, 1, 1, 1});
    }
}

TEST_CASE("Step-forward catches up with a jump that TBR reports once") {
    const sc::series jump = trace({0, 3, 3, 3, 3, 1.5F});
    CHECK(spikes_of(sc::encoder::tbr{.threshold = 1}, jump) == sc::list<int>{0, 1, 0, 0, 0, -1});
    CHECK(spikes_of(sc::encoder::step_forward{.threshold = 1}, jump) ==
          sc::list<int>{0, 1, 1, 1, 0, -1});
}

TEST_CASE("The adaptive threshold is the mean change plus half its deviation") {
    // The changes are 1, 3, 1 and 3; none is taken across the two samples.
    const sc::list<sc::series> samples{trace({0, 1, 4}), trace({100, 99, 102})};
    CHECK(sc::encoder::tbr{}.fit(support::refs(samples)).thresholds[0] == Approx(2.5));
    CHECK(sc::encoder::tbr{.spread = 2}.fit(support::refs(samples)).thresholds[0] == Approx(4));
}

TEST_CASE("BSA fires at a rate that follows the level") {
    sc::series levels(1, 2000);
    levels << sc::series::Constant(1, 1000, 1), sc::series::Constant(1, 1000, -1);
    levels(0, 0) = 0;
    const auto spikes = spikes_of(sc::encoder::bsa{}, levels);
    CHECK(std::ranges::min(spikes) == 0);
    // One sd either side of the mean is 2/3 and 1/3 of the range.
    CHECK(std::count(spikes.begin(), spikes.begin() + 1000, 1) == Approx(667).margin(70));
    CHECK(std::count(spikes.begin() + 1000, spikes.end(), 1) == Approx(333).margin(70));
}

TEST_CASE("Rank order fires the highest channel first in the next window") {
    sc::series x(3, 6);
    x << 0, 0, 1, 0, 0, 1,    // z-scores of the first window's mean: 0
        0, 0, 0.1F, 9, 9, 9,  // about -1
        9, 9, 8, 0, 0, 0;     // about +1
    CHECK(spikes_of(sc::encoder::rank_order{.window = 3}, x) ==
          sc::list<int>{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
}

TEST_CASE("Population rank coding fires the nearest field first") {
    // The first window's mean is the signal's, so the middle field is fully excited, its neighbours
    // by exp(-1/2), and the outer ones by exp(-2), which is under the cutoff.
    const sc::encoder::population_rank encoder{
        .fields = 5, .window = 4, .width = 1, .cutoff = 0.2F};
    const sc::series x = trace({1, -1, 1, -1, 1, -1, 1, -1});
    const auto trains = sc::encoder::encode(encoder.fit({std::cref(x)}), x);
    sc::spike_trains expected = sc::spike_trains::Zero(5, 8);
    expected(2, 4) = expected(1, 5) = expected(3, 5) = 1;
    CHECK(support::distance(trains, expected) == 0);
}

TEST_CASE("The multi-scale code is the asinh of each difference over its usual size") {
    // The median is 4. The usual sizes are 4 for the level, 4 at lag 1 and 6 at lag 2.
    const sc::series x = trace({0, 2, 6, 4, 4004});
    const auto code = [](double ratio) {
        return static_cast<int>(std::lround(127 * std::asinh(ratio) / std::asinh(100)));
    };
    CHECK(spikes_of(sc::encoder::multi_scale{.taps = 2}, x) ==
          sc::list<int>{0, code(-0.5), code(0.5), 0, 127, 0, code(0.5), code(1), code(-0.5), 127, 0,
                        code(2.0 / 6), code(1), code(2.0 / 6), 127});
}

TEST_CASE("Multi-scale lags follow the length of the samples and the number of channels") {
    const auto samples = support::wandering(2, 10, 100);
    const auto fitted = sc::encoder::multi_scale{}.fit(support::refs(samples));
    CHECK(fitted.lags() == sc::list<sc::index>{0, 1, 2, 3, 4, 6, 8, 12, 16, 24});
    REQUIRE(fitted.bands().size() == 5);
    CHECK(sc::pick(fitted.lags(), fitted.bands()[3].lines) == sc::list<sc::index>{4, 8, 12});
}

TEST_CASE("The multi-scale code keeps static channels and rare events") {
    sc::list<sc::series> samples;
    for (const float age : {20.0F, 30.0F, 40.0F})
        samples.emplace_back(Eigen::Vector2f(age, 0).replicate(1, 5000));
    samples[2](1, 4321) = 1;
    const auto trains =
        sc::encoder::encode(sc::encoder::multi_scale{}.fit(support::refs(samples)), samples[2]);
    CHECK(trains(0, 0) > 0);
    CHECK(trains(1, 4321) > 0);
}

TEST_CASE("A decoder that loses a step is refused") {
    struct lossy : sc::encoder::tbr::fitted {
        [[nodiscard]] sc::series decode(const sc::spike_trains& trains,
                                        const Eigen::ArrayXf& first) const {
            return fitted::decode(trains.leftCols(trains.cols() - 1), first);
        }
    };
    const sc::series x{{0, 1, 3}};
    const lossy coder{sc::encoder::tbr{}.fit({x})};
    CHECK_REFUSED(sc::encoder::reconstruction_error(coder, {x}), "1 x 3 was decoded as 1 x 2");
}
