#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::space {

/// Finds the pairs of points within a radius, in time linear in their number: points are sorted
/// into cells as wide as the radius, and only adjacent cells are compared.
class neighbours {
public:
    neighbours(const points& positions, float radius) : radius_(radius) {
        require(positions.cols() > 0, "there are no points to pair");
        require_finite("the points to pair", positions);
        require_positive("the radius", radius);
        const point low = positions.rowwise().minCoeff();
        const float extent = (positions.rowwise().maxCoeff() - low).maxCoeff();
        const float width = std::max(radius * 1.001F, extent * 2 / side);
        for (unit n = 0; n < positions.cols(); ++n) {
            const Eigen::Vector3<std::int64_t> at =
                ((positions.col(n) - low) / width).cast<std::int64_t>();
            sorted_.push_back({(at[0] * side + at[1]) * side + at[2], n, positions.col(n)});
        }
        std::ranges::sort(sorted_, {}, [](const entry& e) { return std::pair{e.cell, e.number}; });
    }

    /// Calls `visit(a, b, distance)` once for each pair.
    template <class Visitor>
    void for_each_pair(const Visitor& visit) const {
        // A cell's own column, and the four adjacent columns that come later in the order.
        constexpr std::array<std::int64_t, 5> columns{0, side, side * side - side, side * side,
                                                      side * side + side};
        for (const std::int64_t offset : columns) {
            auto first = sorted_.begin();
            for (auto a = sorted_.begin(); a != sorted_.end(); ++a) {
                first = std::max(first, a + 1);
                while (first != sorted_.end() && first->cell < a->cell + offset - 1) ++first;
                for (auto b = first; b != sorted_.end() && b->cell <= a->cell + offset + 1; ++b) {
                    const float squared = (a->position - b->position).squaredNorm();
                    if (squared <= radius_ * radius_)
                        visit(a->number, b->number, std::sqrt(squared));
                }
            }
        }
    }

private:
    static constexpr std::int64_t side = 1 << 20;  // cells along an axis

    struct entry {
        std::int64_t cell;
        unit number;
        point position;
    };

    float radius_;
    list<entry> sorted_;
};

}  // namespace spikecube::space
