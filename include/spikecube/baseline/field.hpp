#pragma once

#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/simd.hpp>

namespace spikecube::baseline {

/// A ball in feature space. Distances are root mean squares, so radii suit any number of features.
struct field {
    Eigen::VectorXf centre;
    float radius = 0;

    [[nodiscard]] float distance_to(const Eigen::Ref<const Eigen::VectorXf>& state) const {
        const float* const a = centre.data();
        const float* const b = state.data();
        simd::pack squares;
        index k = 0;
        for (; k + simd::width <= centre.size(); k += simd::width)
            squares += squared(simd::pack::load(a + k) - simd::pack::load(b + k));
        float sum = simd::sum(squares);
        for (; k < centre.size(); ++k) sum += squared(a[k] - b[k]);
        return std::sqrt(sum / static_cast<float>(centre.size()));
    }
};

}  // namespace spikecube::baseline
