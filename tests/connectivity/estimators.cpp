// What every estimator must do.

#include <spikecube/connectivity/combine.hpp>
#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/errors.hpp>
#include <spikecube/connectivity/genetic.hpp>
#include <spikecube/connectivity/glm.hpp>
#include <spikecube/connectivity/granger.hpp>
#include <spikecube/connectivity/instantaneous.hpp>

#include "support/check.hpp"
#include "support/networks.hpp"
#include "support/refusals.hpp"

namespace cn = sc::connectivity;

namespace {

using lagged_estimators = std::tuple<cn::efcm<>, cn::fcm<>, cn::granger, cn::glm>;
using all_estimators =
    decltype(std::tuple_cat(lagged_estimators{}, std::tuple<cn::instantaneous>{}));

/// A user's own: the lag-1 covariance, and nothing else.
struct lagged_covariance {
    [[nodiscard]] cn::map estimate(const sc::series_refs& trials,
                                   const sc::executor& /*threads*/) const {
        const Eigen::MatrixXd x = trials[0].get().cast<double>();
        cn::map found;
        found.strength = sc::math::product(x.leftCols(x.cols() - 1), x.rightCols(x.cols() - 1));
        return found;
    }
};

struct spoilt_trials {
    sc::list<sc::series> trials;
    const char* words;
};

/// Each way of spoiling trials of 3 channels, and what its refusal must say.
sc::list<spoilt_trials> spoilt_from(const sc::series& good) {
    const auto holding = [&](float value) {
        sc::series x = good;
        x(1, 2) = value;
        return x;
    };
    return {{{}, "no samples"},
            {{sc::series::Zero(1, 50)}, "but there are 1"},
            {{good, sc::series::Zero(2, 50)}, "trial 2 has 2 channels, but 3"},
            {{good, sc::series::Zero(4, 50)}, "trial 2 has 4 channels, but 3"},
            {{sc::series(3, 0), good}, "trial 1 is empty"},
            {{good, holding(NAN)}, "trial 2, channel 2, step 3 is nan"},
            {{holding(-HUGE_VALF)}, "trial 1, channel 2, step 3 is -inf"}};
}

Eigen::MatrixXd first_step_evidence(const sc::series_refs& trials) {
    const sc::series& x = trials[0];
    return sc::tabulate(x.rows(), x.rows(),
                        [&](sc::index i, sc::index j) { return std::abs(x(i, 0) * x(j, 1)); });
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("Independent autocorrelated signals seldom give any edge", "",
                        all_estimators) {
    int with_an_edge = 0;
    for (sc::seed_type seed = 0; seed < 200; ++seed)
        with_an_edge += static_cast<int>(
            sc::estimate(TestType{},
                         support::independent(5, 120, seed % 2 == 0 ? 0.6F : 0.95F, seed))
                .significant.any());
    CHECK(with_an_edge <= 19);  // 10 are expected, with a standard deviation of 3
}

TEMPLATE_LIST_TEST_CASE("An estimate ignores units and threads", "", all_estimators) {
    const sc::series x = support::equation_7(6, 300).data.samples[0];
    const cn::map usual = sc::estimate(TestType{}, x, sc::execution{.threads = 1});
    CHECK(usual.significant.any());
    CHECK(usual.p == sc::estimate(TestType{}, x, sc::execution{.threads = 3}).p);

    const Eigen::ArrayXf scales = Eigen::ArrayXf::LinSpaced(6, -15, 10).exp();
    const sc::series changed = (x.array() + 50).colwise() * scales;
    const cn::map found = sc::estimate(TestType{}, changed);
    CHECK(support::distance(found.strength, usual.strength) < 1e-3);
    CHECK(support::distance(found.dynamics.predict(changed).array().colwise() / scales - 50,
                            usual.dynamics.predict(x)) < 0.02);
}

TEMPLATE_LIST_TEST_CASE("Copies and constants are flagged and the rest is computed", "",
                        all_estimators) {
    sc::series x = support::equation_7(8, 400).data.samples[0];
    x.row(6) = x.row(5);
    x.row(7).setConstant(3);
    const cn::map found = sc::estimate(TestType{}, x);
    CHECK((found.flagged(5, 6) && found.flagged(6, 5) && found.flagged(0, 7)));
    CHECK(found.flagged.count() == 16);
    CHECK_FALSE((found.flagged && found.significant).any());
    CHECK((found.strength.allFinite() && found.p.allFinite() &&
           found.dynamics.predict(x).allFinite()));
    CHECK(found.significant.topLeftCorner(5, 5).any());
    CHECK(sc::text(found).find("not judged: 6 and 7") != std::string::npos);
}

TEMPLATE_LIST_TEST_CASE("A sparse series and its shifted copy are flagged", "", lagged_estimators) {
    sc::series x = support::equation_7(7, 400).data.samples[0];
    x.bottomRows(2).setZero();
    for (const sc::index t : {20, 97, 203, 340}) x(5, t) = x(6, t + 1) = 1;
    const cn::map found = sc::estimate(TestType{}, x);
    CHECK((found.flagged(5, 6) && found.flagged.count() == 2));
    CHECK((found.strength.allFinite() && found.significant.topLeftCorner(5, 5).any()));
}

TEMPLATE_LIST_TEST_CASE("No lag crosses a trial boundary", "", lagged_estimators) {
    // The end of channel 0 in one trial is the start of channel 1 in the next.
    sc::dataset data;
    for (sc::seed_type i = 0; i < 100; ++i)
        data.samples.push_back(support::independent(2, 8, 0, i));
    for (sc::index i = 1; i < 100; ++i) data.samples[i](1, 0) = data.samples[i - 1](0, 7) *= 3;
    TestType estimator{.surrogates = 0};
    sc::for_each_parameter(estimator, [](const std::string& name, auto& value) {
        if (name == "order" || name == "steepness" || name == "penalty") value = 1;
    });
    const cn::map found = sc::estimate(estimator, data);
    CHECK(std::abs(found.strength(0, 1)) < 0.2);
    std::ranges::reverse(data.samples);
    CHECK(support::distance(sc::estimate(estimator, data).strength, found.strength) < 1e-6);
}

TEMPLATE_LIST_TEST_CASE("An estimator refuses what it cannot use", "", all_estimators) {
    CHECK_REFUSED(sc::estimate(TestType{}, support::independent(1, 50, 0, 1)),
                  "needs 2 to 4000 channels, but there are 1");
    CHECK_THROWS_AS(sc::estimate(TestType{}, support::independent(3, 2, 0, 1)), sc::error);
    CHECK_REFUSED(sc::estimate(TestType{.level = 2}, support::independent(3, 50, 0, 1)),
                  "level must be between 0 and 1, but is 2");
    sc::series holed = support::independent(3, 50, 0, 1);
    holed(2, 9) = NAN;
    CHECK_REFUSED(sc::estimate(TestType{}, holed), "channel 3, step 10 is nan");
}

TEST_CASE("An estimator of the user's need give only strengths") {
    const cn::map found = sc::estimate(lagged_covariance{}, support::equation_7(5, 200).data);
    CHECK(found.names[4] == "X5");
    CHECK(found.strength(0, 0) == 0);
    CHECK(found.sign(0, 1) == 1);
    CHECK_FALSE(found.significant.any());
}

TEMPLATE_LIST_TEST_CASE("An estimator refuses spoilt trials and parameters", "", all_estimators) {
    const sc::dataset good{sc::list<sc::series>(4, support::independent(3, 50, 0, 1))};
    support::check_spoilt_signals(
        good, [](const sc::dataset& data) { static_cast<void>(sc::estimate(TestType{}, data)); });
    support::check_parameters(
        TestType{}, [&](const TestType& each) { static_cast<void>(sc::estimate(each, good)); });
}

TEMPLATE_LIST_TEST_CASE("An estimator that is called directly refuses the same", "",
                        all_estimators) {
    const sc::list<sc::series> good(4, support::independent(3, 50, 0, 1));
    const auto call = [](const TestType& settings, const sc::list<sc::series>& trials) {
        const sc::series_refs refs(trials.begin(), trials.end());
        return settings.estimate(refs, {});
    };
    CHECK(call({}, good).strength.rows() == 3);
    for (const spoilt_trials& each : spoilt_from(good[0]))
        CHECK_REFUSED(call({}, each.trials), each.words);
    support::check_parameters(TestType{}, [&](const TestType& each) { call(each, good); });
    CHECK_REFUSED(cn::significant_edges(call({}, good)), "make it with spikecube::estimate");
}

TEST_CASE("The parts of the estimators refuse spoilt trials and parameters") {
    const sc::series good = support::independent(3, 50, 0, 1);
    for (const spoilt_trials& each : spoilt_from(good)) {
        const sc::series_refs trials(each.trials.begin(), each.trials.end());
        CHECK_REFUSED(cn::granger{}.strengths(trials), each.words);
        CHECK_REFUSED(cn::surrogate_p_values(trials, first_step_evidence, {}, 3, 1, {}),
                      each.words);
    }
    const sc::series_refs trials{good};
    CHECK_REFUSED(cn::granger{.level = 2}.strengths(trials), "but is 2");
    CHECK_REFUSED(cn::gradient{0}.learn(cn::scale_trials(trials), {}, {}), "but is 0");
    CHECK_REFUSED(cn::genetic{1}.learn(cn::scale_trials(trials), {}, {}), "but is 1");
}

TEST_CASE("Surrogates need no flags and ignore evidence that is NaN") {
    const sc::series x = support::independent(3, 50, 0, 1);
    const auto p_values = [&](const cn::evidence_function& evidence, const cn::mask& flagged,
                              int count = 9) {
        return cn::surrogate_p_values({x}, evidence, flagged, count, 1, {});
    };
    cn::mask flagged = cn::mask::Zero(3, 3);
    const Eigen::MatrixXd plain = p_values(first_step_evidence, flagged);
    CHECK(p_values(first_step_evidence, {}) == plain);
    CHECK(plain.minCoeff() < 1);

    const auto holed = [](const sc::series_refs& trials) {
        Eigen::MatrixXd evidence = first_step_evidence(trials);
        evidence(0, 1) = std::nan("");
        return evidence;
    };
    flagged(0, 1) = true;
    Eigen::MatrixXd expected = p_values(first_step_evidence, flagged);
    expected(0, 1) = 1;
    CHECK(p_values(holed, {}) == expected);

    CHECK_REFUSED(p_values(holed, cn::mask::Zero(2, 3)), "2 x 3 flags for 3 channels");
    CHECK_REFUSED(p_values(holed, {}, -7), "but is -7");
    CHECK_REFUSED(p_values([](const sc::series_refs&) { return Eigen::MatrixXd(); }, {}),
                  "the evidence is 0 x 0 for 3 channels");
}

TEMPLATE_LIST_TEST_CASE("An estimator is finite or refuses on the shortest and largest trials", "",
                        all_estimators) {
    sc::list<sc::dataset> all = support::extremes_of({{support::independent(3, 50, 0, 1)}});
    for (sc::index steps = 2; steps < 16; ++steps)
        for (const sc::index trials : {1, 5}) {
            all.emplace_back();
            for (sc::index i = 0; i < trials; ++i)
                all.back().samples.push_back(support::independent(3, steps, 0, sc::derive(1, i)));
        }
    for (int position = 0; const sc::dataset& data : all) {
        const std::string outcome = support::error_of([&] {
            const cn::map found = sc::estimate(TestType{.surrogates = 3}, data);
            CHECK(found.strength.allFinite());
        });
        INFO("data set " << position++ << ": " << outcome);
        CHECK((outcome == "no error" || outcome.find(" steps") != std::string::npos));
    }
}

TEMPLATE_LIST_TEST_CASE("An estimate follows its channels into any order and keeps its ranges", "",
                        all_estimators) {
    for (sc::seed_type seed = 0; seed < 10; ++seed) {
        sc::list<sc::index> order = sc::indices(5 + static_cast<sc::index>(seed % 4));
        sc::generator(seed).shuffle(order);
        const sc::series x = support::equation_7(order.count(), 300, seed).data.samples[0];
        const cn::map usual = sc::estimate(TestType{.surrogates = 9}, x);
        const cn::map moved = sc::estimate(TestType{.surrogates = 0}, sc::with_channels(x, order));
        double worst = 0;
        cn::for_each_edge(order.count(), [&](sc::index i, sc::index j) {
            worst = std::max(worst,
                             std::abs(moved.strength(i, j) - usual.strength(order[i], order[j])));
        });
        CHECK(worst < 0.02);
        CHECK(usual.strength.diagonal().isZero());
        CHECK((usual.p.array() > 0 && usual.p.array() <= 1).all());
        CHECK((!usual.significant || usual.p.array() <= 0.05).all());
    }
}

TEST_CASE("Networks that are empty or not finite cannot be combined or scored") {
    const cn::graph sound{{"a", "b"}, Eigen::MatrixXd{{0, 1}, {0, 0}}};
    for (const auto& [each, words] :
         {std::pair{cn::graph{}, "0 x 0 strengths"},
          {{sound.names, Eigen::MatrixXd::Ones(2, 3)}, "2 x 3 strengths"},
          {{{"a"}, sound.strength}, "and 1 names"},
          {{sound.names, sound.strength * NAN}, "value 1 of 4 is"}}) {
        const cn::graph& spoilt = each;
        CHECK_REFUSED(cn::average({spoilt}), words);
        CHECK_REFUSED(cn::fuse(sound, spoilt), words);
        CHECK_REFUSED(cn::above_percentile(spoilt, 50), words);
        CHECK_REFUSED(cn::by_region(spoilt, {"x", "y"}), words);
    }
    CHECK_REFUSED(cn::auroc(sound.strength * NAN, sound.strength), "must be finite");
    CHECK_REFUSED(cn::errors_between(sound.strength, sound.strength * NAN), "must be finite");
    CHECK_REFUSED(sc::text(cn::map{}), "0 x 0 strengths");
    support::check_validation<cn::genetic>();
}

TEST_CASE("The significant edges keep their signs and the rest are dropped") {
    const cn::map found = sc::estimate(cn::granger{}, support::equation_7(5, 400).data);
    const cn::graph kept = cn::significant_edges(found);
    CHECK(((kept.strength.array() != 0) == found.significant).all());
    CHECK(kept.strength(0, 1) == found.strength(0, 1));
    CHECK(kept.strength(0, 2) == -found.strength(0, 2));
}
