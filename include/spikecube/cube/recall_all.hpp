#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <spikecube/core/execution.hpp>
#include <spikecube/cube/batch.hpp>
#include <spikecube/cube/run.hpp>

namespace spikecube::cube {

/// Takes the number of a sample, and its spikes.
using spike_sink = std::function<void(index, const raster&)>;

namespace detail {

/// Says whether some samples are recalled faster as a `batch` than one by one.
class batch_advice {
public:
    explicit batch_advice(const circuit& wiring) : wiring_(wiring) {}

    /// Whether it could ever pay. Rasters are held as bits, which limits its size.
    [[nodiscard]] bool is_possible(std::span<const spike_trains> samples) const {
        constexpr index most_bytes = 64 << 20;
        return !wiring_.feed().exists() && std::ssize(samples) > batch_size / 4 &&
               wiring_.neurons() * (longest(samples) + 128) * batch_size / 8 < most_bytes;
    }

    void see(const raster& spikes) {
        const list<std::int32_t>& first = wiring_.first_strip();
        double strips = 0;
        for (index t = 0; t < spikes.steps(); ++t)
            for (const unit u : spikes.units_at(t))
                strips += first[wiring_.place_of(u) + 1] - first[wiring_.place_of(u)];
        strips_per_step_ = strips / static_cast<double>(std::max<index>(spikes.steps(), 1));
    }

    [[nodiscard]] bool pays(std::span<const spike_trains> samples) const {
        // Cycles of a Zen 5 core. Both ways give the same spikes, so they need only be roughly
        // right.
        constexpr double per_strip = 10;
        constexpr double per_pack = 5;
        constexpr double per_bundle = 2.6 * afferents::bundle;
        const auto neurons = static_cast<double>(wiring_.neurons());
        double alone = 0;
        for (const spike_trains& sample : samples)
            alone += static_cast<double>(sample.cols()) *
                     (per_strip * strips_per_step_ + per_pack * neurons / simd::width);
        return alone > static_cast<double>(longest(samples)) *
                           (per_bundle * wiring_.incoming().first_bundle().back() +
                            per_pack * neurons * batch_packs);
    }

private:
    static index longest(std::span<const spike_trains> samples) {
        return std::ranges::max(samples | std::views::transform(&spike_trains::cols));
    }

    const circuit& wiring_;
    double strips_per_step_ = 0;
};

}  // namespace detail

/// Calls `use(i, spikes)`, from any thread, with the spikes that each sample evokes.
template <neuron::policy Neuron>
void recall_all(const circuit& wiring, const Neuron& neuron, std::span<const spike_trains> samples,
                seed_type seed, const executor& threads, const spike_sink& use) {
    const auto part = [&](index first, index last) {
        return std::span(samples.begin() + first, samples.begin() + last);
    };
    const auto one_by_one = [&](index first, index last, const spike_sink& take) {
        simulation<Neuron> cube(wiring, neuron);
        spike_recorder recorder;
        for (index i = first; i < last; ++i) {
            threads.throw_if_cancelled();
            present(cube, samples[static_cast<std::size_t>(i)], seed, recorder);
            take(i, recorder.spikes());
        }
    };
    const auto side_by_side = [&](index first, index last) {
        batch<Neuron> cube(wiring, neuron);
        cube.recall(part(first, last), seed);
        raster spikes;
        for (index i = first; i < last; ++i) {
            cube.spikes().copy(i - first, spikes);
            use(i, spikes);
        }
    };

    const index count = std::ssize(samples);
    list<index> starts{0};  // of the jobs, and the end
    index batches = 0;
    if (detail::batch_advice advice(wiring); advice.is_possible(samples)) {
        one_by_one(0, 1, [&](index i, const raster& spikes) {
            advice.see(spikes);
            use(i, spikes);
        });
        const index size = std::clamp<index>((count - 2) / threads.available() + 1, 1, batch_size);
        for (starts = {1}; starts.back() < count; ++batches) {
            const index last = std::min(starts.back() + size, count);
            if (!advice.pays(part(starts.back(), last))) break;
            starts.push_back(last);
        }
    }
    const index share =
        std::clamp<index>((count - starts.back()) / (4 * threads.available() - 3), 1, 16);
    while (starts.back() < count) starts.push_back(std::min(starts.back() + share, count));
    threads.for_each(starts.count() - 1, [&](index job) {
        if (job < batches)
            side_by_side(starts[job], starts[job + 1]);
        else
            one_by_one(starts[job], starts[job + 1], use);
    });
}

}  // namespace spikecube::cube
