#include <spikecube/core/transposed.hpp>

#include "support/check.hpp"

TEST_CASE("A transpose by squares equals Eigen's at any shape") {
    for (const sc::index rows : {0, 1, 16, 35})
        for (const sc::index columns : {0, 1, 16, 531}) {
            const sc::series x = sc::series::Random(rows, columns);
            CHECK(sc::transposed(x) == x.transpose());
        }
}
