#pragma once

#include <limits>
#include <spikecube/readout/concept.hpp>
#include <string>

#include "support/check.hpp"

namespace support {

/// Four states of two numbers, in two classes.
inline sc::readout::examples good_examples() {
    return {Eigen::MatrixXf{{0, 1, 2, 3}, {1, 0, 1, 0}}, {{0, 0, 1, 1}, {"a", "b"}}};
}

/// Checks that a baseline's own `learn` refuses every kind of bad data, and its scorer a state of
/// another size.
void check_learn_refuses_bad_data(const auto& method) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const sc::readout::examples good = good_examples();
    const Eigen::MatrixXf& x = good.states;
    const sc::targets& y = good.targets;
    struct row {
        sc::readout::examples training;
        std::string words;
    };
    const sc::list<row> table{{{}, "0 states of 0 numbers"},
                              {{Eigen::MatrixXf(0, 4), y}, "4 states of 0 numbers"},
                              {{x, {{1, 1, 1, 1}, y.classes}}, "all 4 training samples are 'b'"},
                              {{x, {{0, 0, 0, 0}, {"a"}}}, "all 4 training samples are 'a'"},
                              {{x, {{0, 1, 1}, y.classes}}, "4 states of 2 numbers and 3 targets"},
                              {{x, {{0, 1, 2, 1}, y.classes}}, "sample 3 has class 2"},
                              {{x, y, {0, 1}}, "4 states but 2 groups"},
                              {{Eigen::MatrixXf{{0, nan, 2, 3}}, y}, "value 2 of 4 is nan"},
                              {{Eigen::MatrixXf{{0, 1, 2, infinity}}, y}, "value 4 of 4 is inf"},
                              {{x, {{0, infinity, 2, 3}, {}}}, "the target of sample 2 is inf"}};
    for (const row& bad : table) CHECK_REFUSED(method.learn(bad.training, {}), bad.words);

    const auto scorer = method.learn(good, {});
    CHECK_REFUSED(sc::readout::predict(scorer, Eigen::VectorXf::Zero(3), y.classes),
                  "the state has 3 numbers, but the readout was fitted to 2");
}

/// The message with which a baseline's own `learn` refuses good data.
std::string refusal_of(const auto& method) {
    return error_of([&] { static_cast<void>(method.learn(good_examples(), {})); });
}

}  // namespace support
