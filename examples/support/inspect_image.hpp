#pragma once

// What `inspect` says about a NIfTI image. The image is never held whole.

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/external/nifti.hpp>

#include "command_line.hpp"
#include "value_summary.hpp"

namespace sc = spikecube;

namespace example {

struct image_summary {
    value_summary values;
    std::optional<sc::index> peak;  ///< the first voxel that reaches the maximum

    explicit image_summary(const sc::external::nifti_file& image) {
        image.for_each_piece([&](const auto& piece, sc::index first, sc::index /*step*/) {
            for (sc::index v = 0; v < piece.size(); ++v)
                if (values.add(piece[v])) peak = first + v;
        });
    }
};

inline void print_json(const sc::external::nifti_header& header, const image_summary& summary) {
    const auto& [values, peak] = summary;
    const sc::voxel_grid& grid = header.grid;
    Eigen::Matrix4d affine = Eigen::Matrix4d::Identity();
    affine.topRows<3>() = grid.affine / header.unit_mm;
    using nlohmann::ordered_json;
    const auto numbers = [](const Eigen::VectorXd& v) { return std::vector(v.begin(), v.end()); };
    ordered_json found{{"steps", header.steps},
                       {"rate_hz", header.rate_hz},
                       {"format", sc::text("NIfTI-", header.version)},
                       {"datatype", nifti_datatype_string(header.datatype)},
                       {"shape", header.shape},
                       {"voxel_size", numbers(grid.voxel_size() / header.unit_mm)},
                       {"affine", ordered_json::array()},
                       {"unit_mm", header.unit_mm},
                       {"placed_by", header.placed_by},
                       {"coordinates", sc::to_string(grid.system)},
                       {"min", values.min()},
                       {"mean", values.mean()},
                       {"max", values.max()},
                       {"peak", peak ? ordered_json(grid.name(*peak)) : ordered_json()},
                       {"not_finite", values.not_finite()}};
    for (const auto row : affine.rowwise()) found["affine"].push_back(numbers(row));

    // There may be millions of names, so they are written one by one.
    std::string start = found.dump();
    start.back() = ',';
    std::cout << start << R"("names":[)";
    for (sc::index v = 0; v < grid.count(); ++v)
        std::cout << (v == 0 ? "\"" : ",\"") + grid.name(v) + '"';
    std::cout << "]}\n";
}

inline void print_text(const sc::external::nifti_header& header, const image_summary& summary) {
    const auto& [values, peak] = summary;
    const sc::voxel_grid& grid = header.grid;
    const Eigen::IOFormat sides(4, Eigen::DontAlignCols, "", " x ");
    const Eigen::IOFormat place(4, Eigen::DontAlignCols, "", ", ", "", "", "(", ") mm");
    std::cout << "NIfTI-" << header.version << ", " << nifti_datatype_string(header.datatype)
              << ": " << grid.describe() << " voxels of " << grid.voxel_size().format(sides)
              << " mm, " << header.steps << (header.steps == 1 ? " volume" : " volumes");
    if (header.rate_hz > 0)
        std::cout << " at " << header.rate_hz << " Hz (TR " << 1 / header.rate_hz << " s)";
    std::cout << "\n  affine in mm, from the " << header.placed_by << ", to "
              << sc::to_string(grid.system) << " coordinates\n";
    for (const auto row : grid.affine.rowwise()) {
        for (const double x : row) std::cout << std::setw(12) << std::round(x * 1e4) / 1e4 + 0.0;
        std::cout << '\n';
    }
    if (peak)
        std::cout << "  min " << values.min() << ", mean " << values.mean() << ", max "
                  << values.max() << " in voxel " << grid.name(*peak) << " at "
                  << grid.position(*peak).format(place) << '\n';
    if (values.not_finite() > 0)
        std::cout << "  " << values.not_finite() << " values are NaN or infinite\n";
}

inline void inspect_image(const arguments& given) {
    const sc::external::nifti_file image(given.data);
    (given.json ? print_json : print_text)(image.header(), image_summary(image));
}

}  // namespace example
