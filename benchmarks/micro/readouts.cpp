#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"
#include "support/workload.hpp"

namespace {

using rasters = sc::list<sc::raster>;

rasters busy_rasters(sc::index count) {
    const auto [network, samples] = bench::generate_workload({.samples = count});
    const sc::cube::circuit wiring(network);
    rasters all;
    for (const auto& sample : samples)
        all.push_back(sc::cube::recall(wiring, sc::neuron::lif::thesis(), sample));
    return all;
}

template <class Readout>
sc::readout::examples examples_of(const rasters& all) {
    sc::list<Eigen::VectorXf> states;
    sc::targets labels;
    for (const sc::raster& spikes : all) {
        states.push_back(sc::stage::describe(Readout{}, spikes));
        labels.add(sc::text(states.size() % 3));
    }
    return {sc::stage::as_columns(states), labels};
}

template <class Readout>
void add_readout(bench::table<rasters>& rows, const std::string& name) {
    rows.per("spikes", [](const rasters& x) {
        return std::transform_reduce(x.begin(), x.end(), sc::index{}, std::plus{},
                                     std::mem_fn(&sc::raster::spike_count));
    });
    rows.time(name + ".describe", [](const rasters& x) {
        Eigen::VectorXf state;
        for (const sc::raster& each : x) Readout{}.describe(each, state);
        return state;
    });
    rows.per("samples").prepare(name + ".fit", [=](const rasters& x) {
        const auto training = examples_of<Readout>(x);
        sc::io::write_npy(bench::file(name, x.count(), ".npy"), training.states);  // for peers.py
        return [=] { return Readout{}.fit(training); };
    });
    rows.prepare(name + ".score", [](const rasters& x) {
        const auto training = examples_of<Readout>(x);
        return bench::job(
            [scorer = Readout{}.fit(training), state = Eigen::VectorXf(training.states.col(0)),
             classes = training.targets.classes] {
                return sc::stage::predict(scorer, state, classes);
            },
            1);
    });
}

// The size is the training samples, from a busy cube of 1,331 neurons.
const bench::registration readouts([] {
    bench::table<rasters> rows("readout", {60, 600}, busy_rasters);
    add_readout<sc::readout::ridge>(rows, "ridge");
    add_readout<sc::readout::desnn>(rows, "desnn");
    add_readout<sc::readout::desnn_m>(rows, "desnn_m");
});

}  // namespace
