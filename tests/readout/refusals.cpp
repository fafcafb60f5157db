#include <spikecube/readout/desnn.hpp>
#include <spikecube/readout/desnn_m.hpp>
#include <spikecube/readout/ridge.hpp>

#include "support/rasters.hpp"
#include "support/refusals.hpp"

TEMPLATE_TEST_CASE("A readout refuses spoilt examples and parameters", "", sc::readout::desnn,
                   sc::readout::desnn_m, sc::readout::ridge) {
    const sc::raster spikes = support::raster_of(3, {{0}, {1, 2}});
    const Eigen::VectorXf state = support::state_of(TestType{}, spikes);
    const sc::readout::examples good{state.replicate(1, 2), {{0, 1}, {"a", "b"}}};
    const auto fit = [](const sc::readout::examples& training) { return TestType{}.fit(training); };
    CHECK_REFUSED(fit({}), "from 0 states");
    CHECK_REFUSED(fit({state, good.targets}), "and 2 targets");
    CHECK_REFUSED(fit({good.states, {{0, 0}, {"a"}}}), "two classes, but all 2");
    CHECK_REFUSED(fit({good.states, {{0, 2}, {"a", "b"}}}), "sample 2 has class 2");
    CHECK_REFUSED(fit({good.states * NAN, good.targets}), "the states must be finite");
    CHECK_REFUSED(fit({good.states, good.targets, {1, 2, 3}}), "2 states but 3 groups");
    CHECK_REFUSED(fit({good.states, good.targets, {}, {}, {1, -1}}), "but is -1");
    CHECK_REFUSED(support::scores_of(fit(good), Eigen::VectorXf::Zero(2), 2),
                  "state has 2 numbers");
    support::check_parameters(TestType{},
                              [&](const TestType& each) { static_cast<void>(each.fit(good)); });
}
