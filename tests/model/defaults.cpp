#include <spikecube/spikecube.hpp>

#include "support/check.hpp"
#include "support/signals.hpp"
#include "support/small_eeg.hpp"

namespace {

/// White noise, with `plant(signal, random)` applied to every other sample.
sc::dataset with_evidence(sc::index channels, sc::index steps, const auto& plant) {
    sc::generator random(1);
    sc::dataset data;
    for (int i = 0; i < 60; ++i) {
        data.samples.push_back(random.normal(channels, steps));
        if (i % 2 == 1) plant(data.samples.back(), random);
        data.targets.add(sc::text(i % 2));
    }
    return data;
}

double default_accuracy(const sc::dataset& data) {
    return sc::cross_validate(sc::model{}, data).balanced_accuracy();
}

sc::dataset labelled_wandering(sc::index channels, sc::index steps) {
    return {support::wandering(8, channels, steps), {{0, 1, 0, 1, 0, 1, 0, 1}, {"a", "b"}}};
}

}  // namespace

TEST_CASE("The default model picks up each kind of evidence") {
    const Eigen::ArrayXf time = Eigen::ArrayXf::LinSpaced(128, 0, 127);
    SECTION("a slow potential") {
        CHECK(default_accuracy(with_evidence(8, 128, [&](sc::series& x, auto&) {
                  x.topRows(2).rowwise() += time.matrix().transpose() / 160;
              })) > 0.9);
    }
    SECTION("band power") {
        CHECK(default_accuracy(with_evidence(8, 128, [&](sc::series& x, auto& random) {
                  x.row(3) =
                      (x.row(3) +
                       (time * 0.6F + random.uniform(0, 6.28F)).sin().matrix().transpose() * 1.2F) /
                      1.31F;
              })) > 0.9);
    }
    SECTION("spatial covariance") {
        CHECK(default_accuracy(with_evidence(8, 128, [](sc::series& x, auto&) {
                  x.row(1) = 0.6F * x.row(0) + 0.8F * x.row(1);
              })) > 0.9);
    }
    SECTION("a pattern of voxels") {
        CHECK(default_accuracy(with_evidence(
                  200, 10, [](sc::series& x, auto&) { x.topRows(30).array() += 0.5F; })) > 0.9);
    }
}

TEST_CASE("Shuffled labels give chance") {
    sc::dataset data = sc::synthetic::generate(sc::synthetic::eeg{});
    CHECK(default_accuracy(data) > 0.7);
    double mean = 0;
    for (sc::seed_type seed = 0; seed < 8; ++seed) {
        sc::generator(seed).shuffle(data.targets.values);
        mean += default_accuracy(data) / 8;
    }
    CHECK(mean == Approx(1.0 / 3).margin(0.06));
}

TEST_CASE("Units and offsets do not change the default accuracy") {
    const sc::dataset microvolts = sc::synthetic::generate(sc::synthetic::eeg{});
    for (const auto& [scale, offset] : {std::pair{1e-6F, 0.0F}, {1.0F, 4000.0F}}) {
        sc::dataset changed = microvolts;
        for (sc::series& x : changed.samples) x = x.array() * scale + offset;
        CHECK(default_accuracy(changed) == Approx(default_accuracy(microvolts)).margin(0.02));
    }
}

TEMPLATE_TEST_CASE("Calibration keeps any cube lively and driven by its input", "", sc::neuron::lif,
                   sc::neuron::izhikevich, sc::neuron::psnm, sc::neuron::thorpe,
                   sc::neuron::integrate_and_fire) {
    for (const auto& [channels, steps] : {std::pair{1, 1000}, {14, 100}, {300, 12}}) {
        INFO(channels << " channels of " << steps << " steps");
        const sc::dataset data = labelled_wandering(channels, steps);
        sc::model model{.neuron = TestType{}};
        const sc::health health = sc::fit(model, data).health();
        CHECK(health.active_share > 0.85);
        CHECK(health.firing_rate > 0.02);
        CHECK(health.firing_rate < 0.45);
        model.wiring.recurrence = 0;
        CHECK(sc::fit(model, data).health().firing_rate ==
              Approx(health.firing_rate).epsilon(0.15));
    }
}

TEST_CASE("Every channel is heard and mostly by neurons near it") {
    const sc::network net = sc::fit(sc::model{}, support::small_eeg()).anatomy();
    Eigen::ArrayXf heard = Eigen::ArrayXf::Zero(26);
    Eigen::Array2f distances = Eigen::Array2f::Zero();  // to its own targets, and to other neurons
    for (const auto& [source, target, weight] : net.synapses) {
        if (source < net.neuron_count()) continue;
        const sc::index c = net.inputs[source - net.neuron_count()].channel;
        const auto from_site = [&](sc::index n) {
            return (net.neurons.col(n) - net.neurons.col(net.sites[c])).norm();
        };
        heard[c] += weight * weight;
        distances += weight * weight *
                     Eigen::Array2f(from_site(target),
                                    from_site(target * sc::index{37} % net.neuron_count()));
    }
    CHECK(heard.minCoeff() > 0.2F * heard.mean());
    CHECK(distances[0] < 0.75F * distances[1]);
}

TEST_CASE("Flat recordings and single steps give finite answers") {
    sc::dataset data = labelled_wandering(3, 1);
    CHECK(sc::fit(sc::model{}, data).predict(data.samples[0]).scores.allFinite());
    for (sc::series& x : data.samples) x.setConstant(3, 20, 5);
    const auto trained = sc::model{}.fit(data, {});  // as in a fold
    CHECK(trained.health().active_share == 0);
    CHECK(trained.predict(data.samples[0]).scores.allFinite());
}
