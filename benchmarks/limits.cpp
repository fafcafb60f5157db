// Times each of the engine's kernels beside the least that its memory accesses or its arithmetic
// take on this machine, with nothing else around them.
//
//   ./run bench limits

#include <cstdio>

#include "support/engine_times.hpp"

namespace {

namespace simd = sc::simd;

constexpr int repeats = 15;
constexpr auto lif = sc::neuron::lif::thesis();

/// Nanoseconds for each of `count` calls of `work(i)`.
double nanoseconds(sc::index count, const auto work) {
    const double seconds = bench::best_seconds(repeats, [=] {
#pragma GCC unroll 4
        for (sc::index i = 0; i < count; ++i) work(i);
    });
    return 1e9 * seconds / static_cast<double>(count);
}

/// Per neuron: three values are read and written.
double update_limit(sc::index neurons) {
    sc::list<simd::pack> values(3 * neurons / simd::width);
    return 3.0 / simd::width / static_cast<double>(values.size()) *
           nanoseconds(2000, [first = values.data(), count = values.count()](sc::index) {
#pragma GCC unroll 4
               for (sc::index k = 0; k < count; ++k) first[k] += 1;
           });
}

/// Random positions below `range`.
sc::list<std::int32_t> scattered(sc::index range) {
    sc::generator random(1);
    sc::list<std::int32_t> positions(1 << 14);
    for (std::int32_t& p : positions) p = static_cast<std::int32_t>(random.below(range));
    return positions;
}

/// Per strip: its weights are fetched and added to a fixed place.
double delivery_limit(const sc::cube::circuit& wiring) {
    const auto strips = scattered(wiring.first_strip().back());
    sc::aligned_list<float> sums(64 * sc::cube::strip::weights);
    return nanoseconds(strips.count(), [order = strips.data(), weights = wiring.weights(),
                                        to = sums.data()](sc::index i) {
        constexpr sc::index size = sc::cube::strip::weights;
        const float* const from = weights + order[i] * size;
#pragma GCC unroll 4
        for (sc::index k = 0; k < size; k += simd::width)
            (simd::pack::load(to + i % 64 * size + k) + simd::pack::load(from + k))
                .store(to + i % 64 * size + k);
    });
}

/// Per synapse: one weight, anywhere, is changed.
double potentiation_limit(sc::cube::circuit wiring) {
    const auto slots = scattered(wiring.first_strip().back() * sc::index{sc::cube::strip::weights});
    return nanoseconds(slots.count(), [order = slots.data(), weights = wiring.weights()](
                                          sc::index i) { weights[order[i]] += 1; });
}

/// Per synapse and sample: one lane of a multiplication and an addition.
double batch_limit() {
    std::array<simd::pack, 12> sums{};
    const double each = nanoseconds(100, [&sums](sc::index) {
        auto held = sums;
        for (int round = 0; round < 1000; ++round)
#pragma GCC unroll 12
            for (simd::pack& sum : held) sum = simd::fma(sum, 0.5F, 1);
        sums = held;
    });
    sc::require(sums[0].lane(0) == 2, "the sums did not converge");
    return each / 1000 / sums.size() / simd::width;
}

void print(const char* kernel, double seconds, sc::index items, double limit) {
    const double each = 1e9 * seconds / static_cast<double>(items);
    std::printf("| %s | %.3g | %.3g | %.1f |\n", kernel, each, limit, each / limit);
}

}  // namespace

int main() {
    return bench::guarded([] {
        const bench::workload job = bench::generate_workload({.samples = sc::cube::batch_size});
        const sc::cube::circuit wiring(job.network);
        const sc::index steps = job.samples.count() * job.samples[0].cols();
        sc::index strips = 0;
        sc::index afferents = 0;
        sc::cube::simulation cube(wiring, lif);
        for (const sc::spike_trains& sample : job.samples)
            sc::cube::present(cube, sample, 1, [&](const sc::cube::view& now) {
                for (const auto& fired : {now.fired_neurons, now.fired_inputs})
                    for (const sc::cube::place p : fired)
                        strips += wiring.first_strip()[p + 1] - wiring.first_strip()[p];
                for (const sc::cube::place p : now.fired_neurons)
                    afferents += std::ssize(wiring.incoming().of(p));
            });

        const auto one_by_one = [](auto& engine, const sc::list<sc::spike_trains>& samples) {
            return bench::best_seconds(repeats, [&] {
                for (const sc::spike_trains& sample : samples) sc::cube::present(engine, sample, 1);
            });
        };
        const sc::list<sc::spike_trains> silence(job.samples.size(), job.samples[0] * 0);
        const double silent = one_by_one(cube, silence);
        const double recall = one_by_one(cube, job.samples);
        sc::cube::circuit copy = wiring;
        sc::cube::simulation learner(copy, lif, sc::plasticity::stdp{.rate = 0});
        const double training = one_by_one(learner, job.samples);
        sc::cube::batch together(wiring, lif);
        const double batch = bench::best_seconds(repeats, [&] { together.recall(job.samples, 1); });

        std::printf("| kernel | ns | limit | ratio |\n");
        print("a silent step, per neuron", silent, steps * wiring.neurons(),
              update_limit(wiring.neurons()));
        print("delivery, per strip", recall - silent, strips, delivery_limit(wiring));
        print("learning, per synapse onto a neuron that fires", training - recall, afferents,
              potentiation_limit(wiring));
        print("a batch, per synapse, step and sample", batch, steps * job.network.synapses.count(),
              batch_limit());
    });
}
