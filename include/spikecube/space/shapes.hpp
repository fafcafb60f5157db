#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/network.hpp>
#include <spikecube/core/types.hpp>
#include <spikecube/space/brain_grid.hpp>
#include <tuple>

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
    for (index n = 0; n < grid.cols(); ++n)
        grid.col(n) =
            Eigen::Vector3<index>(n % nx, n / nx % ny, n / nx / ny).cast<float>() * spacing;
    return grid;
}

/// A grid of about `count` neurons that encloses the given points, whatever their units.
[[nodiscard]] inline points box_around(const points& inside, index count) {
    require(inside.cols() > 0, "there are no points to put a box around");
    require_within("the number of neurons", static_cast<double>(count), 1, network::max_neurons);
    require_finite("the points in a box", inside);
    const point low = inside.rowwise().minCoeff();
    const point high = inside.rowwise().maxCoeff();
    const Eigen::Array3f extent = high - low;
    const auto sides = [&](float spacing) -> Eigen::Array3f {
        return (extent / spacing).ceil() + 3;
    };
    require_finite("the extent of the points in a box", extent);
    float spacing = extent.maxCoeff();
    if (spacing == 0) {
        const auto side = static_cast<index>(std::ceil(std::cbrt(static_cast<double>(count))));
        return box(side, side, side).colwise() +
               (low - point::Constant(static_cast<float>(side - 1) * 5));
    }
    while (sides(spacing).prod() < static_cast<float>(count)) spacing *= 0.98F;
    const Eigen::Array3<index> n = sides(spacing).cast<index>();
    const point corner = (low + high).array() / 2 - (sides(spacing) - 1) * spacing / 2;
    return box(n[0], n[1], n[2], spacing).colwise() + corner;
}

/// The built-in brain: 1,504 neurons on a 10 mm grid, in Talairach coordinates.
[[nodiscard]] inline points brain() {
    const auto [x0, y0, z0] = detail::brain_corner;
    list<point> inside;
    for (int x = x0; const auto& slice : detail::brain_grid) {
        for (int y = y0; const unsigned column : slice) {
            for (unsigned rest = column; rest != 0; rest &= rest - 1)
                inside.emplace_back(
                    Eigen::Vector3i(x, y, z0 + 10 * std::countr_zero(rest)).cast<float>());
            y += 10;
        }
        x += 10;
    }
    return Eigen::Map<const points>(inside[0].data(), 3, inside.count());
}

/// The points without repeats, each where it first appears.
[[nodiscard]] inline points distinct(const points& all) {
    require_finite("neuron positions", all);
    const auto place = [&](index n) { return std::tuple{all(0, n), all(1, n), all(2, n)}; };
    list<index> kept = order_by(all.cols(), place);
    kept.erase(std::ranges::unique(kept, {}, place).begin(), kept.end());
    std::ranges::sort(kept);
    points result(3, kept.count());
    for (index n = 0; n < kept.count(); ++n) result.col(n) = all.col(kept[n]);
    return result;
}

/// The usual distance from a neuron to its nearest neighbour: the median over up to 65 of them.
[[nodiscard]] inline float grid_step(const points& neurons) {
    const index probes = std::min<index>(neurons.cols(), 65);
    list<float> gaps;
    for (index k = 0; k < probes; ++k) {
        const point probe = neurons.col(k * neurons.cols() / probes);
        float nearest = HUGE_VALF;
        for (const auto& other : neurons.colwise())
            if (const float gap = (other - probe).squaredNorm(); gap > 0)
                nearest = std::min(nearest, gap);
        gaps.push_back(std::sqrt(nearest));
    }
    std::ranges::sort(gaps);
    require(!gaps.empty() && std::isfinite(gaps[probes / 2]),
            "a cube needs at least two neurons at different, finite positions");
    return gaps[probes / 2];
}

}  // namespace spikecube::space
