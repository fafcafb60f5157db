#pragma once

#include <algorithm>
#include <span>
#include <spikecube/cube/batch_spikes.hpp>
#include <spikecube/cube/circuit.hpp>

namespace spikecube::cube {

/// Says whether some samples are recalled faster as a `batch` than one by one.
class batch_advice {
public:
    explicit batch_advice(const circuit& wiring) : wiring_(wiring) {}
    explicit batch_advice(const circuit&&) = delete;

    /// Whether it could ever pay. Rasters are held as bits, which limits its size.
    [[nodiscard]] bool is_possible(std::span<const spike_trains> samples) const {
        constexpr index most_bytes = 64 << 20;
        return !wiring_.feed().exists() && std::ssize(samples) > batch_size / 4 &&
               wiring_.neurons() * (longest_of(samples) + 128) * batch_size / 8 < most_bytes;
    }

    /// Takes the spikes of a typical sample.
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
        return alone > static_cast<double>(longest_of(samples)) *
                           (per_bundle * wiring_.incoming().first_bundle().back() +
                            per_pack * neurons * batch_packs);
    }

private:
    const circuit& wiring_;
    double strips_per_step_ = 0;
};

}  // namespace spikecube::cube
