#pragma once

#include <array>
#include <cmath>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/geometry.hpp>
#include <string>
#include <string_view>

namespace spikecube {

/// A change of coordinates: a linear map, and in the last column a shift.
using affine_map = Eigen::Matrix<double, 3, 4>;

/// Where a map takes (x, y, z).
[[nodiscard]] inline Eigen::Array3d mapped(const affine_map& map, double x, double y, double z) {
    return per_axis<Eigen::Array3d>(
        [&](index a) { return map(a, 0) * x + map(a, 1) * y + map(a, 2) * z + map(a, 3); });
}

/// The same, rounded to a point.
[[nodiscard]] inline point mapped_point(const affine_map& map, double x, double y, double z) {
    const Eigen::Array3d exact = mapped(map, x, y, z);
    return per_axis([&](index a) { return static_cast<float>(exact[a]); });
}

/// The most that a map changes one coordinate over a distance of 1.
[[nodiscard]] inline double stretch_along(const affine_map& map, index axis) {
    return std::sqrt(sum_over(3, [&](index k) { return squared(map(axis, k)); }));
}

/// What positions are relative to, in the order of NIfTI's codes.
enum class coordinate_system { unknown, scanner, aligned, talairach, mni, other_template };

constexpr std::array<std::string_view, 6> names_of(coordinate_system /*value*/) {
    return {"unknown", "scanner", "aligned", "talairach", "mni", "other_template"};
}

/// Where an image's voxels lie. They are numbered from 0, with i varying fastest and k slowest.
struct voxel_grid {
    static constexpr index max_voxels = index{1} << 31;

    Eigen::Array3<index> shape{1, 1, 1};
    /// From (i, j, k) to a voxel's centre, in mm.
    affine_map affine = affine_map::Identity();
    coordinate_system system = coordinate_system::unknown;

    [[nodiscard]] index count() const { return shape[0] * shape[1] * shape[2]; }

    /// The sides of a voxel, in mm.
    [[nodiscard]] Eigen::Array3d voxel_size() const {
        return per_axis<Eigen::Array3d>([&](index k) {
            return std::sqrt(sum_over(3, [&](index a) { return squared(affine(a, k)); }));
        });
    }

    /// (i, j, k).
    [[nodiscard]] Eigen::Array3<index> cell(index voxel) const {
        return {voxel % shape[0], voxel / shape[0] % shape[1], voxel / shape[0] / shape[1]};
    }

    /// The voxel at (i, j, k).
    [[nodiscard]] index number(const Eigen::Array3<index>& at) const {
        return at[0] + shape[0] * (at[1] + shape[1] * at[2]);
    }

    [[nodiscard]] point position(index voxel) const {
        const auto at = cell(voxel);
        return mapped_point(affine, static_cast<double>(at[0]), static_cast<double>(at[1]),
                            static_cast<double>(at[2]));
    }

    /// "i_j_k".
    [[nodiscard]] std::string name(index voxel) const {
        const auto at = cell(voxel);
        return std::to_string(at[0]) + '_' + std::to_string(at[1]) + '_' + std::to_string(at[2]);
    }

    /// As in "64 x 64 x 30".
    [[nodiscard]] std::string describe() const {
        return text(shape[0], " x ", shape[1], " x ", shape[2]);
    }

    void validate() const {
        double voxels = 1;
        for (const index side : span_of(shape))
            voxels *= static_cast<double>(std::max<index>(side, 0));
        require(voxels >= 1 && voxels <= max_voxels, "a grid of ", describe(),
                " voxels must have 1 to ", max_voxels, " of them");
        require_finite("a grid's affine", affine);
    }
};

/// One image, or a series of them on one grid.
struct volume {
    voxel_grid grid;
    series values;       ///< (voxel, time); NaN often marks what is outside the brain
    double rate_hz = 0;  ///< one over the repetition time, or 0 if there is none

    void validate() const {
        grid.validate();
        require(values.rows() == grid.count() && values.cols() > 0, "a volume of ", grid.describe(),
                " voxels has ", values.rows(), " rows of ", values.cols(), " values");
    }
};

/// Some voxels of a grid.
struct voxel_mask {
    voxel_grid grid;
    list<index> voxels;  ///< in ascending order

    /// A channel for each voxel, with its name and position.
    [[nodiscard]] list<channel> channels() const {
        list<channel> named;
        named.reserve(voxels.size());
        for (const index v : voxels) named.push_back({grid.name(v), grid.position(v)});
        return named;
    }

    void validate() const {
        grid.validate();
        require(!voxels.empty(), "the mask has no voxels");
        for (index k = 1; k < voxels.count(); ++k)
            require(voxels[k - 1] < voxels[k], "a mask's voxels must ascend, but ", voxels[k],
                    " follows ", voxels[k - 1]);
        for (const index v : {voxels.front(), voxels.back()})
            require(v >= 0 && v < grid.count(), "the mask has voxel ", v, ", but its grid of ",
                    grid.describe(), " has voxels 0 to ", grid.count() - 1);
    }

    /// Checks that the voxels are those of an image, to a hundredth of their size.
    void require_fits(const voxel_grid& image, std::string_view what) const {
        validate();
        image.validate();
        require(std::ranges::equal(span_of(grid.shape), span_of(image.shape)), what, " has ",
                image.describe(), " voxels, but the mask has ", grid.describe());
        double apart = 0;
        for (index a = 0; a < 3; ++a) {
            const auto gap = [&](index k) {
                return std::abs(grid.affine(a, k) - image.affine(a, k));
            };
            const double drift = sum_over(
                3, [&](index k) { return gap(k) * static_cast<double>(grid.shape[k] - 1); });
            apart = std::max(apart, drift + gap(3));
        }
        const Eigen::Array3d size = image.voxel_size();
        require(apart <= std::max({size[0], size[1], size[2]}) / 100, what,
                " and the mask have different affines: their voxels are up to ", apart,
                " mm apart");
    }
};

/// What was shown during each volume of a session, and in which run.
struct volume_labels {
    list<std::string> labels;
    list<index> runs;
};

}  // namespace spikecube
