#include <spikecube/core/random.hpp>
#include <spikecube/math/distance.hpp>

#include "support/check.hpp"

TEST_CASE("A squared gap counts every number of runs of any length") {
    for (sc::index count = 1; count < 40; ++count) {
        const Eigen::MatrixXf x = sc::generator(1).normal(count, 2);
        CHECK(sc::math::squared_gap(&x(0, 0), &x(0, 1), count) ==
              Approx((x.col(0) - x.col(1)).squaredNorm()));
    }
}
