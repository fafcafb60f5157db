// Times the thesis's protocol on every core: leave-one-out for 10 STDP rates x 10 mods x 10 drifts.
//
//   ./run bench protocol [WORKLOAD_DIR]

#include <cstdio>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/plasticity/stdp.hpp>
#include <spikecube/readout/desnn.hpp>
#include <spikecube/study/protocol.hpp>
#include <spikecube/study/search_strategies.hpp>

#include "support/engine_times.hpp"

int main(int argc, char** argv) {
    return bench::guarded([&] {
        sc::require(argc <= 2, "usage: ./run bench protocol [WORKLOAD_DIR]");
        const bench::workload job =
            argc == 2 ? bench::read_workload(argv[1]) : bench::generate_workload();
        sc::targets labels;
        for (sc::index i = 0; i < job.samples.count(); ++i) labels.add(sc::text(i % 3));

        const sc::list<sc::search::axis> axes = sc::search::thesis_axes();
        sc::list<sc::plasticity::stdp> rules;
        sc::list<sc::readout::desnn> readouts;
        for (const double rate : axes[0].values)
            rules.push_back({.rate = static_cast<float>(rate)});
        for (const double mod : axes[1].values)
            for (const double drift : axes[2].values)
                readouts.push_back({static_cast<float>(mod), static_cast<float>(drift)});

        Eigen::MatrixXd scores;
        const double seconds = bench::best_seconds(2, [&] {
            scores = sc::leave_one_out_grid(job.network, job.samples, labels,
                                            sc::neuron::lif::thesis(), rules, readouts);
        });
        std::printf("protocol seconds %.6f\n", seconds);
        const double baseline = static_cast<double>(job.samples.size() * rules.size()) *
                                (bench::time_plain_loop(job, true, 5).seconds +
                                 bench::time_plain_loop(job, false, 5).seconds);
        std::cerr << scores.size() << " settings score from " << scores.minCoeff() << " to "
                  << scores.maxCoeff() << "; as many runs of the plain loop take " << baseline
                  << " s\n";
    });
}
