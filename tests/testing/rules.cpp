#include <spikecube/plasticity/homeostatic.hpp>
#include <spikecube/plasticity/hyperbolic.hpp>
#include <spikecube/plasticity/none.hpp>
#include <spikecube/testing/plasticity.hpp>

#include "support/contracts.hpp"

namespace {

struct faulty_rule : sc::plasticity::stdp {
    enum class flaw { none, pack_differs, runs_away, erases, divides_by_zero, restless };
    flaw has = flaw::none;

    template <class V>
    V potentiate(V weight, V as_source) const {
        if (has == flaw::pack_differs && !std::is_same_v<V, float>) return weight;
        if (has == flaw::runs_away) return weight * 1.5F;
        if (has == flaw::erases) return weight * as_source;
        return weight + as_source * (has == flaw::restless ? support::restless() : 1);
    }

    [[nodiscard]] sc::plasticity::correction regulate(sc::plasticity::condition now) const {
        return {has == flaw::divides_by_zero ? now.first_strength / now.strength : 1, 0};
    }
};

}  // namespace

TEST_CASE("The built-in plasticity rules keep their promises") {
    using sc::testing::check_plasticity;
    CHECK(check_plasticity(sc::plasticity::none{}));
    CHECK(check_plasticity(sc::plasticity::stdp{}));
    CHECK(check_plasticity(sc::plasticity::hyperbolic{}));
    CHECK(check_plasticity(sc::plasticity::homeostatic{}));
}

TEST_CASE("Each flaw of a plasticity rule is caught") {
    using enum faulty_rule::flaw;
    CHECK(sc::testing::check_plasticity(faulty_rule{}));
    for (const auto& [flaw, words] : {std::pair{pack_differs, "as each would alone"},
                                      {runs_away, "stay finite"},
                                      {erases, "negative zero"},
                                      {divides_by_zero, "corrections are finite"},
                                      {restless, "every time"}})
        support::check_breaks(sc::testing::check_plasticity(faulty_rule{{}, flaw}), words);
}
