#pragma once

#include <cmath>
#include <spikecube/core/types.hpp>
#include <spikecube/math/distance.hpp>

namespace spikecube::baseline {

/// A ball in feature space. Distances are root mean squares, so radii suit any number of features.
struct field {
    Eigen::VectorXf centre;
    float radius = 0;

    [[nodiscard]] float distance_to(const Eigen::Ref<const Eigen::VectorXf>& state) const {
        require(state.size() == centre.size(), "the point has ", state.size(),
                " features, but the field has ", centre.size());
        const float sum = math::squared_gap(centre.data(), state.data(), centre.size());
        return std::sqrt(sum / static_cast<float>(centre.size()));
    }
};

}  // namespace spikecube::baseline
