#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/product.hpp>

namespace spikecube::baseline {

// A layer's values are (sample, unit), so that vector lanes run along the samples.
namespace detail {

[[nodiscard]] inline float scale_for(index inputs) {
    return 1 / std::sqrt(static_cast<float>(inputs));
}

/// What a layer multiplies its weights with: the scaled values, and a last column of ones.
[[nodiscard]] inline Eigen::MatrixXf layer_inputs(const Eigen::MatrixXf& values) {
    Eigen::MatrixXf inputs(values.rows(), values.cols() + 1);
    const float scale = scale_for(values.cols());
    const float* const from = values.data();
    float* const to = inputs.data();
    vectorised(values.size(), [&](index k) { to[k] = scale * from[k]; });
    std::fill_n(to + values.size(), values.rows(), 1.0F);
    return inputs;
}

inline void apply_tanh(Eigen::MatrixXf& values) {
    Eigen::Map<Eigen::ArrayXf> all(values.data(), values.size());
    all = all.tanh();
}

/// Turns each row into probabilities.
inline void apply_softmax(Eigen::MatrixXf& values) {
    Eigen::VectorXf per_sample = values.col(0);
    const auto each = [&](const auto& step) {
        float* const own = per_sample.data();
        for (index j = 0; j < values.cols(); ++j) {
            float* const column = span_of(values, j).data();
            vectorised(values.rows(), [&](index i) { step(column[i], own[i]); });
        }
    };
    each([](float x, float& most) { most = simd::max(x, most); });
    // The floor keeps gradients from becoming denormal.
    each([](float& x, float most) { x = simd::max(-30.0F, x - most); });
    Eigen::Map<Eigen::ArrayXf> all(values.data(), values.size());
    all = all.exp();
    per_sample.setZero();
    each([](float x, float& total) { total += x; });
    each([](float& x, float total) { x /= total; });
}

}  // namespace detail

/// A network with one hidden layer of tanh units. A layer divides its inputs by the root of their
/// number, so that one learning rate suits any size.
struct perceptron {
    Eigen::MatrixXf hidden;  ///< (unit, input), and a last column of biases
    Eigen::MatrixXf output;  ///< (output, unit), and a last column of biases
    bool softmax = false;    ///< whether the outputs are class probabilities, or else linear

    /// The outputs, one column per sample, given the hidden units' sums.
    [[nodiscard]] Eigen::MatrixXf outputs_after(Eigen::MatrixXf sums) const {
        detail::apply_tanh(sums);
        return outputs_from(detail::layer_inputs(sums)).transpose();
    }

    /// (sample, output), from the output layer's inputs.
    [[nodiscard]] Eigen::MatrixXf outputs_from(const Eigen::MatrixXf& inputs) const {
        Eigen::MatrixXf sums = math::product(inputs, output);
        if (softmax) detail::apply_softmax(sums);
        return sums;
    }
};

}  // namespace spikecube::baseline
