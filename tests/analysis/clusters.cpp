#include <spikecube/analysis/history.hpp>
#include <spikecube/analysis/stability.hpp>
#include <spikecube/math/dense.hpp>

#include "support/check.hpp"
#include "support/workbenches.hpp"

namespace {

using sc::analysis::affinity;

/// (channel, neuron), straight from the thesis's equations.
Eigen::MatrixXd dense_memberships(const sc::network& cube, const sc::activity& fired,
                                  affinity kind) {
    const sc::index n = cube.neuron_count();
    const sc::index nodes = n + cube.sites.count();
    Eigen::MatrixXd a = Eigen::MatrixXd::Zero(nodes, nodes);
    for (const auto& [source, target, weight] : cube.synapses)
        a(source < n ? source : n + cube.inputs[source - n].channel, target) +=
            (kind == affinity::weights ? 1 : fired.spikes[source]) *
            (kind == affinity::spikes ? 1 : std::abs(weight));
    a += a.transpose().eval();
    const Eigen::ArrayXd totals = a.rowwise().sum();
    const Eigen::VectorXd d = (totals > 0).select(totals.sqrt().inverse(), 0);
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(nodes, nodes);
    const Eigen::MatrixXd s = d.asDiagonal() * a * d.asDiagonal();
    return sc::math::solve_positive(identity - static_cast<double>(0.99F) * s,
                                    identity.rightCols(nodes - n))
        .topRows(n)
        .transpose();
}

/// Neurons 0 and 1 hang on channel a, 2 on channel b, and 3 on nothing.
sc::network two_arms() {
    return {sc::space::box(4, 1, 1),
            {{0, sc::polarity::both, 0}, {1, sc::polarity::both, 1}},
            {{4, 0, 1}, {0, 1, -0.8F}, {1, 2, 0.1F}, {5, 2, 1}},
            {0, 2}};
}

}  // namespace

TEST_CASE("Memberships agree with a dense solve for both presets and every affinity") {
    sc::dataset data = support::alike_eeg(3);
    for (sc::series& x : data.samples)
        x = x.replicate(2, 1).eval() + sc::generator(1).normal(52, 75);  // two panels of channels
    data.channels.clear();
    for (const bool thesis : {true, false}) {
        const sc::workbench bench = support::bench_of(thesis, data, sc::space::box(9, 9, 8));
        for (const affinity kind : {affinity::spikes, affinity::weights, affinity::charge}) {
            const sc::clusters found = sc::cluster(bench, {.alpha = 0.99F, .affinity = kind});
            const Eigen::MatrixXd expected =
                dense_memberships(bench.anatomy(), bench.activity(), kind);
            CHECK(support::distance(found.membership, expected) < 1e-4);
            for (sc::index n = 0; n < expected.cols(); ++n) {
                const double most = expected.col(n).maxCoeff();
                REQUIRE((most == 0 ? found.label[n] == sc::no_cluster
                                   : expected(found.label[n], n) > most - 1e-5));
            }
            CHECK(found.sizes[3] == std::ranges::count(found.label, 3));
        }
    }
}

TEST_CASE("A neuron that no spike reaches has no cluster and silhouettes use absolute weights") {
    const sc::clusters found =
        sc::cluster(two_arms(), {{"a"}, {"b"}}, {{50, 1, 0, 0, 50, 50}, 100}, {.alpha = 0.5F});
    CHECK(found.label == sc::list<sc::index>{0, 0, 1, sc::no_cluster});
    CHECK(found.silhouettes[0] == 1);
    const float cohesion = 0.8F * found.membership(0, 1);
    CHECK(found.silhouettes[1] == Approx(1 - 0.1F * found.membership(1, 1) / cohesion));
    CHECK(found.silhouette() == Approx(found.silhouettes.sum() / 3));
    CHECK(sc::cluster(two_arms(), {{"a"}, {"b"}}, {sc::list<double>(6), 100}).sizes ==
          sc::list<sc::index>{0, 0});
    CHECK_REFUSED(sc::cluster(two_arms(), {{"a"}}, {sc::list<double>(6), 1}),
                  "2 channels, but there are 1");
}

TEST_CASE("No channel claims the default cube") {
    const sc::dataset data = support::alike_eeg(10);
    const sc::clusters found = sc::cluster(support::bench_of(false, data));
    CHECK(std::ranges::max(found.sizes) < 3 * std::ranges::min(found.sizes));
    CHECK(found.silhouette() > 0.7);
}

TEST_CASE("A trained model and a workbench have the same cube and clusters") {
    const sc::dataset data = support::alike_eeg(3);
    const auto trained = sc::fit(sc::presets::thesis, data);
    const sc::workbench bench = support::bench_of(true, data);
    CHECK(bench.anatomy().synapses == trained.anatomy().synapses);
    CHECK(sc::cluster(bench).label == sc::cluster(trained).label);

    sc::cube::spike_counter counter;
    for (const sc::series& x : data.samples) trained.observe(x, counter);
    CHECK(counter.total.spikes == trained.activity().spikes);
    CHECK(sc::workbench(trained, data).activity().spikes == counter.total.spikes);
}

TEST_CASE("The history holds what clustering afresh at each step gives") {
    const sc::dataset data = support::alike_eeg(1);
    for (const bool thesis : {true, false}) {
        const sc::workbench bench = support::bench_of(thesis, data);
        const sc::cluster_history history = sc::cluster_over_time(bench);
        REQUIRE(history.size.cols() == 150);
        sc::cube::spike_counter counter;
        bench.train({0, 1}, [&](const sc::cube::view& now) {
            counter(now);
            const auto t = static_cast<sc::index>(counter.total.steps) - 1;
            if (t % 37 != 1) return;
            const sc::clusters fresh =
                sc::cluster(bench.untrained(), bench.channels(), counter.total);
            Eigen::ArrayXd potentials(now.wiring.neurons());
            for (sc::unit n = 0; n < potentials.size(); ++n) potentials[n] = now.potential(n);
            for (sc::index c = 0; c < 26; ++c) {
                CHECK(history.size(c, t) == Approx(fresh.sizes[c]).margin(3));
                if (history.size(c, t) == static_cast<float>(fresh.sizes[c]))
                    CHECK(history.potential(c, t) ==
                          Approx(fresh.mean_of(potentials)[c]).margin(0.01));
            }
        });
        for (sc::index c = 0; c < 26; ++c) {
            REQUIRE(history.created[c] > 1);  // nothing fires at the first step
            CHECK((history.size(c, history.created[c] - 1) > 0 &&
                   history.size.row(c).head(history.created[c] - 1).isZero()));
        }
        CHECK(std::ranges::is_sorted(sc::pick(history.created, history.creation_order())));
        CHECK(history.snapshots.back().step == 150);
    }
}

TEST_CASE("A long history keeps a bounded number of frames") {
    const sc::dataset data = support::alike_eeg(3);
    const auto history = sc::cluster_over_time(support::bench_of(true, data),
                                               {.every = 50, .max_frames = 40, .snapshots = 3});
    CHECK(history.firing.cols() == 29);
    CHECK(history.steps_per_frame == 16);
    CHECK(history.snapshots.size() == 3);
}

TEST_CASE("Sample order matters only with plasticity") {
    const sc::dataset data = support::alike_eeg(4);
    const auto fixed = sc::stability(support::bench_of(false, data), 3);
    CHECK(fixed.agreement == 1);
    CHECK(fixed.deviation().isZero());
    const auto plastic = sc::stability(support::bench_of(true, data), 3);
    CHECK(plastic.agreement > 0.8);
    CHECK(plastic.agreement < 1);
}
