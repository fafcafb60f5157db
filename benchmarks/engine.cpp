// Compares the engine with a plain loop on generated workloads, and other neurons with LIF. Given a
// folder, it only writes the first two workloads there, for other simulators.
//
//   ./run bench engine [FOLDER]

#include <cstdio>
#include <spikecube/neuron/izhikevich.hpp>
#include <spikecube/neuron/psnm.hpp>

#include "support/engine_times.hpp"

namespace {

constexpr auto lif = sc::neuron::lif::thesis();

void compare_with_plain_loop(const bench::generated& size) {
    const bench::workload job = bench::generate_workload(size);
    const int repeats = size.side > 30 ? 3 : 15;
    sc::cube::circuit wiring(job.network);
    std::printf("| %td | %td x %td |", wiring.neurons(), size.samples, size.steps);
    for (const bool learns : {false, true}) {
        const bench::timed plain = bench::time_plain_loop(job, learns, repeats);
        const bench::timed ours = learns ? bench::time_training(wiring, lif, job.samples, repeats)
                                         : bench::time_recall(wiring, lif, job.samples, repeats);
        if (!learns) {
            sc::require(ours.spikes == plain.spikes, "the engine gives ", ours.spikes,
                        " spikes, but the plain loop ", plain.spikes);
            std::printf(" %.1f%% |",
                        100.0 * static_cast<double>(ours.spikes) /
                            static_cast<double>(wiring.neurons() * size.samples * size.steps));
        }
        std::printf(" %.2f | %.1f |", 1000 * ours.seconds, plain.seconds / ours.seconds);
    }
    std::printf("\n");
}

/// `excited(x)` is a neuron that fires the more the larger x is. It is matched to LIF's rate.
void compare_with_lif(const bench::workload& job, const auto& excited) {
    constexpr int repeats = 15;
    const sc::cube::circuit untrained(job.network);
    std::printf("| %s |", std::string(sc::name_of<decltype(excited(1))>()).c_str());
    for (const bool learns : {false, true}) {
        const auto time = [&](const auto& neuron, int runs) {
            sc::cube::circuit wiring = untrained;
            return learns ? bench::time_training(wiring, neuron, job.samples, runs)
                          : bench::time_recall(wiring, neuron, job.samples, runs);
        };
        const bench::timed base = time(lif, repeats);
        float x = 1;
        for (int halving = 0; halving < 11; ++halving) {
            const float factor = std::exp2(std::ldexp(2.0F, -halving));
            x = time(excited(x), 1).spikes < base.spikes ? x * factor : x / factor;
        }
        const bench::timed other = time(excited(x), repeats);
        std::printf(" %.2f | %.2f |",
                    static_cast<double>(other.spikes) / static_cast<double>(base.spikes),
                    other.seconds / base.seconds);
    }
    std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) {
    return bench::guarded([&] {
        sc::require(argc <= 2, "usage: ./run bench engine [FOLDER]");
        if (argc == 2) {
            const std::filesystem::path folder = argv[1];
            bench::write_workload(bench::generate_workload({.gain = bench::quiet}),
                                  folder / "quiet");
            bench::write_workload(bench::generate_workload({.gain = bench::busy}), folder / "busy");
            return;
        }
        std::printf(
            "| neurons | samples x steps | firing | recall ms | ratio | training ms | ratio |\n");
        for (bench::generated size :
             {bench::generated{},
              {.side = 14, .channels = 48, .samples = 20, .steps = 200, .seed = 2},
              {.side = 53, .channels = 2000, .samples = 4, .seed = 3}})
            for (const float gain : {bench::quiet, bench::busy}) {
                size.gain = gain;
                compare_with_plain_loop(size);
            }

        std::printf(
            "\n| neuron | recall: spikes / LIF's | time / LIF's | training: spikes | time |\n");
        for (const float gain : {bench::quiet, bench::busy}) {
            const bench::workload job = bench::generate_workload({.gain = gain});
            compare_with_lif(job, [](float x) { return sc::neuron::izhikevich{.gain = 40 * x}; });
            compare_with_lif(job, [](float x) {
                sc::neuron::psnm neuron{.soma = lif};
                neuron.soma.threshold /= x;
                return neuron;
            });
        }
    });
}
