#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/types.hpp>

namespace spikecube {

/// The point, or other triple, whose coordinates are `along(0)`, `along(1)` and `along(2)`.
template <class Triple = point>
[[nodiscard]] Triple per_axis(const auto& along) {
    return {along(index{0}), along(index{1}), along(index{2})};
}

[[nodiscard]] inline float squared_distance(const point& a, const point& b) {
    return (a - b).squaredNorm();
}

[[nodiscard]] inline float distance(const point& a, const point& b) {
    return std::sqrt(squared_distance(a, b));
}

/// The corners of a box whose sides follow the axes.
struct bounds {
    point low;
    point high;

    /// Grows the box to hold the point with these three coordinates.
    void include(const float* at) {
        for (index axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], at[axis]);
            high[axis] = std::max(high[axis], at[axis]);
        }
    }

    [[nodiscard]] float side(index axis) const { return high[axis] - low[axis]; }
    [[nodiscard]] float longest_side() const { return std::max({side(0), side(1), side(2)}); }
};

/// The smallest box that holds some points.
[[nodiscard]] inline bounds bounds_of(const points& inside) {
    require(inside.cols() > 0, "there are no points to put a box around");
    bounds box{inside.col(0), inside.col(0)};
    for (index n = 1; n < inside.cols(); ++n) box.include(&inside(0, n));
    return box;
}

}  // namespace spikecube
