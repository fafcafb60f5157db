#include <spikecube/study/cohort.hpp>
#include <spikecube/synthetic/cohort.hpp>

#include "support/check.hpp"

TEST_CASE("Distances refuse weights that are negative or not finite") {
    const sc::dataset people = generate(sc::synthetic::cohort{8});
    const sc::cohort known(people);
    const auto distances = [&](double weight) {
        return known.distances(sc::person_at(people, 0), Eigen::Array4d(1, weight, 1, 1));
    };
    CHECK_REFUSED(distances(-1), "weight must be at least 0, but is -1");
    CHECK_REFUSED(distances(HUGE_VAL), "but is inf");
}

TEST_CASE("Signals correlate on the steps that both have, and a flat channel counts as 0") {
    const sc::dataset people{
        {sc::series{{1, 2, 4}, {3, 3, 3}}, sc::series{{0, -1, -3, -9, 7}, {0, -2, 0, -2, 5}}},
        {{0, 1}, {"a", "b"}}};
    const Eigen::ArrayXd found =
        sc::cohort(people).correlations(sc::series{{2, 4, 8, 20}, {0, 1, 0, 1}});
    CHECK(found[0] == Approx(0.5));
    CHECK(found[1] == Approx(-1));
}
