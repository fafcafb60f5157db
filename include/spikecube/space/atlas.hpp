#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <spikecube/space/talairach.hpp>
#include <string>

namespace spikecube::space {

/// The name of each value of an image of labels.
using region_names = std::map<index, std::string>;

/// One level of names such as "Left Cerebrum.Frontal Lobe.*.Gray Matter.Brodmann area 9", counting
/// from 0. A level that is "*" or absent has no name, but some name must have the level.
[[nodiscard]] inline region_names at_level(region_names names, int level) {
    require(!names.empty(), "there are no names of regions");
    index deepest = 0;
    for (const auto& [value, name] : names)
        deepest = std::max<index>(deepest, std::ranges::count(name, '.'));
    require_within("the level of these regions' names", level, 0, static_cast<double>(deepest));
    for (auto& [value, name] : names) {
        for (int k = 0; k < level && !name.empty(); ++k)
            name.erase(0, std::min(name.find('.'), name.size()) + 1);
        name = name.substr(0, name.find('.'));
        if (name == "*") name.clear();
    }
    return names;
}

/// Names the region at a position, which must be in the coordinates of the atlas's image.
class atlas {
public:
    /// Voxels that are 0 or NaN are in no region. Every other value needs a name, which may be
    /// empty.
    atlas(const volume& labels, const region_names& names)
        : grid_(labels.grid), to_cell_(detail::inverse(labels.grid.affine)) {
        labels.validate();
        require(labels.values.cols() == 1, "an atlas is one volume of labels, but the image has ",
                labels.values.cols());
        for (const double entry : span_of(to_cell_))
            require(std::isfinite(entry), "the atlas's affine has no inverse");
        list<index> named;  // ascending
        for (const auto& [value, name] : names) {
            named.push_back(value);
            names_.push_back(name);
        }
        regions_.resize(grid_.count());
        for (index v = 0; v < grid_.count(); ++v) {
            const float value = labels.values(v, 0);
            if (value == 0 || std::isnan(value)) continue;
            // Larger whole numbers are not exact as floats. Scaled images miss them slightly.
            if (!(std::abs(value) < 0x1p24F) || std::abs(value - std::round(value)) > 0.01F)
                fail("voxel ", grid_.name(v), " of the atlas is ", value,
                     ", but a label is a whole number below 16777216");
            const index label = std::lround(value);
            if (label == 0) continue;
            const index k = std::ranges::lower_bound(named, label) - named.begin();
            if (k == named.count() || named[k] != label)
                fail("voxel ", grid_.name(v), " of the atlas is ", label, ", which has no name");
            if (!names_[k + 1].empty()) regions_[v] = static_cast<int>(k + 1);
        }
    }

    /// The region of the voxel at a position, or else of the nearest named one within `reach_mm`,
    /// or else "".
    [[nodiscard]] const std::string& region_at(const point& at, float reach_mm = 0) const {
        require_finite("a position", at);
        require_at_least("the reach in mm", reach_mm, 0);
        const Eigen::Array3d exact = mapped(to_cell_, at.x(), at.y(), at.z());
        const int own = region_of_cell(exact);
        return names_[own != 0 ? own : nearest_region(at, exact, reach_mm)];
    }

    /// The same for many, such as a cube's neurons for `weights_by_region`.
    [[nodiscard]] list<std::string> regions_of(const points& positions, float reach_mm = 0) const {
        list<std::string> found;
        for (index n = 0; n < positions.cols(); ++n)
            found.push_back(region_at(positions.col(n), reach_mm));
        return found;
    }

private:
    /// `exact` is (i, j, k), not yet rounded.
    [[nodiscard]] int region_of_cell(const Eigen::Array3d& exact) const {
        Eigen::Array3<index> own;
        for (index a = 0; a < 3; ++a) {
            const double nearest = std::floor(exact[a] + 0.5);
            const bool is_inside = nearest >= 0 && nearest < static_cast<double>(grid_.shape[a]);
            if (!is_inside) return 0;
            own[a] = static_cast<index>(nearest);
        }
        return regions_[grid_.number(own)];
    }

    [[nodiscard]] int nearest_region(const point& at, const Eigen::Array3d& exact,
                                     float reach_mm) const {
        Eigen::Array3<index> corner;
        voxel_grid around;
        for (index a = 0; a < 3; ++a) {
            const double reach = stretch_along(to_cell_, a) * double{reach_mm};
            const double low = std::max(std::ceil(exact[a] - reach), 0.0);
            const double high =
                std::min(std::floor(exact[a] + reach), static_cast<double>(grid_.shape[a] - 1));
            if (!(low <= high)) return 0;  // or NaN, from an affine at the edge of the range
            corner[a] = static_cast<index>(low);
            around.shape[a] = static_cast<index>(high - low + 1);
        }
        int nearest = 0;
        for (index n = 0; n < around.count(); ++n) {
            const index v = grid_.number(corner) + grid_.number(around.cell(n));
            if (regions_[v] == 0) continue;
            if (const float gap = distance(grid_.position(v), at); gap <= reach_mm) {
                reach_mm = gap;
                nearest = regions_[v];
            }
        }
        return nearest;
    }

    voxel_grid grid_;
    affine_map to_cell_;
    list<int> regions_;  // per voxel: a position in `names_`
    list<std::string> names_{""};
};

}  // namespace spikecube::space
