// What holds for any cube, tried on random ones.

#include <spikecube/cube/run.hpp>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/neuron/psnm.hpp>
#include <spikecube/plasticity/hyperbolic.hpp>
#include <spikecube/plasticity/stdp.hpp>

#include "support/check.hpp"
#include "support/random_cube.hpp"
#include "support/scalar_cube.hpp"

namespace {

support::spike_sets spikes_in(const sc::network& net, const auto& neuron,
                              const sc::spike_trains& sample) {
    return support::sets_of(sc::cube::recall(sc::cube::circuit(net), neuron, sample, 1));
}

/// Weights in 64ths, whose sums are exact in any order.
support::random_cube exact_cube(sc::seed_type seed) {
    support::random_cube made = support::make_random_cube(seed);
    for (sc::synapse& s : made.network.synapses) s.weight = std::round(s.weight * 64) / 64;
    return made;
}

}  // namespace

TEST_CASE("No spike depends on a later input") {
    for (sc::seed_type seed = 0; seed < 20; ++seed) {
        const auto [net, samples] = support::make_random_cube(seed);
        const sc::index cut = 1 + sc::generator(seed).below(15);
        sc::spike_trains changed = samples[1];
        changed.leftCols(cut) = samples[0].leftCols(cut);
        auto usual = spikes_in(net, sc::neuron::psnm{}, samples[0]);
        auto other = spikes_in(net, sc::neuron::psnm{}, changed);
        CHECK(usual != other);
        usual.resize(cut);
        other.resize(cut);
        CHECK(usual == other);
    }
}

TEST_CASE("A cube rests until its input starts and then answers as it would at once") {
    for (sc::seed_type seed = 0; seed < 20; ++seed) {
        const auto [net, samples] = support::make_random_cube(seed);
        const sc::index wait = 1 + sc::generator(seed).below(20);
        sc::spike_trains late = sc::spike_trains::Zero(samples[0].rows(), wait + samples[0].cols());
        late.rightCols(samples[0].cols()) = samples[0];
        auto expected = spikes_in(net, sc::neuron::lif{}, samples[0]);
        expected.insert(expected.begin(), static_cast<std::size_t>(wait), {});
        CHECK(spikes_in(net, sc::neuron::lif{}, late) == expected);
    }
}

TEST_CASE(
    "Spikes do not depend on how neurons are numbered or placed or on the order of synapses") {
    for (sc::seed_type seed = 0; seed < 20; ++seed) {
        const auto [net, samples] = exact_cube(seed);
        sc::generator random(seed + 100);
        sc::list<sc::unit> number = sc::indices<sc::unit>(net.neuron_count());
        random.shuffle(number);
        sc::network other = net;
        other.neurons = random.normal(3, net.neuron_count());
        random.shuffle(other.synapses);
        for (sc::synapse& s : other.synapses) {
            s.target = number[s.target];
            if (s.source < net.neuron_count()) s.source = number[s.source];
        }
        auto expected = spikes_in(net, sc::neuron::lif{}, samples[0]);
        for (sc::list<sc::unit>& fired : expected) {
            for (sc::unit& n : fired) n = number[n];
            std::ranges::sort(fired);
        }
        CHECK(spikes_in(other, sc::neuron::lif{}, samples[0]) == expected);
    }
}

TEST_CASE("Scaling every weight and the threshold alike changes no spike") {
    for (sc::seed_type seed = 0; seed < 20; ++seed) {
        const auto [net, samples] = support::make_random_cube(seed);
        sc::network scaled = net;
        for (sc::synapse& s : scaled.synapses) s.weight *= 1024;
        CHECK(spikes_in(scaled, sc::neuron::lif{.threshold = 512}, samples[0]) ==
              spikes_in(net, sc::neuron::lif{}, samples[0]));
    }
}

TEMPLATE_TEST_CASE("Weights stay within their limit at any learning rate", "", sc::plasticity::stdp,
                   sc::plasticity::hyperbolic) {
    for (sc::seed_type seed = 0; seed < 20; ++seed) {
        auto [net, samples] = support::make_random_cube(seed);
        sc::generator random(seed);
        const TestType rule{.rate = std::pow(10.0F, random.uniform(-1, 3)),
                            .limit = random.uniform(0.5F, 2)};
        for (sc::synapse& s : net.synapses)
            s.weight = std::clamp(s.weight, -rule.limit, rule.limit);
        sc::cube::circuit wiring(net);
        sc::cube::train(wiring, sc::neuron::lif{}, rule, samples);
        wiring.store_weights(net);
        float most = 0;
        for (const sc::synapse& s : net.synapses) most = std::max(most, std::abs(s.weight));
        CHECK(most == rule.limit);
        CHECK_NOTHROW(net.validate());
    }
}
