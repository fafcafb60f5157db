#pragma once

#include <cmath>
#include <spikecube/math/product.hpp>

namespace spikecube::math {

/// (C / mean variance + shrinkage I)^(-1/2) for a covariance C. It evens out the variance in all
/// directions, while each output stays as near as can be to its own input.
[[nodiscard]] inline Eigen::MatrixXf whitening(const Eigen::MatrixXf& covariance, float shrinkage) {
    const index n = covariance.rows();
    const Eigen::MatrixXf identity = Eigen::MatrixXf::Identity(n, n);
    const float trace = sum_over(n, [&](index i) { return covariance(i, i); });
    if (trace <= 0) return identity / std::sqrt(1 + shrinkage);
    const auto times = [](const Eigen::MatrixXf& a, const Eigen::MatrixXf& b) {
        const Eigen::MatrixXf columns = b.transpose();
        return product(a, columns);
    };

    // The Newton-Schulz iteration, from a matrix whose eigenvalues lie in (0, 1].
    Eigen::MatrixXf root = (static_cast<float>(n) / trace) * covariance;
    root += shrinkage * identity;
    const float size = std::sqrt(squared_norm(span_of(root)));
    root /= size;
    Eigen::MatrixXf inverse_root = identity;
    for (int round = 0; round < 40; ++round) {
        Eigen::MatrixXf correction = identity - times(inverse_root, root);
        if (squared_norm(span_of(correction)) < squared(1e-3F)) break;
        correction /= 2;
        correction += identity;
        root = times(root, correction);
        inverse_root = times(correction, inverse_root);
    }
    return inverse_root / std::sqrt(size);
}

}  // namespace spikecube::math
