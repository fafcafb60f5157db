#include <spikecube/space/layout.hpp>
#include <spikecube/space/voxel_mapping.hpp>

#include "support/check.hpp"

namespace {

/// Voxels at x = 40, 30, 20, 10 and 0.
sc::volume labelled_row(float last = NAN) {
    return {{{5, 1, 1}, sc::affine_map{{-10, 0, 0, 40}, {0, 10, 0, 0}, {0, 0, 10, 0}}},
            sc::series{{1}, {1}, {7}, {0}, {last}}};
}

sc::space::atlas row_atlas() { return {labelled_row(), {{0, "air"}, {1, "outer"}, {7, "inner"}}}; }

sc::list<sc::unit> voxel_sites(const sc::dataset& data) {
    return sc::space::place({data.neurons}, data.channels, {}).sites;
}

}  // namespace

TEST_CASE("Lancaster's transforms move a point as worked by hand and back") {
    using enum sc::space::normalised_by;
    const sc::points mni = sc::point(10, -20, 30);
    for (const auto& [program, expected] :
         {std::pair{other, sc::point(8.0407F, -22.429F, 29.1475F)},
          {spm, sc::point(7.8313F, -23.0597F, 29.2506F)},
          {fsl, sc::point(8.25F, -21.8049F, 29.0373F)}}) {
        const sc::points talairach = sc::space::mni_to_talairach(mni, program);
        CHECK(support::distance(talairach, expected) < 1e-4);
        CHECK(support::distance(sc::space::talairach_to_mni(talairach, program), mni) < 1e-4);
    }
    const sc::dataset moved = sc::space::mni_to_talairach(
        sc::dataset{.samples = {}, .channels = {{"a", mni}, {"b"}}, .neurons = mni});
    CHECK(moved.neurons == sc::space::mni_to_talairach(mni));
    CHECK((moved.channels[0].position == moved.neurons.col(0) && !moved.channels[1].position));
}

TEST_CASE("An atlas whose inverse overflows names nothing outside its voxels") {
    sc::volume labels = labelled_row();
    labels.grid.affine(1, 1) = 1e-200;
    const sc::space::atlas regions(labels, {{1, "outer"}, {7, "inner"}});
    CHECK(regions.region_at({20, 0, 0}) == "inner");
    CHECK(regions.region_at({10, 0, 0}).empty());
}

TEST_CASE("An atlas names the voxel at a place or the nearest within reach") {
    const sc::space::atlas regions = row_atlas();
    CHECK(regions.region_at({26, 4, -4}) == "outer");
    CHECK(regions.region_at({24, 0, 0}) == "inner");
    CHECK(regions.region_at({12, 0, 0}, 7.9F).empty());
    CHECK(regions.region_at({12, 0, 0}, 8) == "inner");
    CHECK(regions.region_at({12, 0, 0}, 1e9F) == "inner");
    CHECK(regions.region_at({60, 0, 0}, 50) == "outer");
    CHECK(regions.region_at({-1e30F, 0, 0}, 5).empty());
    CHECK(regions.regions_of(sc::space::box(3, 1, 1)) == sc::list<std::string>{"", "", "inner"});

    CHECK_REFUSED(sc::space::atlas(labelled_row(), {{1, "outer"}}), "2_0_0 of the atlas is 7");
    CHECK_REFUSED(sc::space::atlas(labelled_row(0.5F), {{1, ""}, {7, ""}}), "whole number");
}

TEST_CASE("Names with levels can be cut to one") {
    const sc::space::region_names names{{1, "Left.*.Area 4"}, {2, "Right.Frontal"}};
    CHECK(sc::space::at_level(names, 0) == sc::space::region_names{{1, "Left"}, {2, "Right"}});
    CHECK(sc::space::at_level(names, 1) == sc::space::region_names{{1, ""}, {2, "Frontal"}});
    CHECK(sc::space::at_level(names, 2) == sc::space::region_names{{1, "Area 4"}, {2, ""}});
    CHECK_REFUSED(sc::space::at_level(names, 3), "between 0 and 2, but is 3");
    CHECK_REFUSED(sc::space::at_level({}, 0), "no names");
}

TEST_CASE("A voxel enters at its own neuron or the template's nearest or its region's nearest") {
    const sc::dataset data{
        .samples = {},
        .channels = {
            {"a", sc::point(26, 0, 0)}, {"b", sc::point(3, 0, 0)}, {"c", sc::point(4, 0, 0)}}};
    sc::dataset own = sc::space::neuron_per_voxel(data);
    own.channels = sc::pick(own.channels, {0, 2});
    CHECK(voxel_sites(own) == sc::list<sc::unit>{0, 2});

    const sc::points neurons = sc::space::box(4, 1, 1, 20);
    CHECK(voxel_sites(sc::space::onto_template(data, neurons)) == sc::list<sc::unit>{1, 0, 2});
    CHECK(voxel_sites(sc::space::onto_template(data, row_atlas(), 0, neurons)) ==
          sc::list<sc::unit>{2, 0, 1});
    CHECK_REFUSED(sc::space::neuron_per_voxel({.samples = {}, .channels = {{"Cz"}}}),
                  "Cz has no coordinates");
}
