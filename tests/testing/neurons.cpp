#include <spikecube/neuron/integrate_and_fire.hpp>
#include <spikecube/neuron/izhikevich.hpp>
#include <spikecube/neuron/psnm.hpp>
#include <spikecube/neuron/thorpe.hpp>
#include <spikecube/testing/neuron.hpp>

#include "support/contracts.hpp"

namespace {

struct faulty_neuron {
    enum class flaw { none, pack_differs, mixes_lanes, runs_away, deaf, restless, leaky_synapses };
    flaw has = flaw::none;

    template <class V>
    using state = sc::neuron::membrane<V>;

    [[nodiscard]] float transmission() const { return has == flaw::leaky_synapses ? 95 : 1; }

    template <class V>
    auto step(state<V>& cell, V current) const {
        if constexpr (std::is_same_v<V, sc::simd::pack>) {
            if (has == flaw::pack_differs) current *= 2;
            if (has == flaw::mixes_lanes) current += sc::simd::sum(current) * 1e-5F;
        }
        if (has == flaw::deaf) current = 0;
        if (has == flaw::restless) current += support::restless();
        return cell.settle(cell.potential * (has == flaw::runs_away ? 2 : 0.5F) + current, 1, 0);
    }
};

struct careless_neuron : sc::neuron::lif {
    float gain = 1;
    SPIKECUBE_REFLECT(careless_neuron, gain)
    void validate() const { sc::require(!(gain < 0), "the gain is negative"); }
};

}  // namespace

TEST_CASE("The built-in neurons keep their promises") {
    using sc::testing::check_neuron;
    CHECK(check_neuron(sc::neuron::lif{}));
    CHECK(check_neuron(sc::neuron::lif::thesis()));
    CHECK(check_neuron(sc::neuron::integrate_and_fire{}));
    CHECK(check_neuron(sc::neuron::izhikevich{}));
    CHECK(check_neuron(sc::neuron::izhikevich::chattering()));
    CHECK(check_neuron(sc::neuron::psnm{}));
    CHECK(check_neuron(sc::neuron::thorpe{}));
}

TEST_CASE("Each flaw of a neuron is caught") {
    using enum faulty_neuron::flaw;
    CHECK(sc::testing::check_neuron(faulty_neuron{}));
    for (const auto& [flaw, words] : {std::pair{pack_differs, "as each would alone"},
                                      {mixes_lanes, "do not affect each other"},
                                      {runs_away, "stays finite"},
                                      {deaf, "makes it fire"},
                                      {restless, "every time"},
                                      {leaky_synapses, "is a probability"}})
        support::check_breaks(sc::testing::check_neuron(faulty_neuron{flaw}), words);
    support::check_breaks(sc::testing::detail::check_settings(careless_neuron{}), "refuses NaN");
}

TEST_CASE("A verdict names the policy, the promise and the evidence") {
    const auto found = sc::testing::check_neuron(sc::neuron::lif{.decay = 2});
    CHECK_FALSE(found);
    CHECK_REFUSED(found.require_kept(),
                  "lif{threshold=0.5, decay=2, leak=0, refractory=0} breaks 1 of 1 promises:\n"
                  "- its settings are valid: lif.decay must be between 0 and 1, but is 2");
    CHECK_NOTHROW(sc::testing::check_neuron(sc::neuron::lif{}).require_kept());
}
