// How time grows with the size of a cube's job and falls with threads, and the memory that a
// million neurons take.
//
//   ./run bench scaling

#include <sys/resource.h>
#include <optional>
#include <spikecube/core/stopwatch.hpp>

#include <cstdio>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/model/presets.hpp>
#include <spikecube/study/ablation.hpp>
#include <spikecube/study/tune.hpp>
#include <spikecube/synthetic/eeg.hpp>

#include "support/engine_times.hpp"

namespace {

/// Seconds to build; and the spikes and seconds of recall, and of training.
Eigen::Array<double, 5, 1> measure(const bench::generated& size) {
    constexpr auto lif = sc::neuron::lif::thesis();
    const int repeats = size.side > 40 ? 1 : 5;
    bench::workload job;
    std::optional<sc::cube::circuit> wiring;
    const double building = bench::best_seconds(repeats, [&] {
        job = bench::generate_workload(size);
        wiring.emplace(job.network);
    });
    const bench::timed recall = bench::time_recall(wiring.value(), lif, job.samples, repeats);
    const bench::timed training = bench::time_training(wiring.value(), lif, job.samples, repeats);
    return {building, static_cast<double>(recall.spikes), recall.seconds,
            static_cast<double>(training.spikes), training.seconds};
}

void print_growth(const std::string& what, const bench::generated& small,
                  const bench::generated& large) {
    std::printf("| %s |", what.c_str());
    for (const double factor : (measure(large) / measure(small)).eval())
        std::printf(" %.1f |", factor);
    std::printf("\n");
}

void print_speed_up(const char* what, const auto& study) {
    const auto seconds = [&](int threads) {
        return bench::best_seconds(
            3, [&] { static_cast<void>(study(sc::execution{.threads = threads})); });
    };
    const double one = seconds(1);
    std::printf("| %s | %.2f | %.2f |\n", what, one, one / seconds(2));
}

void print_speed_ups() {
    const sc::dataset eeg = generate(sc::synthetic::eeg{.class_sizes = {40, 40}, .steps = 256});
    const sc::folds::stratified folds{5};
    std::printf("\n| study | seconds on one thread | speed-up on two |\n");
    print_speed_up("cross-validation", [&](const sc::executor& threads) {
        return sc::cross_validate(sc::model{}, eeg, folds, threads);
    });
    print_speed_up("the same, thesis preset", [&](const sc::executor& threads) {
        return sc::cross_validate(sc::presets::thesis, eeg, folds, threads);
    });
    print_speed_up("ablation", [&](const sc::executor& threads) {
        const sc::ablation study{
            .encoders = std::tuple{sc::encoder::multi_scale{}, sc::encoder::step_forward{}},
            .seeds = 1};
        return sc::ablate(study, eeg, folds, threads);
    });
    print_speed_up("search", [&](const sc::executor& threads) {
        const sc::list<sc::search::axis> axes{{"neuron.decay", {0.5, 0.75, 0.9}}};
        return sc::tune(sc::tuned{sc::model{}, axes, sc::search::grid{}, sc::folds::stratified{3}},
                        eeg, folds, threads);
    });
}

void print_million() {
    const sc::stopwatch watch;
    const bench::workload job =
        bench::generate_workload({.side = 100, .channels = 13'000, .samples = 2});
    sc::cube::circuit wiring(job.network);
    const double built = watch.seconds();
    sc::cube::train(wiring, sc::neuron::lif::thesis(), sc::plasticity::stdp{}, job.samples);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf(
        "%td neurons, %zu synapses: built in %.1f s, 150 steps learnt in %.1f s, peak %ld MB\n",
        wiring.neurons(), job.network.synapses.size(), built, watch.seconds() - built,
        usage.ru_maxrss / 1024);
}

}  // namespace

int main() {
    return bench::guarded([] {
        print_million();
        std::printf(
            "\n| ten times the | building | recall: spikes | time | training: spikes | time |\n");
        const auto of_side = [](sc::index side) {
            return bench::generated{
                .side = side, .channels = side * side * side / 50, .samples = 4};
        };
        for (const auto& [small, large] : {std::pair{6, 13}, {13, 28}, {26, 56}, {46, 99}})
            print_growth(sc::text("neurons, from ", small * small * small), of_side(small),
                         of_side(large));
        print_growth("steps", {}, {.steps = 750});
        print_growth("samples", {}, {.samples = 680});
        print_speed_ups();
    });
}
