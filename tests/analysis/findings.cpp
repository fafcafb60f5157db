// The analyses find what was planted, and nothing else.

#include <spikecube/analysis/class_cubes.hpp>
#include <spikecube/analysis/interactions.hpp>
#include <spikecube/analysis/ranking.hpp>
#include <spikecube/connectivity/estimate.hpp>
#include <spikecube/connectivity/granger.hpp>
#include <spikecube/model/selection.hpp>
#include <spikecube/study/cross_validate.hpp>

#include "support/check.hpp"
#include "support/workbenches.hpp"

TEST_CASE("The four channels that differ lead the ranking and the contrast") {
    const sc::list<sc::index> planted{1, 8, 16, 23};
    const sc::dataset data = support::with_rhythm_on(planted);
    for (const bool thesis : {true, false}) {
        const sc::workbench bench = support::bench_of(thesis, data);
        const sc::clusters found = sc::cluster(bench);
        const auto ranking = sc::rank_channels(bench, found);
        for (sc::index k = 0; k < 4; ++k)
            CHECK(std::ranges::count(planted, ranking[k].channel) == 1);

        const auto rows = sc::compare(bench, found).by_channel;
        CHECK(std::ranges::count_if(planted, [&](sc::index c) { return rows[c].significant; }) >=
              3);
    }
}

TEST_CASE("Channels are ranked for several classes and for numbers") {
    const sc::list<std::string> planted{"Fz", "Cz", "Pz", "P3"};
    sc::dataset data = generate(sc::synthetic::eeg{.informative = planted});
    for (const bool regression : {false, true}) {
        if (regression) data.targets.classes.clear();
        const sc::workbench bench = support::bench_of(false, data);
        const auto ranking = sc::rank_channels(bench, sc::cluster(bench));
        for (sc::index k = 0; k < 4; ++k) CHECK(std::ranges::count(planted, ranking[k].name) == 1);
    }
}

TEST_CASE("Selection inside the fold helps on planted channels and gives chance on none") {
    const sc::selecting model{.by = sc::by_clusters{}, .keep = 4, .model = sc::presets::thesis};
    const sc::dataset planted = support::with_rhythm_on({1, 8, 16, 23});
    const auto fitted = sc::fit(model, planted);
    CHECK(fitted.kept == sc::list<sc::index>{1, 8, 16, 23});
    CHECK(fitted.predict(planted.samples[59]).label == "group 2");
    CHECK(sc::cross_validate(model, planted).balanced_accuracy() >
          sc::cross_validate(sc::presets::thesis, planted).balanced_accuracy());

    double mean = 0;
    for (sc::seed_type seed = 1; seed <= 6; ++seed)
        mean += sc::cross_validate(
                    sc::selecting{.by = sc::by_clusters{}, .keep = 2, .model = sc::model{}},
                    support::alike_eeg(15, seed))
                    .balanced_accuracy() /
                6;
    CHECK(mean == Approx(0.5).margin(0.1));
}

TEST_CASE("A planted coupling stands out and Granger finds its direction between clusters") {
    sc::dataset data = support::alike_eeg(20);
    const sc::index f7 = 5;
    const sc::index p4 = 22;
    for (sc::series& x : data.samples)
        x.row(p4).tail(73) = 0.2F * x.row(p4).tail(73) + x.row(f7).head(73);
    for (const bool thesis : {true, false}) {
        const sc::workbench bench = support::bench_of(thesis, data);
        const sc::clusters found = sc::cluster(bench);
        const sc::interactions between = sc::interactions_of(bench, found);
        // In the thesis's cube, shared synapses put one of the other 324 pairs level with it.
        CHECK((between.excess_synchrony.array() > between.excess_synchrony(f7, p4)).count() <=
              (thesis ? 2 : 0));

        const auto map =
            sc::estimate(sc::connectivity::granger{.order = 2}, sc::cluster_signals(bench, found));
        CHECK(map.strength(f7, p4) == map.strength.maxCoeff());
        CHECK(map.names[f7] == "F7");
    }
}

TEST_CASE("Traffic counts the spikes that cross between clusters") {
    const sc::dataset data = support::alike_eeg(2);
    const sc::workbench bench = support::bench_of(true, data);
    const sc::clusters found = sc::cluster(bench);
    const sc::network& cube = bench.anatomy();
    Eigen::MatrixXd expected = Eigen::MatrixXd::Zero(26, 26);
    const auto trained = sc::fit(sc::presets::thesis, data);
    for (const sc::series& x : data.samples) {
        const sc::raster spikes = trained.recall(x);
        sc::list<int> counts(cube.unit_count());
        for (sc::index t = 0; t < 75; ++t)
            for (const sc::unit u : spikes.units_at(t)) ++counts[u];
        for (const sc::synapse& s : cube.synapses)
            if (counts[s.source] > 0)
                expected(found.of(cube, s.source), found.label[s.target]) +=
                    counts[s.source] / 300.0;
    }
    expected.diagonal().setZero();
    const sc::interactions between = sc::interactions_of(bench, found);
    CHECK(support::distance(between.sent, expected) < 1e-9);
    CHECK(between.traffic(0, 5) > 0);    // Fp1 and F7 touch,
    CHECK(between.traffic(0, 24) == 0);  // and Fp1 and O2 do not
    CHECK(sc::segment(found, between, 1) == found.label);
    CHECK_REFUSED(sc::segment(found, between, 5), "between 0 and 1, but is 5");
    CHECK_REFUSED(sc::segment(found, {}), "clusters, but interactions for 0 x 0");
    CHECK_REFUSED(sc::segment({}, between), "0 neurons and 0 channels");
    CHECK(std::ranges::max(sc::segment(found, between, 0)) == 0);
}

TEST_CASE("What distance alone gives is no excess") {
    const sc::points sites = sc::generator(1).normal(3, 30);
    Eigen::MatrixXd distance(30, 30);
    for (sc::index j = 0; j < 30; ++j)
        distance.col(j) = (sites.colwise() - sites.col(j)).colwise().norm().cast<double>();
    Eigen::MatrixXd values = (1 + distance.array()).inverse();
    values(3, 9) = values(9, 3) += 1;
    Eigen::MatrixXd excess = sc::analysis::beyond_distance(values, distance);
    CHECK(std::exchange(excess(3, 9), 0) == Approx(1).margin(0.05));
    CHECK(excess.cwiseAbs().mean() < 0.01);
}

TEST_CASE("Contrasts between random halves are seldom significant") {
    sc::dataset data = support::alike_eeg(12);
    for (const bool thesis : {true, false}) {
        const sc::workbench bench = support::bench_of(thesis, data);
        const sc::clusters found = sc::cluster(bench);
        for (const auto test : {sc::analysis::test::permutation, sc::analysis::test::welch}) {
            int alarms = 0;
            for (sc::seed_type seed = 0; seed < 20; ++seed) {
                sc::generator(seed).shuffle(data.targets.values);
                const auto rows =
                    sc::compare(bench, found, {.test = test, .permutations = 199}).by_channel;
                alarms += static_cast<int>(
                    std::ranges::any_of(rows, &sc::analysis::difference::significant));
            }
            CHECK(alarms <= 3);
        }
    }
}

TEST_CASE("The permutation test of class cubes is not fooled as the thesis's t-test is") {
    sc::dataset data = support::alike_eeg(8);
    const sc::workbench bench = support::bench_of(true, data);
    Eigen::Array2i alarms = Eigen::Array2i::Zero();
    for (sc::seed_type seed = 0; seed < 8; ++seed) {
        sc::generator(seed).shuffle(data.targets.values);
        const sc::class_cubes cubes = sc::train_by_class(bench, {.permutations = 39});
        alarms +=
            (Eigen::Array2d(cubes.p,
                            sc::math::welch_test(cubes.left_out[0], cubes.left_out[1]).p) <= 0.05)
                .cast<int>();
    }
    CHECK(alarms[0] <= 1);
    CHECK(alarms[1] >= 4);

    const sc::dataset different = support::with_rhythm_on(sc::indices(26), 8);
    CHECK(sc::train_by_class(support::bench_of(true, different)).p <= 0.05);
    CHECK_REFUSED(sc::train_by_class(support::bench_of(false, different)), "without plasticity");
    CHECK_REFUSED(sc::train_by_class(bench, {.first = "nobody"}),
                  "class 'nobody', but there are 0");
}
