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
    CHECK_REFUSED(fit({good.states, {{1, 1}, {"a", "b"}}}), "all 2 training samples are 'b'");
    CHECK_REFUSED(fit({good.states, {{0, 2}, {"a", "b"}}}), "sample 2 has class 2");
    CHECK_REFUSED(fit({good.states * NAN, good.targets}), "the states must be finite");
    CHECK_REFUSED(fit({good.states, good.targets, {1, 2, 3}}), "2 states but 3 groups");
    CHECK_REFUSED(fit({good.states, good.targets, {}, {}, {1, -1}}), "but is -1");
    CHECK_REFUSED(support::scores_of(fit(good), Eigen::VectorXf::Zero(2), 2),
                  "state has 2 numbers");
    support::check_scorer_refusals(fit(good), state);
    support::check_parameters(TestType{},
                              [&](const TestType& each) { static_cast<void>(each.fit(good)); });
}

TEMPLATE_TEST_CASE("An evolving scorer refuses a spoilt sample", "", sc::readout::desnn,
                   sc::readout::desnn_m) {
    const Eigen::VectorXf state =
        support::state_of(TestType{}, support::raster_of(3, {{0}, {1, 2}}));
    auto scorer = TestType{}.fit({state.replicate(1, 2), {{0, 1}, {"a", "b"}}});
    for (const double target : {-3.0, 0.5, 3.0, HUGE_VAL, std::nan("")})
        CHECK_REFUSED(scorer.add(state, target), sc::text("but is ", target));
    CHECK_REFUSED(scorer.add(state * NAN, 0), "the state must be finite");
    CHECK_REFUSED(scorer.add(state.head(2), 0), "state has 2 numbers");
    if constexpr (std::is_same_v<TestType, sc::readout::desnn_m>)
        CHECK_REFUSED(scorer.add(state * 7, 0), "cannot name unit 7");

    // Like one from a file, this knows only the classes of its samples.
    decltype(scorer) grown;
    grown.add(state, 2);
    CHECK_REFUSED(support::scores_of(grown, state, 2), "knows class 2, but is asked for 2");
    CHECK(support::scores_of(grown, state, 4)[2] > 0);
}

TEST_CASE("A raster refuses steps and units that it does not have") {
    sc::raster spikes(2, 1);
    CHECK_REFUSED(spikes.push(sc::list<sc::unit>{77}), "2 neurons has no neuron 77");
    CHECK_REFUSED(spikes.push({}, sc::list<sc::unit>{1}), "unit 1 is not among");
    spikes.push({});
    CHECK_REFUSED(spikes.neurons_at(1), "1 steps has no step 1");
    CHECK_REFUSED(spikes.units_at(-1), "has no step -1");
    CHECK_REFUSED(sc::raster(-2, 0), "-2 neurons");
}
