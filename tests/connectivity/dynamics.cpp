#include <spikecube/connectivity/combine.hpp>
#include <spikecube/connectivity/errors.hpp>

#include "support/check.hpp"

namespace cn = sc::connectivity;

namespace {

/// a halves at each step, and b is a's last value. Signals are centred on 10 and scaled by 2.
cn::dynamics follower() {
    return {{{}, Eigen::Matrix2d{{0.5, 1}, {0, 0}}},
            Eigen::Vector2d::Zero(),
            Eigen::Array2d(10, 10),
            Eigen::Array2d(2, 2)};
}

cn::graph three_nodes(const Eigen::Matrix3d& strength) { return {{"a", "b", "c"}, strength}; }

}  // namespace

TEST_CASE("One-step and free-running predictions follow the model") {
    const sc::series x = Eigen::Matrix2f{{18, 12}, {10, 10}};
    CHECK(follower().predict(x) == Eigen::Matrix2f{{10, 14}, {10, 18}});
    CHECK(follower().run_free(x, 2) == Eigen::Matrix2f{{11, 10.5F}, {12, 11}});
    CHECK(follower().run_free(x, 2, {{0, 30}}) == Eigen::Matrix2f{{30, 30}, {12, 30}});
    CHECK_REFUSED(follower().run_free(x, 2, {{2, 0}}), "channel 2 of 2");

    cn::dynamics squashing = follower();
    squashing.squashes = true;
    CHECK(squashing.predict(x)(0, 1) == Approx(10 + std::tanh(8) / 2));
}

TEST_CASE("A model whose parts differ in size is refused") {
    const sc::series x = sc::series::Zero(2, 3);
    cn::dynamics model = follower();
    model.by_lag[1].resize(1, 2);
    CHECK_REFUSED(model.predict(x), "2 channels cannot have 1 x 2 weights at lag 1");
    model.bias.resize(3);
    CHECK_REFUSED(model.run_free(x, 1), "3 biases");
    CHECK_REFUSED(cn::dynamics{}.predict(x), "the dynamics are empty");
    CHECK_REFUSED(cn::dynamics{}.run_free(x, 1), "the dynamics are empty");
}

TEST_CASE("A model with weights at lag 0 predicts but cannot run freely") {
    const sc::series x = Eigen::Matrix2f{{18, 12}, {10, 10}};
    cn::dynamics model = follower();
    model.by_lag[0] = Eigen::Matrix2d{{0, 1}, {0, 0}};
    CHECK(model.predict(x) == Eigen::Matrix2f{{10, 14}, {18, 20}});
    CHECK_REFUSED(model.run_free(x, 1), "order 1 with weights at lag 0");
}

TEST_CASE("A map is printed only once it has every part") {
    cn::map found;
    CHECK_REFUSED(sc::text(found), "0 x 0 strengths");
    found.strength.setOnes(2, 2);
    CHECK_REFUSED(sc::text(found), "0 x 0 signs for 2 channels: make it with spikecube::estimate");
    found.sign.setOnes(2, 2);
    CHECK_REFUSED(sc::text(found), "0 x 0 lags");
    found.lag = found.sign;
    CHECK_REFUSED(sc::text(found), "0 x 0 p-values");
    found.p = found.strength;
    CHECK_REFUSED(sc::text(found), "0 x 0 verdicts");
    found.significant.setOnes(2, 2);
    CHECK_REFUSED(sc::text(found), "0 x 0 flags");
    found.flagged.setZero(2, 2);
    CHECK_REFUSED(sc::text(found), "2 nodes has no names");
    found.names = {"a", "b"};
    CHECK(sc::text(found).starts_with("\n2 significant edges among 2 channels"));
}

TEST_CASE("Errors 1 and 2 are given in both scales") {
    // a is predicted as 14 and 11, and misses by -2 and 1.
    const sc::series x = Eigen::Matrix<float, 2, 3>{{18, 12, 12}, {10, 18, 12}};
    const cn::assessment found = cn::assess(follower(), x, 1);
    CHECK(found.in_units.first[0] == 3);
    CHECK(found.in_units.second[0] == 4 + 1 + 9);
    CHECK(found.scaled.second[0] == 4 * 14);
    CHECK(found.same_mean[1].p == 1);
}

TEST_CASE("Fusion averages agreement and keeps lone edges and drops conflicts") {
    const cn::graph oxy = three_nodes(Eigen::Matrix3d{{0, 0.8, 0.4}, {0.6, 0, 0}, {0, 0, 0}});
    const cn::graph deoxy = three_nodes(Eigen::Matrix3d{{0, 0.2, -0.4}, {0, 0, -0.5}, {0, 0, 0}});
    CHECK(support::distance(cn::fuse(oxy, deoxy).strength,
                            Eigen::Matrix3d{{0, 0.5, 0}, {0.6, 0, -0.5}, {0, 0, 0}}) < 1e-12);
    // Table V: the experts' errors scale oxy-Hb down by 19.8%.
    CHECK(cn::fuse(oxy, deoxy, 156.38, 125.49).strength(1, 0) ==
          Approx(0.6 * (1 - 0.198)).epsilon(1e-3));
    CHECK_REFUSED(cn::fuse(oxy, {{"a", "c", "b"}, deoxy.strength}),
                  "node 2 is b in one network and c in another");
}

TEST_CASE("Networks are averaged and thresholded and collapsed to regions") {
    const cn::graph net = three_nodes(Eigen::Matrix3d{{0, 1, 2}, {3, 0, -6}, {5, 4, 0}});
    CHECK(cn::average({net, three_nodes(Eigen::Matrix3d::Zero())}).strength == net.strength / 2);
    CHECK(cn::above_percentile(net, 70).strength ==
          Eigen::Matrix3d{{0, 0, 0}, {0, 0, -6}, {5, 0, 0}});
    const cn::graph regions = cn::by_region(net, {"PFC", "PFC", "MC"});
    CHECK(regions.names == sc::list<std::string>{"PFC", "MC"});
    CHECK(regions.strength == Eigen::Matrix2d{{2, -2}, {4.5, 0}});
}
