#include <spikecube/cube/circuit.hpp>
#include <spikecube/cube/run.hpp>
#include <spikecube/neuron/lif.hpp>

#include "support/check.hpp"
#include "support/driven_neurons.hpp"
#include "support/random_cube.hpp"

TEST_CASE("A circuit gives back every weight under the numbers that the user gave") {
    const sc::network original = support::make_random_cube(3, 500).network;
    sc::network copy = original;
    for (sc::synapse& s : copy.synapses) s.weight = 9;
    sc::cube::circuit(original).store_weights(copy);
    CHECK(copy.synapses == original.synapses);
    CHECK(sc::cube::circuit(original).weight(7, 7) == 0);
}

TEST_CASE("A circuit refuses a faulty network") {
    const auto with = [](sc::synapse extra) {
        sc::network net = support::driven_neurons(2, 1);
        net.synapses.push_back(extra);
        return sc::cube::circuit(net);
    };
    CHECK_REFUSED(with({2, 0, 1}), "two synapses from 2 to 0");
    CHECK_REFUSED(with({0, 2, 1}), "from 0 to 2 does not fit a network of 2 neurons and 2 inputs");
    CHECK_REFUSED(with({0, 1, NAN}), "has weight nan");
}

TEST_CASE("A spike reaches targets that are too far apart to share a strip") {
    constexpr sc::unit neurons = 200'000;
    sc::network net{sc::points::Zero(3, neurons), {{}}, {}};
    net.neurons.row(0).setLinSpaced(0, neurons - 1);
    sc::list<sc::unit> targets{0, 1, 32'700, 32'800, 65'500, 65'600, 140'000, neurons - 1};
    for (const sc::unit n : targets) net.synapses.push_back({neurons, n, 1});
    const sc::raster fired =
        sc::cube::recall(sc::cube::circuit(net), sc::neuron::lif{}, sc::spike_trains::Ones(1, 1));
    CHECK(std::ranges::is_permutation(fired.neurons_at(0), targets));
}
