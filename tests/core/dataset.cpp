#include <spikecube/core/dataset.hpp>

#include "support/check.hpp"

TEST_CASE("A faulty data set is refused with the place of the fault") {
    sc::dataset data{{3, sc::series::Zero(2, 5)}, {{0, 1, 0}, {"a", "b"}}, {{"Cz"}, {"Pz"}}};
    CHECK_NOTHROW(data.validate());
    const auto refusal = [&](const auto& spoil) {
        sc::dataset copy = data;
        spoil(copy);
        return support::error_of([&] { copy.validate(); });
    };
    CHECK(refusal([](sc::dataset& d) { d.samples[2](1, 3) = NAN; }) ==
          "sample 3, channel 2 (Pz), step 4 is nan, but values must be finite");
    CHECK(refusal([](sc::dataset& d) {
              d.samples[0](0, 0) = -INFINITY;
          }).starts_with("sample 1, channel 1 (Cz), step 1 is -inf"));
    CHECK(refusal([](sc::dataset& d) {
              d.samples[1].setZero(5, 2);
          }).starts_with("sample 2 has 5 channels, but 2"));
    CHECK(refusal([](sc::dataset& d) {
              d.samples[1].setZero(2, 0);
          }).starts_with("sample 2 is empty"));
    CHECK(refusal([](sc::dataset& d) { d.groups = {1, 2}; }) ==
          "the data set has 3 samples but 2 groups");
    CHECK(refusal([](sc::dataset& d) {
              d.targets.values[1] = 2;
          }).starts_with("sample 2 has class 2"));
    CHECK(refusal([](sc::dataset& d) { d.samples.clear(); }) == "the data set has no samples");
    CHECK_REFUSED(sc::subset(data, {0, 2}).targets(), "all 2 training samples are 'a'");
    CHECK_REFUSED(data.targets.class_of(99), "position 99 among 3");
    CHECK_REFUSED(sc::subset(data, {3}), "no sample at position 3");
}
