#include <spikecube/cube/recall_all.hpp>
#include <spikecube/neuron/izhikevich.hpp>
#include <spikecube/neuron/psnm.hpp>

#include "support/check.hpp"
#include "support/random_cube.hpp"

namespace {

/// Samples of unequal length, whose lines carry several spikes at once.
sc::list<sc::spike_trains> bursts(sc::index count, sc::index lines, sc::generator& random) {
    sc::list<sc::spike_trains> samples;
    for (sc::index i = 0; i < count; ++i)
        for (std::int8_t& value : samples.emplace_back(lines, 20 + random.below(9)).reshaped())
            value = static_cast<std::int8_t>(random.below(11) - 3);
    return samples;
}

}  // namespace

TEMPLATE_TEST_CASE("A batch gives each sample the spikes that it evokes alone", "", sc::neuron::lif,
                   sc::neuron::izhikevich, sc::neuron::psnm) {
    sc::generator random(4);
    sc::index spikes = 0;
    for (const sc::index neurons : {2, 17, 64, 333}) {
        auto [network, given] = support::make_random_cube(random(), neurons);
        for (sc::index n = 0; n < neurons; ++n)
            network.traits.bias.push_back(random.uniform(-0.1F, 0.1F));
        const sc::cube::circuit wiring(network);
        sc::cube::batch cube(wiring, TestType{});
        for (const sc::index count : {sc::cube::batch_size, sc::index{5}}) {
            const auto samples = bursts(count, given[0].rows(), random);
            cube.recall(samples, 7);
            sc::raster found;
            for (sc::index i = 0; i < count; ++i) {
                cube.spikes().copy(i, found);
                REQUIRE(found == sc::cube::recall(wiring, TestType{}, samples[i], 7));
                spikes += found.spike_count();
            }
        }
    }
    CHECK(spikes > 10'000);
}

TEST_CASE("Recalling many samples visits each once, on any number of threads") {
    sc::generator random(2);
    const auto [network, given] = support::make_random_cube(1, 150);
    const sc::cube::circuit wiring(network);
    const auto samples = bursts(2 * sc::cube::batch_size + 3, given[0].rows(), random);
    sc::list<sc::raster> alone;
    for (const sc::spike_trains& sample : samples)
        alone.push_back(sc::cube::recall(wiring, sc::neuron::lif{}, sample));
    for (const int threads : {1, 3}) {
        sc::list<sc::list<sc::raster>> found(samples.size());
        sc::cube::recall_all(
            wiring, sc::neuron::lif{}, samples, 0, sc::execution{.threads = threads},
            [&](sc::index i, const sc::raster& spikes) { found[i].push_back(spikes); });
        for (sc::index i = 0; i < samples.count(); ++i)
            REQUIRE(found[i] == sc::list<sc::raster>{alone[i]});
    }
}
