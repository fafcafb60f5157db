#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <spikecube/core/reflection.hpp>
#include <spikecube/readout/concept.hpp>
#include <spikecube/readout/rank_weights.hpp>
#include <spikecube/readout/target_range.hpp>

namespace spikecube::readout {

/// deSNNm (Doborjeh 2018, eq. 3-11): every sample makes an output neuron, and a new sample takes
/// the target of the first to fire. Each unit's first spike adds mod^order times its weight to an
/// output neuron's potential. Drift is bounded below by a weight of 0.
struct desnn_m {
    float mod = 0.8F;       ///< what each later rank leaves of a first spike's weight
    float drift = 0.005F;   ///< change of a weight per step
    float fraction = 0.7F;  ///< an output neuron fires at this share of its own sample's potential

    SPIKECUBE_REFLECT(desnn_m, mod, drift, fraction)

    /// A state has three parts of equal length: each unit's weight, the units in order of first
    /// spike, and those spikes' mod^order.
    void describe(const raster& spikes, Eigen::VectorXf& state) const {
        validate();
        const index units = spikes.units();
        state.setZero(3 * units);
        index arrivals = 0;
        rank_weights(spikes, mod, bounded_drift(spikes), state.data(),
                     [&](unit u, index /*order*/, float rank_weight) {
                         state[units + arrivals] = static_cast<float>(u);
                         state[2 * units + arrivals++] = rank_weight;
                     });
        for (index u = 0; u < units; ++u) state[u] = std::max(state[u], 0.0F);
    }

    class fitted {
    public:
        fitted() = default;
        fitted(const examples& training, float share)
            : fraction_(share),
              range_{training.targets.is_regression(), training.targets.classes.count()} {
            for (index i = 0; i < training.states.cols(); ++i)
                add(training.states.col(i), training.targets.values[i]);
        }

        void add(const Eigen::VectorXf& state, double target) {
            validate_state(state);
            range_.admit(target);
            output neuron{Eigen::VectorXf(state.size() / 3), target};
            std::copy_n(state.data(), neuron.weights.size(), neuron.weights.data());
            const float own =
                race(neuron.weights, state, std::numeric_limits<float>::max()).potential;
            if (own > 0) neuron.weights /= own * fraction_;
            outputs_.push_back(std::move(neuron));
        }

        /// A class scores as its best output neuron. One that fires scores above 1, and the more
        /// the earlier; one that does not scores the share of its threshold that it reached.
        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            validate_state(state);
            range_.require_scores(scores, outputs_);
            float best = -1;
            for (const auto& [weights, target] : outputs_) {
                const auto [ranks_left, potential] = race(weights, state, 1);
                const float merit = potential < 1 ? potential : ranks_left + 2 - 1 / potential;
                if (!range_.is_regression) {
                    float& of_class = scores[static_cast<index>(target)];
                    of_class = std::max(of_class, merit);
                } else if (merit > best) {
                    best = merit;
                    scores[0] = static_cast<float>(target);
                }
            }
        }

        void store(auto& archive) { archive(outputs_, fraction_, range_.is_regression); }

    private:
        struct output {
            Eigen::VectorXf weights;  // scaled so that the threshold is 1
            double target = 0;

            void store(auto& archive) { archive(weights, target); }
        };

        struct outcome {
            float ranks_left = 0;  // after the one at which the threshold was reached
            float potential = 0;
        };

        void validate_state(const Eigen::VectorXf& state) const {
            const index units = outputs_.empty() ? state.size() / 3 : outputs_[0].weights.size();
            require_state(state, 3 * units);
            const float* const arrivals = state.data() + units;
            for (index k = 0; k < units && arrivals[units + k] > 0; ++k)
                require(arrivals[k] >= 0 && arrivals[k] < static_cast<float>(units),
                        "a state of desnn_m with ", units, " units cannot name unit ", arrivals[k]);
        }

        static outcome race(const Eigen::VectorXf& weights, const Eigen::VectorXf& state,
                            float threshold) {
            const index units = weights.size();
            const float* const arrivals = state.data() + units;
            const float* const rank_weight = arrivals + units;
            outcome result;
            bool fired = false;
            for (index k = 0; k < units && rank_weight[k] > 0; ++k) {
                if (k > 0 && rank_weight[k] != rank_weight[k - 1] &&
                    result.potential >= threshold) {
                    fired = true;
                    ++result.ranks_left;
                }
                if (!fired)
                    result.potential += rank_weight[k] * weights[static_cast<index>(arrivals[k])];
            }
            return result;
        }

        list<output> outputs_;
        float fraction_ = 1;
        detail::target_range range_;
    };

    [[nodiscard]] fitted fit(const examples& training) const {
        validate();
        training.validate();
        require(training.states.rows() % 3 == 0, "states of ", training.states.rows(),
                " numbers do not come from desnn_m");
        return {training, fraction};
    }

    void validate() const {
        require(mod > 0 && mod < 1, "desnn_m.mod must be above 0 and below 1, but is ", mod);
        require_at_least("desnn_m.drift", drift, 0);
        require_within("desnn_m.fraction", fraction, 0.001, 1);
    }

private:
    /// On a long sample the full drift would take every weight to 0, and no neuron could fire. Over
    /// a whole sample it therefore moves a weight by at most a half.
    [[nodiscard]] float bounded_drift(const raster& spikes) const {
        return std::min(drift, 0.5F / static_cast<float>(std::max<index>(spikes.steps(), 1)));
    }
};

}  // namespace spikecube::readout
