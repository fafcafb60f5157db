#pragma once

#include <array>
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
        list<float> sorted(neurons.row(axis).begin(), neurons.row(axis).end());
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
    const Eigen::Array3d low = neurons.rowwise().minCoeff().cast<double>();
    const Eigen::Array3d high = neurons.rowwise().maxCoeff().cast<double>();
    const double longest = (high - low).maxCoeff() > 0 ? (high - low).maxCoeff() : 1;
    const double cell = cell_for(neurons, longest);
    const Eigen::Array3d span = (high - low + 2 * cell).max(longest / 2);
    const double zoom =
        std::min((page_width - 186) / (2 * span[0] + span[1]), 280 / span.tail<2>().maxCoeff());
    const auto along = [&](index axis, double from, double direction) {
        const double start = (low[axis] + high[axis] - span[axis]) / 2;
        return scale{{start, start + span[axis]}, from, from + direction * zoom * span[axis]};
    };
    const double bottom = 28 + zoom * span.tail<2>().maxCoeff();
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
    const point low = neurons.rowwise().minCoeff();
    std::map<std::pair<long, long>, index> label_at;
    for (const index n :
         order_by(neurons.cols(), [&](index k) { return view.nearness(neurons.col(k)); })) {
        const point from_corner = neurons.col(n) - low;
        const std::pair cell{std::lround(from_corner[view.across] / view.cell),
                             std::lround(from_corner[view.up] / view.cell)};
        index& label = label_at.try_emplace(cell, -1).first->second;
        if (!labels.empty() && labels[n] >= 0) label = labels[n];
    }
    const double side = view.x(view.x.values.low + view.cell) - view.x.from;
    for (const auto& [cell, label] : label_at)
        page.disc({view.x(low[view.across] + real(cell.first) * view.cell),
                   view.y(low[view.up] + real(cell.second) * view.cell)},
                  std::min(side, 24.0) * radius, category(label, count));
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
