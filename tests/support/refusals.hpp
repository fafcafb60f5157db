#pragma once

#include <functional>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/readout/concept.hpp>

#include "support/check.hpp"

namespace support {

/// Checks that `use(policy)` refuses each parameter in turn when it is NaN, infinite or, if it is
/// a count, -7, and that it quotes the value.
template <class Policy>
void check_parameters(Policy policy, const auto& use) {
    sc::for_each_parameter(policy, [&]<class T>(const std::string& name, T& value) {
        sc::list<T> wrong;
        if constexpr (std::is_floating_point_v<T>)
            wrong = {std::numeric_limits<T>::quiet_NaN(), std::numeric_limits<T>::infinity()};
        else if constexpr (std::is_signed_v<T>)
            wrong = {-7};
        if constexpr (std::is_signed_v<T>)
            for (const T each : wrong) {
                INFO(sc::name_of<Policy>() << ": " << name << " = " << each);
                const T usual = std::exchange(value, each);
                CHECK_REFUSED(use(policy), sc::text(each));
                value = usual;
            }
    });
}

/// The same for `validate()`, with each policy's defaults.
template <class... Policies>
void check_validation() {
    (check_parameters(Policies{}, [](const auto& policy) { policy.validate(); }), ...);
}

/// Checks that `use(data)` refuses each way of spoiling the signals, or their description. The
/// data need 4 samples and 3 channels.
inline void check_spoilt_signals(const sc::dataset& good,
                                 const std::function<void(const sc::dataset&)>& use) {
    sc::dataset data;
    const auto fresh = [&]() -> sc::dataset& { return data = good; };
    CHECK_REFUSED(use({}), "no samples");
    fresh().samples[3](1, 2) = NAN;
    CHECK_REFUSED(use(data), "step 3 is nan");
    fresh().samples[3](1, 2) = -HUGE_VALF;
    CHECK_REFUSED(use(data), "step 3 is -inf");
    fresh().samples[3].setZero(2, 50);
    CHECK_REFUSED(use(data), sc::text("4 has 2 channels, but ", good.channel_count()));
    fresh().samples[3].resize(good.channel_count(), 0);
    CHECK_REFUSED(use(data), "and 0 steps");
}

/// The same, and each way of spoiling what is to be learnt from them. The data need two classes.
inline void check_spoilt_data(const sc::dataset& good,
                              const std::function<void(const sc::dataset&)>& use) {
    check_spoilt_signals(good, use);
    sc::dataset data;
    const auto fresh = [&]() -> sc::dataset& { return data = good; };
    fresh().targets = {};
    CHECK_REFUSED(use(data), "no labels or targets");
    std::ranges::fill(fresh().targets.values, 0);
    CHECK_REFUSED(use(data), sc::text("two classes, but all ", good.count()));
    fresh().targets.values[1] = 9;
    CHECK_REFUSED(use(data), "sample 2 has class 9");
    fresh().targets.classes.clear();
    data.targets.values[1] = 1e300;
    CHECK_REFUSED(use(data), "sample 2 is 1e+300");
    fresh().targets.values.resize(3);
    CHECK_REFUSED(use(data), "samples but 3 targets");
    fresh().targets = {sc::list<double>(good.count(), 7), {}};
    CHECK_REFUSED(use(data), sc::text("targets that differ, but all ", good.count(), " are 7"));
    fresh().targets.classes = {"twin", "twin"};
    CHECK_REFUSED(use(data), "classes 0 and 1 are both named 'twin'");
    for (sc::series& x : fresh().samples) x.colwise() = good.samples[0].col(0);
    CHECK_REFUSED(use(data), "keeps one value throughout");
    fresh().groups = {1, 2};
    CHECK_REFUSED(use(data), "samples but 2 groups");
    fresh().channels.resize(1);
    CHECK_REFUSED(use(data), "names 1 channels");
    fresh().weights = sc::list<double>(good.count(), std::nan(""));
    CHECK_REFUSED(use(data), "weight must be above 0, but is nan");
    fresh().variables = {{"sex", sc::list<double>(good.count(), 2), {"female", "male"}}};
    CHECK_REFUSED(use(data), "the sex of sample 1 is 2, but its categories are 0 to 1");
}

/// Checks that a scorer of two classes refuses other numbers of them, and a spoilt state.
void check_scorer_refusals(const auto& scorer, Eigen::VectorXf state) {
    CHECK_REFUSED(sc::readout::predict(scorer, state, {}), "but is asked for 1");
    CHECK_REFUSED(sc::readout::predict(scorer, state, {"a", "b", "c"}), "but is asked for 3");
    for (const float bad : {NAN, HUGE_VALF}) {
        state[1] = bad;
        CHECK_REFUSED(sc::readout::predict(scorer, state, {"a", "b"}),
                      "the state must be finite, but value 2");
    }
}

/// Valid data at the edge of what is possible, made from some usual data.
inline sc::list<sc::dataset> extremes_of(const sc::dataset& good) {
    const sc::subset all(good);
    return {all.copy([](const sc::series& x) -> sc::series { return x.leftCols(1); }),
            all.copy([](const sc::series& x) -> sc::series { return x * 0; }),
            all.copy([](const sc::series& x) -> sc::series { return x * 1e-42F; }),
            all.copy([](const sc::series& x) -> sc::series { return x.array().sign() * 3e38F; }),
            sc::subset(good, {0, good.count() - 1}).copy()};
}

}  // namespace support
