#include <spikecube/plot/voxels.hpp>

#include "support/check.hpp"

TEST_CASE("A voxel map shows a slice once and a volume from three sides") {
    const sc::voxel_grid grid{{2, 2, 2}, sc::affine_map{{-2, 0, 0, 5}, {0, 3, 0, 6}, {0, 0, 4, 7}}};
    const Eigen::Array3d values(0.5, 2, 1);
    const auto dots = [](const sc::plot::figure& picture) {
        int count = 0;
        for (std::size_t at = 0; (at = picture.svg.find("<circle", at + 1)) != std::string::npos;)
            ++count;
        return count;
    };
    const sc::plot::figure slice = sc::plot::voxel_map({grid, {0, 1, 2}}, values, {1});
    CHECK(dots(slice) == 1);
    CHECK(slice.csv.find(",3,6,7,2,1") != std::string::npos);
    // Voxels 1 and 5 hide each other from above.
    CHECK(dots(sc::plot::voxel_map({grid, {1, 2, 5}}, values, {0, 2})) == 5);
    CHECK(sc::plot::voxel_map({grid, {0}}, Eigen::ArrayXd::Zero(1)).svg.find("nan") ==
          std::string::npos);

    CHECK_REFUSED(sc::plot::voxel_map({grid, {0, 1}}, values), "2 voxels, but there are 3");
    CHECK_REFUSED(sc::plot::voxel_map({grid, {0, 1, 2}}, values, {3}), "a marked voxel");
}
