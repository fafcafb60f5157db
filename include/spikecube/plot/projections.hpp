#pragma once

#include <array>
#include <spikecube/core/geometry.hpp>
#include <spikecube/core/network.hpp>
#include <spikecube/plot/legend.hpp>

namespace spikecube::plot::detail {

/// A cube seen along one axis.
struct projection {
    index across = 0;  ///< the coordinate that runs to the right
    index up = 1;
    scale x;
    scale y;
    double cell = 1;  ///< the side of the squares into which neurons are pooled, in mm

    [[nodiscard]] spot operator()(const point& at) const { return {x(at[across]), y(at[up])}; }

    /// The third coordinate, signed to grow towards the viewer.
    [[nodiscard]] float nearness(const point& at) const {
        const index third = 3 - across - up;
        return third == 1 ? -at[third] : at[third];
    }
};

/// The side of a square that holds a column of a grid of neurons, or a few if they are scattered.
inline double cell_for(const points& neurons, double longest) {
    double step = longest;
    for (index axis = 0; axis < 3; ++axis) {
        auto sorted =
            tabulate<list<double>>(neurons.cols(), [&](index n) { return neurons(axis, n); });
        std::ranges::sort(sorted);
        for (index n = 1; n < sorted.count(); ++n)
            if (const double gap = sorted[n] - sorted[n - 1]; gap > longest * 1e-4)
                step = std::min(step, gap);
    }
    if (step >= longest / 64) return step;
    return longest / std::clamp(std::cbrt(real(neurons.cols())), 8.0, 64.0);
}

/// Draws a view's axes, and says from where it is seen.
inline void draw_axes(drawing& page, const projection& view) {
    const list<std::string> axes{"x (mm)", "y (mm)", "z (mm)"};
    const list<std::string> along{"from the right", "from behind", "from above"};
    bottom_axis(page, view.x, view.y.from, axes[view.across]);
    side_axis(page, view.y, view.x.from, axes[view.up]);
    page.label({view.x.middle(), 14}, along[3 - view.across - view.up], {.size = 13});
}

/// Draws the axes of the views from above, the right and behind, all to one scale.
inline std::array<projection, 3> draw_views(drawing& page, const points& neurons) {
    const bounds hull = bounds_of(neurons);
    require_finite("the extent of the neurons", hull.longest_side());
    const double longest = hull.longest_side() > 0 ? hull.longest_side() : 1;
    const double cell = cell_for(neurons, longest);
    const auto span = per_axis<Eigen::Array3d>(
        [&](index a) { return std::max(hull.side(a) + 2 * cell, longest / 2); });
    const double tallest = std::max(span[1], span[2]);
    const double zoom = std::min((page_width - 186) / (2 * span[0] + span[1]), 280 / tallest);
    const auto along = [&](index axis, double from, double direction) {
        const double start = (double{hull.low[axis]} + hull.high[axis] - span[axis]) / 2;
        return scale{{start, start + span[axis]}, from, from + direction * zoom * span[axis]};
    };
    const double bottom = 28 + zoom * tallest;
    double left = 58;
    const auto view = [&](index across, index up) {
        const projection seen{across, up, along(across, left, 1), along(up, bottom, -1), cell};
        draw_axes(page, seen);
        left = seen.x.to + 58;
        return seen;
    };
    return {view(0, 1), view(1, 2), view(0, 2)};
}

/// A disc for each cell that holds neurons, coloured by the nearest one whose label is not -1.
inline void draw_neurons(drawing& page, const projection& view, const points& neurons,
                         const list<index>& labels, index count, double radius) {
    const bounds hull = bounds_of(neurons);
    const auto cell_along = [&](index axis, const point& at) {
        return std::lround((at[axis] - hull.low[axis]) / view.cell);
    };
    const index rows = cell_along(view.up, hull.high) + 1;
    list<index> front((cell_along(view.across, hull.high) + 1) * rows, -1);  // a neuron per cell
    const auto label_of = [&](index n) { return labels.empty() ? -1 : labels[n]; };
    for (index n = 0; n < neurons.cols(); ++n) {
        const point at = neurons.col(n);
        index& shown = front[cell_along(view.across, at) * rows + cell_along(view.up, at)];
        if (shown < 0 || label_of(shown) < 0 ||
            (label_of(n) >= 0 && view.nearness(at) >= view.nearness(neurons.col(shown))))
            shown = n;
    }
    const double side = view.x(view.x.values.low + view.cell) - view.x.from;
    for (index cell = 0; cell < front.count(); ++cell)
        if (front[cell] >= 0)
            page.disc({view.x(hull.low[view.across] + real(cell / rows) * view.cell),
                       view.y(hull.low[view.up] + real(cell % rows) * view.cell)},
                      std::min(side, 24.0) * radius, category(label_of(front[cell]), count));
}

/// Checks a cube, and that any names are those of its sites.
inline void validate_cube(const network& cube, const list<std::string>& names) {
    cube.validate();
    if (!names.empty() && !cube.sites.empty()) cube.require_channels(names.count());
}

inline void validate_labels(const list<index>& labels, index neurons, index clusters) {
    require(labels.count() == neurons, "there are ", neurons, " neurons, but ", labels.count(),
            " labels");
    for (const index label : labels)
        require_within("a neuron's cluster", real(label), -1, real(clusters - 1));
}

/// Names the channels where they enter the cube, unless there are too many to read.
inline void draw_sites(drawing& page, const projection& view, const network& cube,
                       const list<std::string>& names) {
    if (cube.sites.empty() || names.count() > 32) return;
    for (index c = 0; c < names.count(); ++c)
        page.tag(view(cube.neurons.col(cube.sites[c])), names[c]);
}

}  // namespace spikecube::plot::detail
