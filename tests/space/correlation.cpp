#include <spikecube/space/correlation.hpp>

#include "support/check.hpp"

TEST_CASE("Spike correlations stay exact when the sums outgrow a float") {
    // Each period of four steps holds every combination once, so the two lines are independent.
    sc::spike_trains sample(3, 200'000);
    for (sc::index t = 0; t < sample.cols(); ++t) {
        sample(0, t) = sample(2, t) = t % 2 == 0 ? 127 : 126;
        sample(1, t) = t % 4 < 2 ? 127 : 0;
    }
    const sc::list<sc::spike_trains> samples(3, sample);
    const Eigen::MatrixXf found = sc::space::spike_correlation(samples, 3);
    CHECK(found(0, 1) == Approx(0).margin(1e-6));
    CHECK(found(0, 2) == Approx(1));
}
