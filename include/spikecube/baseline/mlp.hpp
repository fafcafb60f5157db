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

    struct scorer {
        perceptron network;
        scaling target;  ///< a regression learns z-scores
        /// (input, unit): the hidden weights as one state is multiplied with them fastest.
        Eigen::MatrixXf by_unit = network.hidden.transpose();

        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            readout::require_state_size(state, network.hidden.cols() - 1);
            const Eigen::MatrixXf inputs = detail::layer_inputs(
                Eigen::Map<const Eigen::MatrixXf>(state.data(), 1, state.size()));
            scores = network.outputs_after(tabulate<Eigen::MatrixXf>(
                1, by_unit.cols(),
                [&](index, index u) { return dot(span_of(by_unit, u), span_of(inputs)); }));
            if (!network.softmax) scores[0] = target.restore(scores[0]);
        }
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
        require(squared_norm(span_of(fitted.network.output)) < 1e12F, "the mlp diverged at rate ",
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
