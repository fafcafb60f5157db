#pragma once

#include <spikecube/core/recording.hpp>
#include <spikecube/core/volume.hpp>

namespace spikecube::signal {

/// The voxels of one image whose value passes a test, such as being a label or above a threshold.
template <std::predicate<float> Test>
[[nodiscard]] voxel_mask mask_where(const volume& image, const Test& passes) {
    image.validate();
    require(image.values.cols() == 1, "a mask is made from one volume, but the image has ",
            image.values.cols());
    voxel_mask mask{image.grid, {}};
    for (index v = 0; v < image.values.rows(); ++v)
        if (passes(image.values(v, 0))) mask.voxels.push_back(v);
    mask.validate();
    return mask;
}

/// The voxels that are neither zero nor NaN.
[[nodiscard]] inline voxel_mask mask_of(const volume& image) {
    return mask_where(image, [](float value) { return std::abs(value) > 0; });
}

/// A channel for each voxel of the mask, with its position.
[[nodiscard]] inline recording apply_mask(const volume& images, const voxel_mask& mask) {
    images.validate();
    mask.require_fits(images.grid, "the image");
    return {with_channels(images.values, mask.voxels), mask.channels(), {}, images.rate_hz};
}

}  // namespace spikecube::signal
