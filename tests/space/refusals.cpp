#include <spikecube/space/layout.hpp>
#include <spikecube/space/receptive_fields.hpp>
#include <spikecube/space/small_world.hpp>
#include <spikecube/space/talairach.hpp>

#include "support/check.hpp"

TEST_CASE("Shapes and placements refuse empty and non-finite points") {
    const sc::points holed = sc::points::Constant(3, 2, NAN);
    const sc::points grid = sc::space::box(3, 3, 3);
    CHECK_REFUSED(sc::space::box(2, 2, 2, NAN), "but is nan");
    CHECK_REFUSED(sc::space::box_around({}, 9), "no points");
    CHECK_REFUSED(sc::space::box_around(holed, 9), "value 1 of 6 is nan");
    CHECK_REFUSED(sc::space::box_around(grid, -7), "but is -7");
    CHECK_REFUSED(sc::space::distinct(holed), "value 1 of 6 is nan");
    CHECK_REFUSED(sc::space::mni_to_talairach(holed), "value 1 of 6 is nan");
    CHECK_REFUSED(sc::space::neighbours(grid, NAN), "but is nan");
    CHECK_REFUSED(sc::space::place({}, {}, {}), "no channels");
    CHECK_REFUSED(sc::space::place({}, {{"a", holed.col(0)}}, {}), "position of channel a");
    CHECK_REFUSED(sc::space::place({holed}, {{"Cz"}}, {}), "value 1 of 6 is nan");
    CHECK_REFUSED(sc::space::place({}, {{"a"}, {"b"}}, {}), "of 0 samples for 2 channels");
}

TEST_CASE("Sites are refused once the neurons run out") {
    sc::space::site_picker picker(sc::space::box(3, 1, 1));
    CHECK(picker.take_nearest({19, 0, 0}) == 2);
    CHECK(picker.take_spread(2) == sc::list<sc::unit>{0, 1});
    CHECK_REFUSED(picker.take_nearest({0, 0, 0}), "none of the 3 neurons is left");
    CHECK_REFUSED(picker.take_spread(1), "none of the 3 neurons is left");
    CHECK_REFUSED(picker.take_nearest({0, NAN, 0}), "value 2 of 3 is nan");
    CHECK_REFUSED(sc::space::site_picker(sc::points{}), "no neurons");

    sc::list<sc::unit> sites(2, sc::space::no_site);
    const sc::points row = sc::space::box(3, 1, 1);
    CHECK_REFUSED(sc::space::place_by_similarity(sites, {0}, row, Eigen::MatrixXf::Zero(2, 2)),
                  "2 channels to place, but 1 free");
    CHECK_REFUSED(sc::space::place_by_similarity(sites, {0, 1}, row, {}), "similarities of 0 x 0");
}

TEMPLATE_TEST_CASE("A wiring refuses a context that does not hold together", "",
                   sc::space::small_world, sc::space::receptive_fields) {
    const auto wire = [](const sc::list<sc::unit>& sites, sc::index samples, sc::index rows) {
        const sc::list<sc::spike_trains> training(samples, sc::spike_trains::Ones(rows, 9));
        return TestType{}.wire(
            {{sc::space::box(3, 3, 3), sites}, {{{0}}}, training, [] { return sc::response{}; }});
    };
    CHECK(wire({0, 5}, 1, 2).inputs.count() >= 2);
    CHECK_REFUSED(wire({}, 1, 2), "for 0 channels");
    CHECK_REFUSED(wire({0, 27}, 1, 2), "between 0 and 26, but is 27");
    CHECK_REFUSED(wire({5, 5}, 1, 2), "two channels enter at neuron 5");
    CHECK_REFUSED(wire({0, 5}, 0, 2), "of 0 samples");
    CHECK_REFUSED(wire({0, 5}, 1, 3), "has 3 spike trains of 9 steps, but 2 channels");
}
