#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"
#include "support/workload.hpp"

namespace {

// Without a rest after each spike, this uncalibrated cube would saturate.
template <class Neuron>
Neuron resting() {
    Neuron neuron;
    sc::for_each_parameter(neuron, []<class T>(const std::string& name, T& value) {
        if (name.ends_with("refractory")) value = 6;
        if (name.ends_with("decay")) value = static_cast<T>(sc::neuron::lif::thesis().decay);
    });
    return neuron;
}

/// An event is one spike crossing one synapse.
template <class Neuron, class Rule = sc::plasticity::none>
bench::job simulate(const bench::workload& x) {
    const sc::cube::circuit untrained(x.network);
    const auto wiring = std::make_shared<sc::cube::circuit>(untrained);
    const auto cube =
        std::make_shared<sc::cube::simulation<Neuron, Rule>>(*wiring, resting<Neuron>(), Rule{});

    sc::list<sc::index> fan_out(wiring->places());
    for (const sc::synapse& s : x.network.synapses) ++fan_out[wiring->place_of(s.source)];
    sc::index events = 0;
    for (const sc::spike_trains& sample : x.samples)
        sc::cube::present(*cube, sample, 1, [&](const auto& now) {
            for (const auto& fired : {now.fired_neurons, now.fired_inputs})
                for (const sc::cube::place p : fired) events += fan_out[p];
        });

    return {[&x, untrained, wiring, cube] {
                if constexpr (sc::plasticity::learns<Rule>) *wiring = untrained;
                for (const sc::spike_trains& sample : x.samples)
                    sc::cube::present(*cube, sample, 1);
            },
            events};
}

// The size is the neurons of a cube with a channel for every 50.
const bench::registration engine([] {
    using namespace sc::neuron;
    using namespace sc::plasticity;
    bench::table<bench::workload>(
        "cube", {1331, 27'000},
        [](sc::index neurons) {
            return bench::generate_workload({std::lround(std::cbrt(neurons)), neurons / 50, 16});
        })
        .per("events")
        .prepare("lif", simulate<lif>)
        .prepare("integrate_and_fire", simulate<integrate_and_fire>)
        .prepare("izhikevich", simulate<izhikevich>)
        .prepare("thorpe", simulate<thorpe>)
        .prepare("psnm", simulate<psnm>)
        .prepare("stdp", simulate<lif, stdp>)
        .prepare("hyperbolic", simulate<lif, hyperbolic>)
        .prepare("homeostatic", simulate<lif, homeostatic>)
        .per("synapses", [](const auto& x) { return x.network.synapses.count(); })
        .TIME("circuit", sc::cube::circuit(x.network));
});

}  // namespace
