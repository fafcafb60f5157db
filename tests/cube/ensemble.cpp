#include <spikecube/cube/ensemble.hpp>
#include <spikecube/cube/run.hpp>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/plasticity/stdp.hpp>

#include "support/check.hpp"
#include "support/random_cube.hpp"

TEST_CASE("Each lane of an ensemble learns what a cube does from that lane's samples") {
    const sc::plasticity::stdp rule{.rate = 0.02F, .depression = 1.2F, .limit = 0.8F};
    const auto [network, samples] = support::make_random_cube(9, 150);
    const sc::cube::circuit untrained(network);
    sc::cube::ensemble cubes(untrained, sc::neuron::lif{}, rule);
    const sc::simd::pack lanes = xsimd::to_float(sc::simd::lane_numbers());
    for (sc::index i = 0; i < samples.count(); ++i)
        cubes.train(samples[i], lanes != static_cast<float>(i));

    for (int lane = 0; lane < sc::simd::width; ++lane) {
        sc::list<sc::spike_trains> rest = samples;
        if (lane < rest.count()) rest.erase(rest.begin() + lane);
        sc::cube::circuit alone = untrained;
        sc::cube::train(alone, sc::neuron::lif{}, rule, rest);
        sc::cube::circuit together = untrained;
        cubes.store_weights(lane, together);
        sc::network expected = network;
        sc::network found = network;
        alone.store_weights(expected);
        together.store_weights(found);
        REQUIRE(found.synapses == expected.synapses);
        REQUIRE(found.synapses != network.synapses);
    }
}
