#pragma once

#include <spikecube/baseline/backpropagation.hpp>
#include <spikecube/baseline/perceptron.hpp>
#include <spikecube/baseline/trained.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>

namespace spikecube::baseline {

/// A multilayer perceptron, trained by backpropagation with momentum.
struct mlp {
    int hidden = 0;    ///< units; 0 takes the thesis's (channels + outputs) / 2, but at least 8
    int epochs = 500;  ///< steps of gradient descent, each on all samples
    float rate = 0.3F;
    float momentum = 0.9F;
    int windows = 5;  ///< means per channel
    seed_type seed = 1;

    SPIKECUBE_REFLECT(mlp, hidden, epochs, rate, momentum, windows, seed)

    class scorer {
    public:
        /// A regression has learnt the z-scores of `target`.
        scorer(perceptron network, scaling target)
            : network_(std::move(network)),
              target_(std::move(target)),
              by_unit_(network_.hidden.transpose()) {}

        [[nodiscard]] const perceptron& network() const { return network_; }

        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            readout::require_state(state, network_.hidden.cols() - 1);
            readout::require_score_count(scores, network_.output.rows());
            const Eigen::MatrixXf inputs = detail::layer_inputs(
                Eigen::Map<const Eigen::MatrixXf>(state.data(), 1, state.size()));
            scores = network_.outputs_after(tabulate<Eigen::MatrixXf>(
                1, by_unit_.cols(),
                [&](index, index u) { return dot(span_of(by_unit_, u), span_of(inputs)); }));
            if (!network_.softmax) scores[0] = target_.restore(scores[0]);
        }

    private:
        perceptron network_;
        scaling target_;
        Eigen::MatrixXf by_unit_;  // (input, unit): the hidden weights as they multiply fastest
    };

    void validate() const {
        require_within("mlp.hidden", hidden, 0, 1e5);
        require_at_least("mlp.epochs", epochs, 1);
        require_positive("mlp.rate", rate);
        require_within("mlp.momentum", momentum, 0, 0.9999);
        validate_windows(windows);
    }

    [[nodiscard]] scorer learn(const readout::examples& training, const executor& threads) const {
        require_learnable(*this, training);
        const Eigen::MatrixXd ideal = ideal_scores(training.targets);
        const scaling target(ideal);
        backpropagation descent(
            untrained(training), training.states,
            training.targets.is_regression() ? target.apply(ideal) : ideal.cast<float>());
        for (int epoch = 0; epoch < epochs; ++epoch) {
            threads.throw_if_cancelled();
            descent.step(rate, momentum);
        }
        scorer fitted{descent.result(), target};
        require(squared_norm(span_of(fitted.network().output)) < 1e12F, "the mlp diverged at rate ",
                rate, " and momentum ", momentum, "; lower one of them");
        return fitted;
    }

    [[nodiscard]] trained<scorer> fit(const subset& training, const executor& threads) const {
        return fit_to_windows(*this, training, threads);
    }

private:
    [[nodiscard]] perceptron untrained(const readout::examples& training) const {
        const index inputs = training.states.rows();
        const index outputs = training.targets.outputs();
        const index units =
            hidden > 0 ? hidden : std::max<index>((inputs / windows + outputs) / 2, 8);
        generator random(seed);
        // Small hidden weights leave little of the random start in what is learnt.
        return {0.3F * random.normal(units, inputs + 1), random.normal(outputs, units + 1),
                !training.targets.is_regression()};
    }
};

}  // namespace spikecube::baseline
