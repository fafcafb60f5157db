#pragma once

#include <spikecube/baseline/perceptron.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/dense.hpp>
#include <utility>

namespace spikecube::baseline {

/// Full-batch gradient descent with momentum, on the mean cross-entropy or half the squared error.
///
/// Every change of the hidden weights is a combination of the samples. With few samples it is
/// cheaper to learn that combination, through their Gram matrix; the result is the same.
class backpropagation {
public:
    /// `states` and `ideal` have a column per sample.
    backpropagation(perceptron start, const Eigen::MatrixXf& states, const Eigen::MatrixXf& ideal)
        : net_(std::move(start)),
          basis_(detail::layer_inputs(states.transpose())),
          inputs_(basis_.transpose()),
          ideal_(ideal.transpose()),
          by_sample_(inputs_.cols() < 2 * inputs_.rows()),
          first_sums_(math::product(basis_, net_.hidden)) {
        if (by_sample_) basis_ = math::row_products<float>(basis_);
        change_ = hidden_velocity_ = Eigen::MatrixXf::Zero(net_.hidden.rows(), basis_.cols());
        output_velocity_ = Eigen::MatrixXf::Zero(net_.output.rows(), net_.output.cols());
    }

    void step(float rate, float momentum) {
        activity_ = first_sums_;
        math::add_product(activity_, basis_, change_);
        detail::apply_tanh(activity_);
        const Eigen::MatrixXf passed = detail::layer_inputs(activity_);
        Eigen::MatrixXf push = ideal_ - net_.outputs_from(passed);
        push *= rate / static_cast<float>(push.rows());
        const Eigen::MatrixXf hidden_push = passed_back(push).transpose();

        output_velocity_ *= momentum;
        for (index u = 0; u < passed.cols(); ++u)
            for (index k = 0; k < push.cols(); ++k)
                output_velocity_(k, u) += dot(span_of(push, k), span_of(passed, u));
        hidden_velocity_ *= momentum;
        if (by_sample_)
            hidden_velocity_ += hidden_push;
        else
            math::add_product(hidden_velocity_, hidden_push, inputs_);
        net_.output += output_velocity_;
        change_ += hidden_velocity_;
    }

    /// The network as it is now.
    [[nodiscard]] perceptron result() const {
        perceptron net = net_;
        if (by_sample_)
            math::add_product(net.hidden, change_, inputs_);
        else
            net.hidden += change_;
        return net;
    }

private:
    /// What a push on the outputs asks of the hidden sums.
    [[nodiscard]] Eigen::MatrixXf passed_back(const Eigen::MatrixXf& push) const {
        const index units = activity_.cols();
        const float scale = detail::scale_for(units);
        const auto weights = tabulate<Eigen::MatrixXf>(
            units, push.cols(), [&](index u, index k) { return scale * net_.output(k, u); });
        Eigen::MatrixXf back = math::product(push, weights);
        float* const values = back.data();
        const float* const activity = activity_.data();
        vectorised(back.size(), [&](index k) { values[k] *= 1 - squared(activity[k]); });
        return back;
    }

    perceptron net_;  // its hidden weights stay as they began
    // (sample, input or sample): basis_ change_' is the change of the hidden sums.
    Eigen::MatrixXf basis_;
    Eigen::MatrixXf inputs_;  // (input, sample)
    Eigen::MatrixXf ideal_;
    bool by_sample_;
    Eigen::MatrixXf first_sums_;
    Eigen::MatrixXf change_;
    Eigen::MatrixXf hidden_velocity_;
    Eigen::MatrixXf output_velocity_;
    Eigen::MatrixXf activity_;
};

}  // namespace spikecube::baseline
