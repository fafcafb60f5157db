#include <spikecube/signal/event_trials.hpp>

#include "support/check.hpp"

namespace {

/// 20 s at 100 Hz, whose value is its step.
sc::recording counting_steps(sc::list<sc::event> events) {
    return {Eigen::RowVectorXf::LinSpaced(2000, 0, 1999), {}, {}, 100, std::move(events)};
}

double usual_seconds(const sc::recording& whole) {
    return sc::signal::usual_epoching(whole, sc::signal::repeated_labels(whole)).to + 0.01;
}

}  // namespace

TEST_CASE("The usual window follows the events' durations and intervals") {
    sc::recording whole = counting_steps({{"start", 0},
                                          {"a", 1},
                                          {"b", 5},
                                          {"a", 9},
                                          {"b", 12.5},
                                          {"boundary", 15},
                                          {"boundary", 19}});
    CHECK(sc::signal::repeated_labels(whole) == sc::list<std::string>{"a", "b"});
    CHECK(usual_seconds(whole) == Approx(1));
    for (sc::event& each : whole.events) each.duration = 2;
    CHECK(usual_seconds(whole) == Approx(2));
    whole.distances_mm = {30};
    CHECK(usual_seconds(whole) == Approx(3.5));
    CHECK_REFUSED(sc::signal::usual_epoching(whole, {"c"}), "labelled 'c'");
}

TEST_CASE("Trials never span a break, and those that overlap share a group") {
    const auto pieces =
        sc::signal::event_trials({0, 0.99, {"a", "b"}}, counting_steps({{"b", 1.5},
                                                                        {"a", 1},
                                                                        {"a", 4},
                                                                        {"boundary", 4.995},
                                                                        {"b", 6},
                                                                        {"a", 8},
                                                                        {"New Segment/", 8.99},
                                                                        {"b", 19.5}}));
    REQUIRE(pieces.data.count() == 4);
    CHECK(pieces.data.samples[2](0, 99) == 499);
    CHECK(pieces.data.groups == sc::list<sc::index>{0, 0, 1, 2});
    CHECK(pieces.skipped == sc::list<sc::event>{{"b", 19.5}, {"a", 8}});
}

TEST_CASE("A lone label is told from the time before it") {
    const auto pieces =
        sc::signal::event_trials({0, 0.99, {"tap"}}, counting_steps({{"tap", 3}, {"tap", 9}}));
    CHECK(pieces.data.targets.classes == sc::list<std::string>{"tap", "before tap"});
    CHECK(pieces.data.targets.values == sc::list<double>{1, 0, 1, 0});
    CHECK(pieces.data.samples[0](0, 99) == 299);
    CHECK(pieces.data.samples[1](0, 0) == 300);
    CHECK(pieces.data.groups.empty());
}

TEST_CASE("Joined parts come apart again at their breaks") {
    const sc::recording first = counting_steps({{"a", 1}});
    sc::recording second = counting_steps({{"b", 2}, {"late", 25}});
    second.signal *= 2;
    const auto parts = sc::signal::unbroken(sc::signal::join({first, second}));
    REQUIRE(parts.count() == 2);
    CHECK(parts[0].signal == first.signal);
    CHECK(parts[1].signal == second.signal);
    CHECK(parts[1].events == sc::list<sc::event>{{"b", 2}});
    second.rate_hz = 50;
    CHECK_REFUSED(sc::signal::join({first, second}), "cannot be joined");
}
