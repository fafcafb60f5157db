#pragma once

#include <algorithm>
#include <span>
#include <spikecube/core/geometry.hpp>
#include <spikecube/core/raster.hpp>
#include <tuple>

namespace spikecube {

/// Neurons in a tile: a multiple of every SIMD width, so that all builds share one order.
inline constexpr index tile_size = 16;

namespace detail {

inline void bisect(const points& positions, std::span<unit> part) {
    const index count = std::ssize(part);
    if (count <= 1) return;
    bounds box{positions.col(part[0]), positions.col(part[0])};
    for (const unit n : part) box.include(&positions(0, n));
    const index axis = best_by(3, [&](index d) { return box.side(d); });
    const index second = (axis + 1) % 3;
    const index third = (axis + 2) % 3;
    const auto key = [&](unit n) {
        return std::tuple{positions(axis, n), positions(second, n), positions(third, n), n};
    };
    const auto whole = static_cast<index>(std::bit_ceil(part.size()));
    const index half = count <= tile_size ? whole / 2 : (count / tile_size + 1) / 2 * tile_size;
    std::nth_element(part.begin(), part.begin() + half, part.end(),
                     [&](unit a, unit b) { return key(a) < key(b); });
    bisect(positions, {part.begin(), part.begin() + half});
    bisect(positions, {part.begin() + half, part.end()});
}

}  // namespace detail

/// The neurons in an order in which every `tile_size` in a row lie close together in space.
[[nodiscard]] inline list<unit> tile_order(const points& positions) {
    list<unit> order = indices<unit>(positions.cols());
    detail::bisect(positions, order);
    return order;
}

}  // namespace spikecube
