#include <spikecube/signal/butterworth.hpp>
#include <spikecube/signal/causal.hpp>
#include <spikecube/signal/detrend.hpp>
#include <spikecube/signal/notch.hpp>
#include <spikecube/signal/resample.hpp>
#include <spikecube/signal/zero_phase.hpp>

#include "recordings.hpp"

TEST_CASE("Filters agree with SciPy's sosfiltfilt and sosfilt") {
    const auto check = [](const auto& design, const support::probes& both_ways,
                          const support::probes& forwards) {
        const sc::recording whole{.signal = support::jagged_signal(), .rate_hz = 160};
        CHECK(support::probe_error(zero_phase(design, whole).signal, both_ways) < 1e-7);
        CHECK(support::probe_error(causal(design, whole).signal, forwards) < 1e-7);
    };
    check(sc::signal::band_pass{8, 30}, {0.40321526, -9.7341224, 1.178348, -3.8971258, -1.131695},
          {0, -0.76875841, -7.4755489, 23.025442, 24.742194});
    check(sc::signal::band_pass{0.05, 70, 3},
          {12.572188, -44.603882, 45.821615, -53.551715, 17.157328},
          {0, -36.967214, 5.8578738, -13.789072, -36.039816});
    check(sc::signal::low_pass{20, 5}, {-0.10083905, 385.8711, 740.86132, 854.48496, 1002.991},
          {0, 392.81964, 735.78457, 845.77944, 1025.4556});
    check(sc::signal::high_pass{1, 3}, {16.438055, -52.324839, 21.110112, -36.660266, -3.600901},
          {0, -52.88188, 26.07045, -51.756262, -29.441816});
    check(sc::signal::notch{60}, {-1.4157952, 338.52633, 760.93776, 815.41782, 1007.5906},
          {0, 340.07926, 760.53759, 811.36796, 1007.2783});
}

TEST_CASE("A causal filter gives the same result in chunks of any size") {
    const sc::series whole = causal(sc::signal::band_pass{}, support::jagged_signal(), 160);
    sc::signal::causal_filter live(sc::signal::band_pass{}, 11, 160);
    for (const sc::index size : {1, 7, 300}) {
        sc::series x = support::jagged_signal();
        sc::series spoilt = x;
        spoilt(1, 2) = NAN;
        live.apply(x.leftCols(0));
        for (sc::index t = 0; t < x.cols(); t += size) {
            live.apply(x.middleCols(t, std::min(size, x.cols() - t)));
            if (t == 0) CHECK_REFUSED(live.apply(spoilt), "channel 2, step 3 is nan");
        }
        CHECK(support::distance(x, whole) == 0);
        CHECK_REFUSED(live.apply(x.topRows(3)), "has 3 channels, but 11 are expected");
        live.reset();
    }
}

TEST_CASE("Filters refuse what they cannot do") {
    const sc::series x = support::jagged_signal();
    CHECK_REFUSED(zero_phase(sc::signal::band_pass{}, x, 80), "high_hz must be below 40");
    CHECK_REFUSED(zero_phase(sc::signal::band_pass{30, 8}, x, 160), "above low_hz, 30, but is 8");
    CHECK_REFUSED(zero_phase(sc::signal::band_pass{}, x.leftCols(27), 160), "needs more than 27");
    CHECK_REFUSED(causal(sc::signal::low_pass{.order = 0}, x, 160), "low_pass.order");
    CHECK_REFUSED(causal(sc::signal::notch{}, sc::recording{x}), "sampling rate must be above 0");
}

TEST_CASE("Resampling agrees with SciPy's resample_poly") {
    const sc::series x = support::jagged_signal();
    CHECK(support::probe_error(sc::signal::resample(x, 1, 4),
                               {5.7487201, 364.95723, 738.11033, 842.20167, 1039.5367}) < 1e-7);
    CHECK(support::probe_error(sc::signal::resample(x, 3, 1),
                               {1.9974445e-15, 367.60052, 771.46736, 854.07852, 1002.8829}) < 1e-7);
    CHECK(support::probe_error(sc::signal::resample(x, 50, 32),
                               {1.9975802e-15, 345.5232, 756.63388, 839.16055, 1002.7064}) < 1e-7);
    CHECK(support::distance(sc::signal::resample(x, 3, 3), x) == 0);
    CHECK_REFUSED(sc::signal::resample(x, 0, 1), "upsampling factor must be between 1");

    const sc::recording whole{.signal = x, .rate_hz = 160};
    const sc::recording faster = sc::signal::resample(whole, 250);
    CHECK(faster.rate_hz == 250);
    CHECK(faster.signal.cols() == 469);
    CHECK(support::distance(faster.signal, sc::signal::resample(x, 25, 16)) == 0);
    CHECK_REFUSED(sc::signal::resample(whole, 100.00001), "not one of whole numbers");
}

TEST_CASE("Detrending agrees with SciPy's detrend") {
    const sc::recording flat = sc::signal::detrend(sc::recording{support::jagged_signal()});
    CHECK(support::probe_error(flat.signal,
                               {-49.142835, -13.054694, 20.843103, -48.61656, -43.290875}) < 1e-7);
    CHECK(sc::signal::detrend(sc::series{{1, 3, 5}}).isZero());
    CHECK(sc::signal::detrend(sc::series::Ones(2, 1)).isZero());
}

TEST_CASE("A long channel is resampled alone exactly as it is among many") {
    const sc::series many = sc::series::Random(8, 40'001);
    for (const auto& [up, down] : {std::pair{2, 5}, {3, 1}, {1, 150}, {25, 16}})
        CHECK(sc::signal::resample(many.topRows(2), up, down) ==
              sc::signal::resample(many, up, down).topRows(2));
}

TEST_CASE("A channel is filtered alike in a whole group, in a part of one and alone") {
    using namespace sc::signal;
    const sc::series x = sc::series::Random(16, 300);
    const sc::series both_ways = zero_phase(band_pass{}, x, 250);
    const sc::series forwards = causal(band_pass{}, x, 250);
    for (const sc::index rows : {1, 2, 3, 10, 13}) {
        CHECK(support::distance(zero_phase(band_pass{}, x.topRows(rows), 250),
                                both_ways.topRows(rows)) < 1e-6);
        CHECK(support::distance(causal(band_pass{}, x.topRows(rows), 250), forwards.topRows(rows)) <
              1e-6);
    }
}
