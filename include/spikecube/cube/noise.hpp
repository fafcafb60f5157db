#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <spikecube/core/random.hpp>
#include <spikecube/core/simd.hpp>
#include <spikecube/cube/circuit.hpp>

namespace spikecube::cube {

/// The random numbers of stochastic neurons. Each is a function of the seed, the step and the units
/// concerned, so no result depends on the order of the work.
class noise {
public:
    explicit noise(const circuit& wiring) : salt_(wiring.places()), key_(wiring.reach()) {
        for (place p = 0; p < wiring.places(); ++p)
            salt_[p] = static_cast<std::int32_t>(derive(0, wiring.unit_at(p)) | 1U);
    }

    /// Draws the numbers of one step.
    void draw(seed_type seed, index step) {
        const simd::ints moment(static_cast<std::int32_t>(derive(seed, step)));
        for (index p = 0; p < key_.count() - strip::weights; p += simd::width) {
            simd::ints x = (simd::ints::load_aligned(&salt_[p]) ^ moment) * simd::ints(0x7FEB352D);
            x = (x ^ (x >> 15)) * simd::ints(0x2C1B3C6D);
            (x ^ ((x >> 16) & simd::ints(0xFFFF))).store_aligned(&key_[p]);
        }
    }

    /// Uniform on [0, 1), for each neuron of the pack that starts at `first`.
    [[nodiscard]] simd::pack of_neurons(index first) const {
        return simd::pack(xsimd::to_float(simd::ints::load_aligned(&key_[first]) >> 8)) * 0x1p-24F +
               0.5F;
    }

    /// The same for one neuron.
    [[nodiscard]] float of_neuron(place p) const {
        return static_cast<float>(key_[p] >> 8) * 0x1p-24F + 0.5F;
    }

    /// Says which synapses pass their spikes in the step that was drawn last.
    struct gate {
        const std::int32_t* salt;
        const std::int32_t* key;
        std::int32_t limit;  ///< of 24-bit signed numbers

        [[nodiscard]] bool passes(index source, index target) const {
            const auto product =
                static_cast<std::uint32_t>(key[target]) * static_cast<std::uint32_t>(salt[source]);
            return static_cast<std::int32_t>(product) >> 8 < limit;
        }

        [[nodiscard]] simd::mask passes(index source, std::size_t first, simd::spread at) const {
            const auto keys =
                simd::as_ints(simd::load_blocks(reinterpret_cast<const float*>(key + first), at));
            return simd::as_mask(((keys * simd::ints(salt[source])) >> 8) < simd::ints(limit));
        }
    };

    [[nodiscard]] gate gate_with(float chance) const {
        const double limit = std::ceil((std::clamp<double>(chance, 0, 1) - 0.5) * 0x1p24);
        return {salt_.data(), key_.data(), static_cast<std::int32_t>(limit)};
    }

private:
    aligned_list<std::int32_t> salt_;  // odd, and fixed per unit
    aligned_list<std::int32_t> key_;   // new for each neuron at each step
};

}  // namespace spikecube::cube
