#pragma once

#include <array>
#include <cstring>
#include <spikecube/core/types.hpp>
#include <type_traits>

namespace spikecube::signal::detail {

/// As many doubles as a register holds, and as many floats.
using wide_pack = double __attribute__((vector_size(simd::width / 2 * sizeof(double))));
using narrow_pack = float __attribute__((vector_size(simd::width / 2 * sizeof(float))));

/// One step of the channels that are filtered together, in double precision.
template <int Width>
class lanes {
public:
    /// Up to `Width` values, followed by zeros.
    [[nodiscard, gnu::always_inline]] static lanes load(const float* values, index count) {
        std::array<float, Width> padded{};
        if (Width > 1 && count < Width) {
            for (index c = 0; c < count; ++c) padded[static_cast<std::size_t>(c)] = values[c];
            values = padded.data();
        }
        return from_parts([&](std::size_t p) {
            if constexpr (Width == 1) {
                return static_cast<double>(*values);
            } else {
                narrow_pack narrow;
                std::memcpy(&narrow, values + p * part_width, sizeof(narrow));
                return __builtin_convertvector(narrow, wide_pack);
            }
        });
    }

    /// Writes up to `count` lanes.
    [[gnu::always_inline]] void store(float* values, index count) const {
        if constexpr (Width == 1) {
            *values = static_cast<float>(parts_[0]);
        } else {
            std::array<float, Width> padded{};
            float* const to = count < Width ? padded.data() : values;
#pragma GCC unroll 4
            for (std::size_t p = 0; p < part_count; ++p) {
                const narrow_pack narrow = __builtin_convertvector(parts_[p], narrow_pack);
                std::memcpy(to + p * part_width, &narrow, sizeof(narrow));
            }
            if (count < Width)
                for (index c = 0; c < count; ++c) values[c] = to[c];
        }
    }

    [[gnu::always_inline]] friend lanes operator+(const lanes& a, const lanes& b) {
        return from_parts([&](std::size_t p) { return a.parts_[p] + b.parts_[p]; });
    }
    [[gnu::always_inline]] friend lanes operator-(const lanes& a, const lanes& b) {
        return from_parts([&](std::size_t p) { return a.parts_[p] - b.parts_[p]; });
    }
    [[gnu::always_inline]] friend lanes operator*(double factor, const lanes& a) {
        return from_parts([&](std::size_t p) { return factor * a.parts_[p]; });
    }

private:
    using part = std::conditional_t<Width == 1, double, wide_pack>;
    static constexpr std::size_t part_width = Width == 1 ? 1 : simd::width / 2;
    static constexpr std::size_t part_count = Width / part_width;
    static_assert(part_count * part_width == Width);

    [[gnu::always_inline]] static lanes from_parts(const auto& part_at) {
        lanes made;
#pragma GCC unroll 4
        for (std::size_t p = 0; p < part_count; ++p) made.parts_[p] = part_at(p);
        return made;
    }

    std::array<part, part_count> parts_{};
};

inline constexpr int lane_count = 8;

/// How many channels are filtered in groups. One or two left over are quicker alone.
[[nodiscard]] inline index grouped(index channels) {
    return channels % lane_count > 2 ? channels : channels - channels % lane_count;
}

}  // namespace spikecube::signal::detail
