#include <spikecube/math/row_moments.hpp>

#include "support/check.hpp"

TEST_CASE("Rows are centred on their means and multiplied with each other") {
    const Eigen::MatrixXd given{{1, 2, 6}, {-4, 0, 1}};
    Eigen::MatrixXd centred = given;
    CHECK(sc::math::centre_rows(centred) == Eigen::Vector2d{3, -1});
    CHECK(centred == Eigen::MatrixXd{{-2, -1, 3}, {-3, 1, 2}});
    CHECK(sc::math::row_dots(given, centred) == Eigen::Vector2d{14, 14});
}
