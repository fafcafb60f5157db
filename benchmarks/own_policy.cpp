// Times a neuron of your own beside a built-in one, in the same cube. Copy this file, and link it
// to spikecube::spikecube and benchmark::benchmark.
//
//   ./run bench own_policy [GOOGLE BENCHMARK'S OPTIONS]

#include <benchmark/benchmark.h>

#include <spikecube/cube/run.hpp>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/space/shapes.hpp>
#include <spikecube/space/small_world.hpp>

namespace sc = spikecube;

namespace {

/// A leaky neuron whose threshold rises with each spike.
struct adapting {
    float threshold = 0.5F;
    float fatigue = 4;

    template <class V>
    struct state {
        V potential = 0;
        V tiredness = 0;
    };

    template <class V>
    auto step(state<V>& cell, V current) const {
        const V charged = cell.potential * 0.9F + current;
        const auto fires = charged >= cell.tiredness + threshold;
        cell.potential = sc::simd::select(fires, 0, charged);
        cell.tiredness = cell.tiredness * 0.8F + sc::simd::select(fires, V{fatigue}, 0);
        return fires;
    }
};

/// Runs 500 steps of random input through a cube with `range(0)` neurons a side.
void recall(benchmark::State& state, const auto& neuron) {
    const sc::index side = state.range(0);
    sc::space::placement where{sc::space::box(side, side, side), {}};
    for (sc::unit site = 0; site < where.neurons.cols(); site += 50) where.sites.push_back(site);
    const sc::cube::circuit wiring(sc::space::small_world{.gain = 2}.wire(where, 1, 1));
    const sc::spike_trains input =
        (1.3F * sc::series::Random(where.sites.count(), 500)).cast<std::int8_t>();

    sc::index spikes = 0;
    for ([[maybe_unused]] auto _ : state)
        spikes += sc::cube::recall(wiring, neuron, input).spike_count();

    // Spikes cost time too, so compare neurons at a like `firing`: spikes per neuron and step.
    const auto updates =
        static_cast<double>(state.iterations()) * static_cast<double>(where.neurons.cols() * 500);
    state.counters["updates"] = {updates, benchmark::Counter::kIsRate};
    state.counters["firing"] = static_cast<double>(spikes) / updates;
}

}  // namespace

int main(int argc, char** argv) {
    BENCHMARK_CAPTURE(recall, adapting, adapting{})->Arg(11)->Arg(30);
    BENCHMARK_CAPTURE(recall, lif, sc::neuron::lif::thesis())->Arg(11)->Arg(30);
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
