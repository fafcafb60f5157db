#pragma once

#include <array>

#include <spikecube/core/types.hpp>
#include <type_traits>

namespace spikecube::signal::detail {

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
                return simd::load_widened(values + p * part_width);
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
#pragma GCC unroll 16
            for (std::size_t p = 0; p < part_count; ++p)
                simd::store_narrowed(parts_[p], to + p * part_width);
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
        return from_parts([&](std::size_t p) { return part(factor) * a.parts_[p]; });
    }

private:
    using part = std::conditional_t<Width == 1, double, simd::doubles>;
    static constexpr std::size_t part_width = Width == 1 ? 1 : simd::doubles::size;
    static constexpr std::size_t part_count = Width / part_width;
    static_assert(part_count * part_width == Width);

    [[gnu::always_inline]] static lanes from_parts(const auto& part_at) {
        lanes made;
#pragma GCC unroll 16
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
