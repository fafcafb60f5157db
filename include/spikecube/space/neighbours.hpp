#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>
#include <spikecube/core/raster.hpp>

namespace spikecube::space {

/// Finds the pairs of points within a radius, in time linear in their number: points are sorted
/// into cells as wide as the radius, and only adjacent cells are compared.
class neighbours {
public:
    neighbours(const points& positions, float radius) : radius_(radius) {
        require(positions.cols() > 0, "there are no points to pair");
        require_finite("the points to pair", positions);
        require_positive("the radius", radius);
        const bounds hull = bounds_of(positions);
        require_finite("the extent of the points to pair", hull.longest_side());
        const float width = std::max(radius * 1.001F, hull.longest_side() / side * 2);
        const auto cells = tabulate<list<index>>(positions.cols(), [&](index n) {
            const auto along = [&](index a) {
                return static_cast<index>((positions(a, n) - hull.low[a]) / width);
            };
            return (along(0) * side + along(1)) * side + along(2);
        });
        sorted_.reserve(cells.size());
        for (const index n : order_by(cells.count(), [&](index k) { return cells[k]; }))
            sorted_.push_back({cells[n], static_cast<unit>(n), positions.col(n)});
    }

    /// Calls `visit(a, b, distance)` once for each pair.
    template <class Visitor>
    void for_each_pair(const Visitor& visit) const {
        // A cell's own column, and the four adjacent columns that come later in the order.
        constexpr std::array<index, 5> columns{0, side, side * side - side, side * side,
                                               side * side + side};
        for (const index offset : columns) {
            auto first = sorted_.begin();
            for (auto a = sorted_.begin(); a != sorted_.end(); ++a) {
                first = std::max(first, a + 1);
                while (first != sorted_.end() && first->cell < a->cell + offset - 1) ++first;
                for (auto b = first; b != sorted_.end() && b->cell <= a->cell + offset + 1; ++b) {
                    const float square = squared_distance(a->position, b->position);
                    if (square <= squared(radius_)) visit(a->number, b->number, std::sqrt(square));
                }
            }
        }
    }

private:
    static constexpr index side = 1 << 20;  // cells along an axis

    struct entry {
        index cell;
        unit number;
        point position;
    };

    float radius_;
    list<entry> sorted_;
};

}  // namespace spikecube::space
