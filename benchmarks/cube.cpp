// Times recall and STDP training of a LIF cube on one core.
//
//   ./run bench cube [WORKLOAD_DIR]

#include <cstdio>

#include "support/engine_times.hpp"

int main(int argc, char** argv) {
    return bench::guarded([&] {
        sc::require(argc <= 2, "usage: ./run bench cube [WORKLOAD_DIR]");
        const bench::workload job =
            argc == 2 ? bench::read_workload(argv[1]) : bench::generate_workload();
        constexpr auto neuron = sc::neuron::lif::thesis();
        constexpr int repeats = 5;
        sc::cube::circuit wiring(job.network);
        const auto print = [&](const char* name, bench::timed run) {
            double change = 0;
            for (const auto& [source, target, weight] : job.network.synapses)
                change += std::abs(static_cast<double>(wiring.weight(source, target) - weight));
            std::printf("%s seconds %.6f spikes %td weight_change %.4f\n", name, run.seconds,
                        run.spikes, change);
        };
        print("recall", bench::time_recall(wiring, neuron, job.samples, repeats));
        print("train", bench::time_training(wiring, neuron, job.samples, repeats));
    });
}
