#include <spikecube/spikecube.hpp>

#include "support/check.hpp"
#include "support/small_eeg.hpp"

TEST_CASE("A permutation test finds a real effect and centres on chance") {
    const sc::dataset data = support::small_eeg();
    const auto result = sc::permutation_test(sc::model{}, data, {}, {.count = 39});
    CHECK(result.score == sc::cross_validate(sc::model{}, data).balanced_accuracy());
    CHECK(result.p == Approx(1.0 / 40));
    CHECK(std::reduce(result.shuffled.begin(), result.shuffled.end()) / 39 ==
          Approx(0.5).margin(0.07));
}

TEST_CASE("Recognising subjects is not significant when their labels are arbitrary") {
    // Eight people of five near-identical samples each. Folds that split them score perfectly.
    const sc::dataset people =
        sc::synthetic::generate(sc::synthetic::eeg{.class_sizes = {4, 4}, .effect = 0});
    sc::dataset data{{}, {{}, people.targets.classes}};
    for (sc::index i = 0; i < 40; ++i) {
        data.samples.emplace_back(people.samples[i / 5] +
                                  0.1F * sc::generator(sc::derive(1, i)).normal(26, 75));
        data.targets.values.push_back(people.targets.values[i / 5]);
    }
    const auto p_value = [&] {
        return sc::permutation_test(sc::baseline::knn{}, data, sc::folds::stratified{},
                                    {.count = 39})
            .p;
    };
    CHECK(p_value() < 0.05);
    for (sc::index i = 0; i < 40; ++i) data.groups.push_back(i / 5);
    CHECK(p_value() > 0.5);
}

TEST_CASE("A shuffle that leaves one class to train on predicts that class") {
    const sc::dataset all = support::small_eeg();
    sc::dataset data = sc::subset(all, {0, 23, 1, 2, 3, 4}).copy();
    data.folds = {sc::training_only, sc::training_only, 0, 0, 0, 0};
    const auto check = [&](const auto& model) {
        const auto result = sc::permutation_test(model, data, {}, {.count = 19});
        CHECK(std::ranges::count(result.shuffled, 0.5) > 5);
    };
    check(sc::model{});
    check(sc::baseline::knn{});
}
