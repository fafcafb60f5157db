#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>
#include <spikecube/core/network.hpp>
#include <spikecube/space/brain_grid.hpp>

namespace spikecube::space {

/// A grid of neurons with a corner at the origin, `spacing` mm apart. x varies fastest.
[[nodiscard]] inline points box(index nx, index ny, index nz, float spacing = 10) {
    require(nx > 0 && ny > 0 && nz > 0, "a box needs positive sides, but they are ", nx, ", ", ny,
            " and ", nz);
    require_within("the number of neurons",
                   static_cast<double>(nx) * static_cast<double>(ny) * static_cast<double>(nz), 1,
                   network::max_neurons);
    require_positive("a box's spacing", spacing);
    points grid(3, nx * ny * nz);
    const auto at = [&](index step) { return static_cast<float>(step) * spacing; };
    for (index z = 0, n = 0; z < nz; ++z)
        for (index y = 0; y < ny; ++y)
            for (index x = 0; x < nx; ++x) grid.col(n++) = point(at(x), at(y), at(z));
    return grid;
}

namespace detail {

inline points shifted(points all, const point& by) {
    for (index n = 0; n < all.cols(); ++n)
        all.col(n) = per_axis([&](index a) { return all(a, n) + by[a]; });
    return all;
}

}  // namespace detail

/// A grid of about `count` neurons that encloses the given points, whatever their units.
[[nodiscard]] inline points box_around(const points& inside, index count) {
    const bounds hull = bounds_of(inside);
    require_within("the number of neurons", static_cast<double>(count), 1, network::max_neurons);
    require_finite("the points in a box", inside);
    require_finite("the extent of the points in a box", hull.longest_side());
    float spacing = hull.longest_side();
    if (spacing == 0) {
        const auto side = static_cast<index>(std::ceil(std::cbrt(static_cast<double>(count))));
        const float half = static_cast<float>(side - 1) * 5;
        return detail::shifted(box(side, side, side),
                               per_axis([&](index a) { return hull.low[a] - half; }));
    }
    const auto along = [&](index a) { return std::ceil(hull.side(a) / spacing) + 3; };
    while (along(0) * along(1) * along(2) < static_cast<float>(count)) spacing *= 0.98F;
    const point corner = per_axis(
        [&](index a) { return (hull.low[a] + hull.high[a]) / 2 - (along(a) - 1) * spacing / 2; });
    const auto side = [&](index a) { return static_cast<index>(along(a)); };
    return detail::shifted(box(side(0), side(1), side(2), spacing), corner);
}

/// The built-in brain: 1,504 neurons on a 10 mm grid, in Talairach coordinates.
[[nodiscard]] inline points brain() {
    const auto [x0, y0, z0] = detail::brain_corner;
    list<float> coordinates;
    for (int x = x0; const auto& slice : detail::brain_grid) {
        for (int y = y0; const unsigned column : slice) {
            for (unsigned rest = column; rest != 0; rest &= rest - 1)
                for (const int mm : {x, y, z0 + 10 * std::countr_zero(rest)})
                    coordinates.push_back(static_cast<float>(mm));
            y += 10;
        }
        x += 10;
    }
    return tabulate<points>(3, coordinates.count() / 3,
                            [&](index a, index n) { return coordinates[3 * n + a]; });
}

/// The points without repeats, each where it first appears.
[[nodiscard]] inline points distinct(const points& all) {
    require_finite("neuron positions", all);
    // Sorting along each axis in turn brings equal points together, the earliest first.
    list<index> order = indices(all.cols());
    for (index a = 0; a < 3; ++a)
        order = pick(order, order_by(all.cols(), [&](index k) { return all(a, order[k]); }));
    const auto same = [&](index m, index n) {
        return all(0, m) == all(0, n) && all(1, m) == all(1, n) && all(2, m) == all(2, n);
    };
    list<char> repeats(all.cols());
    for (index k = 1; k < order.count(); ++k)
        if (same(order[k], order[k - 1])) repeats[order[k]] = 1;
    list<index> kept;
    for (index n = 0; n < all.cols(); ++n)
        if (repeats[n] == 0) kept.push_back(n);
    return tabulate<points>(3, kept.count(), [&](index a, index k) { return all(a, kept[k]); });
}

/// The usual distance from a neuron to its nearest neighbour: the median over up to 65 of them.
[[nodiscard]] inline float grid_step(const points& neurons) {
    const index probes = std::min<index>(neurons.cols(), 65);
    list<double> gaps;
    for (index k = 0; k < probes; ++k) {
        const point probe = neurons.col(k * neurons.cols() / probes);
        float nearest = HUGE_VALF;
        for (index n = 0; n < neurons.cols(); ++n)
            if (const float gap = squared_distance(neurons.col(n), probe); gap > 0)
                nearest = std::min(nearest, gap);
        gaps.push_back(std::sqrt(nearest));
    }
    std::ranges::sort(gaps);
    require(!gaps.empty() && std::isfinite(gaps[probes / 2]),
            "a cube needs at least two neurons at different, finite positions");
    return static_cast<float>(gaps[probes / 2]);
}

}  // namespace spikecube::space
