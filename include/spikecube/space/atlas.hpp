#pragma once

#include <map>
#include <spikecube/space/talairach.hpp>
#include <string>

namespace spikecube::space {

/// The name of each value of an image of labels.
using region_names = std::map<index, std::string>;

/// One level of names such as "Left Cerebrum.Frontal Lobe.*.Gray Matter.Brodmann area 9", counting
/// from 0. A level that is "*" or absent has no name.
[[nodiscard]] inline region_names at_level(region_names names, int level) {
    require_at_least("the level of a region's name", level, 0);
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
        require(to_cell_.allFinite(), "the atlas's affine has no inverse");
        std::map<index, int> position_of{{0, 0}};
        for (const auto& [value, name] : names)
            if (value != 0 && !name.empty()) {
                position_of[value] = static_cast<int>(names_.size());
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
            if (const auto found = position_of.find(label); found != position_of.end())
                regions_[v] = found->second;
            else if (!names.contains(label))
                fail("voxel ", grid_.name(v), " of the atlas is ", label, ", which has no name");
        }
    }

    /// The region of the voxel at a position, or else of the nearest named one within `reach_mm`,
    /// or else "".
    [[nodiscard]] const std::string& region_at(const point& at, float reach_mm = 0) const {
        require_finite("a position", at);
        require_at_least("the reach in mm", reach_mm, 0);
        const Eigen::Array3d exact = to_cell_.leftCols<3>() * at.cast<double>() + to_cell_.col(3);
        const Eigen::Array3d own = (exact + 0.5).floor();
        const Eigen::Array3d last = (grid_.shape - 1).cast<double>();
        if ((own >= 0 && own <= last).all())
            if (const int region = regions_[grid_.number(own.cast<index>())]; region != 0)
                return names_[region];

        const Eigen::Array3d reach = to_cell_.leftCols<3>().rowwise().norm() * double{reach_mm};
        const Eigen::Array3d low = (exact - reach).ceil().max(0);
        const Eigen::Array3d high = (exact + reach).floor().min(last);
        if ((low > high).any()) return names_[0];
        const voxel_grid around{(high - low + 1).cast<index>()};
        int nearest = 0;
        for (index n = 0; n < around.count(); ++n) {
            const index v = grid_.number(low.cast<index>() + around.cell(n));
            if (regions_[v] == 0) continue;
            if (const float distance = (grid_.position(v) - at).norm(); distance <= reach_mm) {
                reach_mm = distance;
                nearest = regions_[v];
            }
        }
        return names_[nearest];
    }

    /// The same for many, such as a cube's neurons for `weights_by_region`.
    [[nodiscard]] list<std::string> regions_of(const points& positions, float reach_mm = 0) const {
        list<std::string> found;
        for (const auto& at : positions.colwise()) found.push_back(region_at(at, reach_mm));
        return found;
    }

private:
    voxel_grid grid_;
    affine_map to_cell_;
    list<int> regions_;  // per voxel: a position in `names_`
    list<std::string> names_{""};
};

}  // namespace spikecube::space
