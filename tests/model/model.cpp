#include <spikecube/spikecube.hpp>

#include "support/check.hpp"
#include "support/small_eeg.hpp"

TEST_CASE("A model learns generated EEG") {
    const auto trained = sc::fit(sc::presets::thesis, support::small_eeg(1));
    const sc::dataset fresh = support::small_eeg(2);
    int right = 0;
    for (sc::index i = 0; const sc::prediction& p : trained.predict(fresh))
        right += static_cast<int>(p.label == fresh.targets.classes[fresh.targets.class_of(i++)]);
    CHECK(right >= 22);
}

TEST_CASE("A prediction does not depend on what was predicted before") {
    const sc::model model{.encoder = sc::encoder::step_forward{}, .neuron = sc::neuron::psnm{}};
    const auto trained = sc::fit(model, support::small_eeg(1));
    const sc::dataset fresh = support::small_eeg(2);
    const auto weights = trained.anatomy().synapses;
    const sc::prediction alone = trained.predict(fresh.samples[23]);
    CHECK(trained.predict(fresh).back().scores == alone.scores);
    CHECK(trained.predict(fresh.samples[23]).scores == alone.scores);
    CHECK(trained.anatomy().synapses == weights);
}

TEST_CASE("Plasticity changes the weights that the user sees") {
    const sc::dataset data = support::small_eeg();
    auto model = sc::presets::thesis;
    const auto once = sc::fit(model, data).anatomy().synapses;
    model.passes = 2;
    CHECK(sc::fit(model, data).anatomy().synapses != once);
    model.plasticity.rate = 0;
    CHECK(sc::fit(model, data).anatomy().synapses != once);
}

TEST_CASE("Samples may differ in length") {
    sc::dataset data = support::small_eeg();
    for (sc::index i = 0; i < data.count(); ++i)
        data.samples[i].conservativeResize(Eigen::NoChange, 75 - i % 5 * 3);
    CHECK(sc::cross_validate(sc::presets::thesis, data).balanced_accuracy() > 0.8);
    CHECK(sc::fit(sc::presets::thesis, data).recall(sc::series::Zero(26, 1)).steps() == 1);
}

TEST_CASE("A trained model takes new classes without retraining") {
    const sc::dataset three = sc::synthetic::generate(
        sc::synthetic::eeg{.class_sizes = {10, 10, 10}, .effect = 3, .noise = 0.1F});
    auto trained = sc::fit(sc::presets::thesis, sc::subset(three, sc::indices(20)));
    for (sc::index i = 20; i < 27; ++i) trained.add(three.samples[i], "unseen");
    CHECK(trained.classes().back() == "unseen");
    CHECK(trained.predict(three.samples[20]).label == "unseen");
    CHECK(std::ranges::count(trained.predict({three, {27, 28, 29}}), "unseen",
                             &sc::prediction::label) >= 2);
    CHECK(trained.predict(three.samples[0]).label == "group 1");
    CHECK_REFUSED(trained.add(three.samples[0], ""), "the label is empty");
    CHECK_REFUSED(trained.add(three.samples[0], 1.5), "takes class names");
}

TEST_CASE("A model predicts numbers") {
    sc::dataset data = sc::synthetic::generate(
        sc::synthetic::eeg{.class_sizes = sc::list<sc::index>(8, 5), .effect = 2, .noise = 0.1F});
    data.targets.classes.clear();
    CHECK(sc::cross_validate(sc::presets::thesis, data).rmse() < 1.3);  // the targets' sd is 2.3
}

TEST_CASE("Izhikevich defaults leave the cube neither silent nor saturated") {
    const sc::dataset data = support::small_eeg();
    const sc::model model{.encoder = sc::encoder::tbr{},
                          .neuron = sc::neuron::izhikevich{},
                          .wiring = sc::space::small_world{}};
    const sc::raster spikes = sc::fit(model, data).recall(data.samples[0]);
    const double rate = static_cast<double>(spikes.spike_count()) /
                        static_cast<double>(spikes.neurons() * spikes.steps());
    CHECK(rate > 0.001);
    CHECK(rate < 0.05);
}

TEST_CASE("A model refuses bad parameters and bad signals") {
    sc::dataset data = support::small_eeg();
    auto model = sc::presets::thesis;
    const auto trained = sc::fit(model, data);
    sc::set_parameter(model, "readout.mod", 2);
    CHECK_REFUSED(sc::fit(model, data), "desnn.mod must be between 0 and 1, but is 2");
    CHECK_REFUSED(trained.predict(sc::series::Zero(75, 26).eval()), "has 75 channels, but 26");

    sc::dataset renamed = data;
    renamed.channels[0].name = "FP1.";
    CHECK(trained.predict(renamed).count() == data.count());
    renamed.channels[0].name = "EOG";
    CHECK_REFUSED(trained.predict(renamed), "channel 1 is EOG, but the model was fitted with Fp1");

    std::swap(data.channels[0], data.channels[1]);
    CHECK_REFUSED(trained.predict(data),
                  "channel 1 is Fp2, but the model was fitted with Fp1 there");
    data.samples[3](7, 9) = NAN;
    CHECK_REFUSED(trained.predict(data), "sample 4, channel 8 (Cz), step 10");
    CHECK_REFUSED(sc::fit(sc::presets::thesis, data), "sample 4, channel 8 (Cz), step 10");
}
