#pragma once

#include <algorithm>
#include <cstdint>
#include <spikecube/core/network.hpp>
#include <spikecube/core/tiles.hpp>

namespace spikecube::cube {

/// A unit's position in the engine's private order.
using place = std::int32_t;

/// The places whose spikes are the bits of one word.
inline constexpr index word_size = 64;

/// The engine's order of a network's units: neurons in spatial tiles, then inputs, each padded to
/// whole words.
class ordering {
public:
    explicit ordering(const network& anatomy)
        : inputs_(anatomy.inputs), neurons_(anatomy.neuron_count()) {
        anatomy.validate();
        unit_at_ = scatter_tiles(tile_order(anatomy.neurons));
        pad();
        first_input_ = places();
        for (const input& entry : inputs_) {
            unit_at_.push_back(static_cast<unit>(neurons_ + places() - first_input_));
            lines_ = std::max(lines_, entry.line + 1);
        }
        place_of_.resize(anatomy.unit_count());
        for (place p = 0; p < places(); ++p)
            if (p < neurons_ || p >= first_input_) place_of_[unit_at_[p]] = p;
        pad();
    }

    [[nodiscard]] index neurons() const { return neurons_; }
    [[nodiscard]] const list<input>& inputs() const { return inputs_; }

    void require_lines(const spike_trains& sample) const {
        require(sample.rows() >= lines_, "the cube listens to ", lines_,
                " lines, but the spike trains have ", sample.rows());
    }

    /// The neurons' places come before this one.
    [[nodiscard]] place first_input() const { return first_input_; }
    /// How many SIMD packs the neurons fill.
    [[nodiscard]] index packs() const { return first_input_ / simd::width; }
    [[nodiscard]] place places() const { return static_cast<place>(unit_at_.size()); }
    [[nodiscard]] place place_of(unit u) const { return place_of_[u]; }
    [[nodiscard]] unit unit_at(place p) const { return unit_at_[p]; }

    /// Appends a step to a raster, given the places that fire.
    void record(std::span<const place> neurons, std::span<const place> inputs,
                raster& spikes) const {
        spikes.push_unchecked(
            neurons, inputs, [units = unit_at_.data()](place p) { return units[p]; },
            static_cast<unit>(neurons_ - first_input_));
    }

    /// The neurons' values in this order, with `otherwise` for any that is not given.
    [[nodiscard]] aligned_list<float> by_place(const list<float>& values, float otherwise) const {
        aligned_list<float> placed(first_input_, otherwise);
        for (unit n = 0; n < values.count(); ++n) placed[place_of(n)] = values[n];
        return placed;
    }

private:
    /// Spikes from adjacent tiles add to the same currents, and would wait for each other. So
    /// within runs that fit the cache, tiles are dealt out to put distant ones next to each other.
    static list<unit> scatter_tiles(const list<unit>& order) {
        constexpr index run = 128;
        constexpr index stride = 8;
        const index whole = order.count() / tile_size;
        list<unit> scattered = order;
        auto out = scattered.begin();
        for (index first = 0; first < whole; first += run)
            for (index offset = 0; offset < stride; ++offset)
                for (index t = first + offset; t < std::min(first + run, whole); t += stride)
                    out = std::copy_n(order.begin() + t * tile_size, tile_size, out);
        return scattered;
    }

    void pad() { unit_at_.resize((unit_at_.count() + word_size - 1) / word_size * word_size); }

    list<input> inputs_;
    index neurons_;
    index lines_ = 0;
    place first_input_ = 0;
    list<unit> unit_at_;
    list<place> place_of_;
};

}  // namespace spikecube::cube
