#include <spikecube/analysis/anatomy.hpp>
#include <spikecube/analysis/routes.hpp>
#include <spikecube/space/shapes.hpp>

#include "support/check.hpp"

namespace {

/// Neurons at x = -10, 0, 10 and 20, and one input, which is unit 4.
sc::network diamond() {
    return {sc::space::box(4, 1, 1).colwise() - sc::point(10, 0, 0),
            {{0}},
            {{4, 0, 1}, {4, 2, 0.25F}, {0, 2, -0.5F}, {2, 0, 4}, {1, 3, 1}},
            {0}};
}

}  // namespace

TEST_CASE("A route follows the most charge and never loops") {
    const sc::activity fired{{8, 0, 6, 0, 10}, 10};
    const sc::routes routes(diamond(), fired);
    CHECK(routes.to(2) == sc::list<sc::unit>{4, 0, 2});
    CHECK(routes.charge(2) == Approx(0.4));
    CHECK(routes.to(0) == sc::list<sc::unit>{4, 0});
    CHECK(routes.to(3).empty());
    CHECK(sc::activation_levels(diamond(), fired).isApprox(Eigen::Array4d(0.8, 0, 0.6, 0)));
}

TEST_CASE("Weights are averaged by input and hemisphere and region") {
    CHECK(sc::weights_by_input(diamond(), {{"Cz"}})[0].mean == 0.625);
    const auto halves = sc::weights_by_hemisphere(diamond());
    CHECK(halves[0].mean == 2.5);
    CHECK(halves[1].mean == 0.25);
    CHECK(halves[1].mean_absolute == Approx(1.75 / 3));
    const auto regions = sc::weights_by_region(diamond(), {"", "front", "back", "front"});
    CHECK((regions.size() == 2 && regions[1].name == "back" && regions[1].synapses == 2));
}
