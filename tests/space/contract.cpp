#include <spikecube/space/receptive_fields.hpp>
#include <spikecube/space/small_world.hpp>
#include <spikecube/testing/wiring.hpp>

#include "support/contracts.hpp"

namespace {

/// A small world, and then a change to it.
struct spoilt_wiring {
    void (*spoil)(sc::network&);

    [[nodiscard]] sc::network wire(const sc::space::context& given) const {
        sc::network made = sc::space::small_world{}.wire(given);
        spoil(made);
        return made;
    }
};

}  // namespace

TEST_CASE("The built-in wirings keep their promises") {
    CHECK(sc::testing::check_wiring(sc::space::receptive_fields{}));
    CHECK(sc::testing::check_wiring(sc::space::small_world{}));
    CHECK(
        sc::testing::check_wiring(sc::space::small_world{.long_range = 1, .on_off_inputs = false}));
}

TEST_CASE("Each flaw of a wiring is caught") {
    const sc::list<std::pair<spoilt_wiring, const char*>> flaws{
        {{[](sc::network& n) { n.synapses.push_back(n.synapses[0]); }}, "engine accepts"},
        {{[](sc::network& n) { n.neurons *= 2; }}, "keeps the neurons"},
        {{[](sc::network& n) { n.sites.clear(); }}, "keeps the neurons"},
        {{[](sc::network& n) { ++n.inputs[0].line; }}, "its own channel"},
        {{[](sc::network& n) { n.synapses.clear(); }}, "reach the cube"},
        {{[](sc::network& n) { n.synapses[0].weight = support::restless(); }}, "every time"}};
    for (const auto& [wiring, words] : flaws)
        support::check_breaks(sc::testing::check_wiring(wiring), words);
}

TEST_CASE("Thresholds of receptive fields that cross are refused by both names") {
    const sc::space::receptive_fields crossed{.change = {3, -0.5F, -1}};
    CHECK_REFUSED(crossed.validate(),
                  "change.lowest is -0.5, above receptive_fields.change.highest, which is -1");
}
