#include <spikecube/signal/runs.hpp>
#include <spikecube/signal/voxels.hpp>

#include "support/check.hpp"

namespace {

/// Volumes 0 to 9, two seconds apart, in runs 7 and 3.
sc::list<sc::recording> two_runs() {
    return sc::signal::split_runs(
        {Eigen::RowVectorXf::LinSpaced(10, 0, 9), {{"v"}}, {}, 0.5},
        {{"-", "a", "a", "-", "b", "b", "b", "-", "a", "a"}, {7, 7, 7, 7, 7, 3, 3, 3, 3, 3}});
}

}  // namespace

TEST_CASE("A mask keeps the voxels that are neither zero nor NaN") {
    const sc::voxel_grid grid{{2, 1, 2}, sc::affine_map{{-2, 0, 0, 5}, {0, 3, 0, 6}, {0, 0, 4, 7}}};
    sc::voxel_mask mask = sc::signal::mask_of({grid, Eigen::Vector4f(0, -1, NAN, 0.5F)});
    CHECK(mask.voxels == sc::list<sc::index>{1, 3});

    const sc::volume images{grid, sc::series{{1, 2}, {3, 4}, {5, 6}, {7, 8}}, 0.5};
    const sc::recording inside = sc::signal::apply_mask(images, mask);
    CHECK(inside.signal == sc::series{{3, 4}, {7, 8}});
    CHECK((inside.channels[1].name == "1_0_1" && inside.rate_hz == 0.5));
    CHECK(*inside.channels[1].position == sc::point(3, 6, 11));

    CHECK_REFUSED(sc::signal::mask_of(images), "one volume");
    CHECK_REFUSED(sc::signal::mask_of({grid, Eigen::Vector4f::Zero()}), "no voxels");
    CHECK_REFUSED(sc::signal::apply_mask(images, {grid, {3, 1}}), "must ascend, but 1 follows 3");
    CHECK_REFUSED(sc::signal::apply_mask(images, {grid, {1, 99}}), "has voxel 99");
    mask.grid.shape = {1, 2, 2};
    CHECK_REFUSED(sc::signal::apply_mask(images, mask), "but the mask has 1 x 2 x 2");
}

TEST_CASE("Runs keep their order and no block crosses from one to the next") {
    const auto runs = two_runs();
    CHECK(runs[0].events ==
          sc::list<sc::event>{{"-", 0, 2}, {"a", 2, 4}, {"-", 6, 2}, {"b", 8, 2}});
    CHECK(runs[1].events == sc::list<sc::event>{{"b", 0, 4}, {"-", 4, 2}, {"a", 6, 4}});

    const sc::signal::epochs trials = sc::signal::cut_runs({0, 2, {"b", "a"}}, runs);
    CHECK(trials.data.samples ==
          sc::list<sc::series>{sc::series{{1, 2}}, sc::series{{5, 6}}, sc::series{{8, 9}}});
    CHECK(trials.data.targets.values == sc::list<double>{1, 0, 1});
    CHECK(trials.data.groups == sc::list<sc::index>{0, 1, 1});
    CHECK(trials.skipped == sc::list<sc::event>{{"b", 8, 2}});
}

TEST_CASE("Runs may lack a label but must be alike") {
    auto runs = two_runs();
    runs[0].events.pop_back();
    CHECK(sc::signal::cut_runs({0, 2, {"b"}}, runs).data.groups == sc::list<sc::index>{1});
    CHECK_REFUSED(sc::signal::cut_runs({0, 2, {"a", "c"}}, runs), "labelled 'c'");
    runs[1].events.clear();
    CHECK_REFUSED(sc::signal::cut_runs({0, 2}, runs), "run 2: the recording has no events");
    runs[1].channels[0].name = "w";
    CHECK_REFUSED(sc::signal::cut_runs({0, 2}, runs), "other channels");
    runs[1].rate_hz = 1;
    CHECK_REFUSED(sc::signal::cut_runs({0, 2}, runs), "run 2 is at 1 Hz");

    const sc::recording three{sc::series::Zero(1, 3), {}, {}, 1};
    CHECK_REFUSED(sc::signal::split_runs(three, {{"a", "a", "a"}, {0, 1, 0}}), "interrupted");
    CHECK_REFUSED(sc::signal::split_runs(three, {{"a"}, {0}}), "3 volumes, but 1 labels");
}

TEST_CASE("Scaling a run removes its drift and does not magnify rounding error") {
    const sc::series x{
        {1003, 1007, 1017, 1033}, {5, 5, 5, 5}, {1000.1F, 1000.2F, 1000.3F, 1000.4F}};
    const sc::series expected{{1, -1, -1, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}};
    CHECK(support::distance(sc::signal::detrend_and_scale({x}).signal, expected) < 1e-6);
}
