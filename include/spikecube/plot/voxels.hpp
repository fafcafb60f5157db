#pragma once

#include <spikecube/core/csv.hpp>
#include <spikecube/core/volume.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/projections.hpp>

namespace spikecube::plot {

namespace detail {

/// Voxels pooled into the cells of a grid along x, y and z.
struct voxel_cells {
    Eigen::Array3d low;   ///< the corner of the first cell, in mm
    Eigen::Array3d side;  ///< of a cell
    points centres;       ///< of the voxels
    Eigen::Array3<index> shape;

    explicit voxel_cells(const voxel_mask& mask) : centres(3, mask.voxels.count()) {
        for (index n = 0; n < centres.cols(); ++n)
            centres.col(n) = mask.grid.position(mask.voxels[n]);
        require_finite("the positions of the voxels", centres);
        const bounds hull = bounds_of(centres);
        require_finite("the extent of the voxels", hull.longest_side());
        const double finest = std::max(hull.longest_side() / 128.0, 1e-6);
        for (index a = 0; a < 3; ++a) {
            side[a] = std::max(stretch_along(mask.grid.affine, a), finest);
            require_finite("the side of a voxel", side[a]);
            low[a] = hull.low[a] - side[a] / 2;
            shape[a] = along(a, hull.high[a]) + 1;
        }
    }

    /// The cell that holds a coordinate.
    [[nodiscard]] index along(index axis, double mm) const {
        return static_cast<index>((mm - low[axis]) / side[axis]);
    }

    /// The length of all cells, in mm.
    [[nodiscard]] double span(index axis) const { return real(shape[axis]) * side[axis]; }

    /// The pairs of axes to show: all three, or the one that holds a single slice.
    [[nodiscard]] list<std::pair<index, index>> planes() const {
        list<std::pair<index, index>> all{{0, 1}, {1, 2}, {0, 2}};
        for (const auto& [across, up] : all)
            if (shape[3 - across - up] == 1) return {{across, up}};
        return all;
    }
};

/// Shades each cell by the value furthest from 0 behind it, and rings those with a marked voxel.
inline void draw_voxels(drawing& page, const projection& view, const voxel_cells& cells,
                        const Eigen::ArrayXd& shares, const list<index>& marked) {
    const index rows = cells.shape[view.up];
    const auto cell_of = [&](index n) {
        return cells.along(view.across, cells.centres(view.across, n)) * rows +
               cells.along(view.up, cells.centres(view.up, n));
    };
    const auto spot_of = [&](index cell, double right, double up) {
        return spot{
            view.x(cells.low[view.across] + (real(cell / rows) + right) * cells.side[view.across]),
            view.y(cells.low[view.up] + (real(cell % rows) + up) * cells.side[view.up])};
    };
    list<double> strongest(cells.shape[view.across] * rows, NAN);
    for (index n = 0; n < shares.size(); ++n)
        if (double& best = strongest[cell_of(n)];
            std::isnan(best) || std::abs(shares[n]) > std::abs(best))
            best = shares[n];
    const spot size{spot_of(0, 1, 0).x - view.x.from, view.y.from - spot_of(0, 0, 1).y};
    std::map<colour, std::string> paths;
    for (index cell = 0; cell < strongest.count(); ++cell)
        if (!std::isnan(strongest[cell]))
            paths[shade(strongest[cell])] += box(spot_of(cell, 0, 1), size);
    page.tiles(paths);

    list<char> ringed(strongest.size());
    for (const index n : marked) ringed[cell_of(n)] = 1;
    for (index cell = 0; cell < ringed.count(); ++cell)
        if (ringed[cell] != 0)
            page.disc(spot_of(cell, 0.5, 0.5), std::clamp(0.3 * std::min(size.x, size.y), 1.5, 6.0),
                      category(1, 2), ink);
}

}  // namespace detail

/// A value for each voxel of a mask, such as its SNR, with a dot on some: positions in the mask,
/// such as the channels that `selecting` kept.
[[nodiscard]] inline figure voxel_map(const voxel_mask& mask, const Eigen::ArrayXd& values,
                                      const list<index>& marked = {},
                                      const std::string& title = "Voxels",
                                      const std::string& quantity = "value") {
    using namespace detail;
    mask.validate();
    require(values.size() == mask.voxels.count(), "the mask has ", mask.voxels.count(),
            " voxels, but there are ", values.size(), " values");
    require_finite("the values of a voxel map", values);
    list<int> is_marked(values.size());
    for (const index n : marked) {
        require_within("a marked voxel", real(n), 0, real(values.size() - 1));
        is_marked[n] = 1;
    }

    const voxel_cells cells(mask);
    const auto planes = cells.planes();
    double wide = 0;
    double high = 0;
    for (const auto& [across, up] : planes) {
        wide += cells.span(across);
        high = std::max(high, cells.span(up));
    }
    const double zoom = std::min((page_width - 90 - 58 * real(planes.count())) / wide, 340 / high);
    const double bottom = 28 + zoom * high;
    const extent shaded = shaded_extent(extent_of(span_of(values)));
    drawing page;
    double right = 0;
    for (const auto& [across, up] : planes) {
        const auto along = [&](index axis, double from, double direction) {
            return scale{{cells.low[axis], cells.low[axis] + cells.span(axis)},
                         from,
                         from + direction * zoom * cells.span(axis)};
        };
        const projection view{across, up, along(across, right + 58, 1), along(up, bottom, -1)};
        draw_voxels(page, view, cells, values / shaded.high, marked);
        draw_axes(page, view);
        right = view.x.to;
    }
    colour_bar(page, {shaded, bottom, 28}, right + 18, quantity);

    std::string csv = csv_row("voxel", "x", "y", "z", quantity, "marked");
    for (index n = 0; const auto& [name, at] : mask.channels()) {
        csv += csv_row(name, at->x(), at->y(), at->z(), values[n], is_marked[n]);
        ++n;
    }
    return {
        title, page.svg(title, bottom + 48), std::move(csv),
        text(planes.count() > 1 ? "Each view shows the strongest voxel along its line of sight. "
                                : "",
             marked.empty() ? "" : "Dots mark the chosen voxels.")};
}

}  // namespace spikecube::plot
