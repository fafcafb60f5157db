#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/genetic.hpp>
#include <spikecube/connectivity/glm.hpp>
#include <spikecube/connectivity/granger.hpp>
#include <spikecube/connectivity/instantaneous.hpp>
#include <spikecube/testing/estimator.hpp>

#include "support/contracts.hpp"

namespace {

/// Granger's strengths, and then a change to them.
struct spoilt_estimator {
    void (*spoil)(sc::connectivity::map&, const sc::executor&);

    [[nodiscard]] sc::connectivity::map estimate(const sc::series_refs& trials,
                                                 const sc::executor& threads) const {
        sc::connectivity::map made;
        made.strength = sc::connectivity::granger{.order = 1}.strengths(trials);
        spoil(made, threads);
        return made;
    }
};

}  // namespace

TEST_CASE("The built-in estimators keep their promises") {
    namespace net = sc::connectivity;
    using sc::testing::check_estimator;
    CHECK(check_estimator(net::efcm{.surrogates = 3}));
    CHECK(check_estimator(
        net::efcm{.order = 1,
                  .steepness = 2,
                  .penalty = 0.25,
                  .learner = net::genetic{.population = 50, .generations = 30, .max_fitness = 1},
                  .surrogates = 0}));
    CHECK(check_estimator(net::fcm{.surrogates = 3}));
    CHECK(check_estimator(net::glm{.surrogates = 3}));
    CHECK(check_estimator(net::granger{.surrogates = 3}));
    CHECK(check_estimator(net::granger{.conditional = false, .surrogates = 0}));
    CHECK(check_estimator(net::instantaneous{.surrogates = 3}));
}

TEST_CASE("Each flaw of an estimator is caught") {
    using map = sc::connectivity::map;
    using threads = const sc::executor&;
    CHECK(sc::testing::check_estimator(spoilt_estimator{[](map&, threads) {}}));
    const sc::list<std::pair<spoilt_estimator, const char*>> flaws{
        {{[](map& m, threads) { m.lag.setOnes(2, 2); }}, "each pair"},
        {{[](map& m, threads) { m.p.setConstant(3, 3, 5); }}, "each pair"},
        {{[](map& m, threads) { m.strength.transposeInPlace(); }}, "(source, target)"},
        {{[](map& m, threads) { m.strength = m.strength.array().log(); }}, "flat channel"},
        {{[](map& m, threads t) { m.strength *= static_cast<double>(t.available()); }},
         "number of threads"},
        {{[](map& m, threads) { m.strength *= static_cast<double>(1 + support::restless()); }},
         "every time"}};
    for (const auto& [estimator, words] : flaws)
        support::check_breaks(sc::testing::check_estimator(estimator), words);
}
