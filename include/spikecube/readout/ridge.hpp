#pragma once

#include <algorithm>
#include <limits>
#include <spikecube/core/random.hpp>
#include <spikecube/math/kernel_ridge.hpp>
#include <spikecube/readout/concept.hpp>
#include <spikecube/readout/features.hpp>
#include <spikecube/readout/linear.hpp>

namespace spikecube::readout {

/// Ridge regression on features of the cube's spikes, for classes or numbers. Each kind of feature
/// of each population forms a block, and blocks are weighted by the evidence for them. The penalty
/// is the one with the least error on held-out groups, or samples, in closed form.
struct ridge {
    readout::features features{};
    double penalty = 0;   ///< relative to the mean squared length of a centred state; 0 chooses it
    bool balance = true;  ///< whether each class counts alike, however few its samples
    float even_share =
        0.2F;  ///< of the weight that is spread evenly over the blocks; 1 weights none

    SPIKECUBE_REFLECT(ridge, features, penalty, balance, even_share)

    void describe(const raster& spikes, Eigen::VectorXf& state) const {
        features.describe(spikes, state);
    }

    /// A class's score estimates its probability, with equal priors if `balance` is set.
    [[nodiscard]] linear fit(const examples& training) const;

    void validate() const {
        features.validate();
        require_at_least("ridge.penalty", penalty, 0);
        require_within("ridge.even_share", even_share, 0, 1);
    }
};

namespace detail {

class ridge_fitter {
public:
    ridge_fitter(const ridge& settings, const examples& training)
        : settings_(settings),
          training_(training),
          n_(training.states.cols()),
          order_(indices(n_)),
          weight_(n_) {
        generator(1).shuffle(order_);  // so that the first few are a fair subsample
        for (index i = 0; i < n_; ++i) weight_[i] = static_cast<double>(training.weight(order_[i]));
        weight_ /= weight_.mean();
        form_blocks();
        centre_states();
        form_targets();
    }

    [[nodiscard]] linear fit() {
        const Eigen::MatrixXd kernel = weigh_blocks();
        const double penalty = settings_.penalty > 0 ? settings_.penalty : choose_penalty(kernel);
        const Eigen::MatrixXf scaled = solve(kernel, penalty);

        linear result{Eigen::MatrixXf(scaled.rows(), scaled.cols()), target_mean_.cast<float>(),
                      penalty};
        const list<index> sizes = training_.targets.class_sizes();
        for (index k = 0; k < scaled.cols(); ++k) {
            for (index f = 0; f < scaled.rows(); ++f)
                result.weights(element_[f], k) =
                    scaled(f, k) * (scale_[f] * static_cast<float>(target_scale_));
            result.intercepts[k] -= dot(span_of(result.weights, k), span_of(mean_));
            if (k < sizes.count() && sizes[k] == 0)
                result.intercepts[k] = std::numeric_limits<float>::lowest();
        }
        return result;
    }

private:
    // Tuning takes time in the cube of the samples, so it sees at most these many.
    static constexpr index samples_for_weights = 500;
    static constexpr index samples_for_penalty = 1500;

    /// Sorts the elements of the states so that each block is contiguous.
    void form_blocks() {
        const index neurons = training_.states.rows() / settings_.features.per_neuron();
        require(training_.populations.empty() || training_.populations.count() == neurons,
                "the states describe ", neurons, " neurons, but there are populations for ",
                training_.populations.size());
        const auto populations = positions_by_key(
            training_.populations.empty() ? list<index>(neurons) : training_.populations);
        for (index first = 0; const index count : settings_.features.kinds()) {
            for (const list<index>& members : populations) {
                for (index f = first; f < first + count; ++f)
                    for (const index n : members) element_.push_back(f * neurons + n);
                edges_.push_back(element_.count());
            }
            first += count;
        }
        require(element_.count() == training_.states.rows(), "states of ", training_.states.rows(),
                " numbers do not come from these features");
    }

    void centre_states() {
        const index elements = element_.count();
        const float* const origin = span_of(training_.states, 0).data();
        float* const mean = mean_.setZero(elements).data();
        list<const float*> states;
        for (index i = 0; i < n_; ++i) {
            const float* const state =
                states.emplace_back(span_of(training_.states, order_[i]).data());
            const auto weight = static_cast<float>(weight_[i]);
            vectorised(elements, [&](index e) { mean[e] += weight * (state[e] - origin[e]); });
        }
        // This is exact for an element that never varies.
        for (index e = 0; e < elements; ++e) mean[e] = origin[e] + mean[e] / static_cast<float>(n_);
        const auto root = tabulate<list<float>>(n_, [&](index i) { return std::sqrt(weight_[i]); });
        x_ = tabulate<Eigen::MatrixXf>(n_, elements, [&](index i, index f) {
            return (states[i][element_[f]] - mean[element_[f]]) * root[i];
        });
    }

    void form_targets() {
        const targets& goals = training_.targets;
        Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(goals.outputs());
        for (index i = 0; i < n_ && !goals.is_regression(); ++i)
            sizes[goals.class_of(order_[i])] += weight_[i];
        const auto present =
            static_cast<double>(sum_over(sizes.size(), [&](index c) { return sizes[c] > 0; }));
        y_.setZero(n_, goals.outputs());
        importance_.setOnes(n_);
        for (index i = 0; i < n_; ++i) {
            if (goals.is_regression()) {
                y_(i, 0) = goals.values[order_[i]];
                continue;
            }
            const index c = goals.class_of(order_[i]);
            if (settings_.balance) importance_[i] = static_cast<double>(n_) / present / sizes[c];
            y_(i, c) = importance_[i];
        }
        target_mean_ = tabulate<Eigen::VectorXd>(y_.cols(), [&](index k) {
            return dot(span_of(y_, k), span_of(weight_)) / static_cast<double>(n_);
        });
        y_ = tabulate(n_, y_.cols(), [&](index i, index k) {
            return (y_(i, k) - target_mean_[k]) * std::sqrt(weight_[i]);
        });
        target_scale_ = std::sqrt(squared_norm(span_of(y_)) / static_cast<double>(y_.size()));
        if (target_scale_ > 0) y_ /= target_scale_;
    }

    /// Scales the blocks, and returns the kernel of the samples that choose the penalty.
    Eigen::MatrixXd weigh_blocks() {
        const index few = std::min(n_, samples_for_weights);
        const index blocks = edges_.count() - 1;
        const auto width = [&](index b) { return edges_[b + 1] - edges_[b]; };
        const auto block = [&](index b) {
            return std::span(x_.data() + edges_[b] * n_, static_cast<std::size_t>(width(b) * n_));
        };
        Eigen::ArrayXd inverse_size(blocks);
        list<Eigen::MatrixXd> kernels;
        for (index b = 0; b < blocks; ++b) {
            const double size =
                static_cast<double>(squared_norm(block(b))) / static_cast<double>(n_);
            inverse_size[b] = size > 0 ? 1 / size : 0;
            kernels.push_back(kernel_of(few, edges_[b], width(b)));
            kernels[b] *= inverse_size[b];
        }
        const auto even = static_cast<double>(settings_.even_share);
        const Eigen::ArrayXd evidence = math::kernel_shares(kernels, first_targets(few));

        Eigen::MatrixXd kernel = Eigen::MatrixXd::Zero(few, few);
        for (index b = 0; b < blocks; ++b) {
            const double share = (1 - even) * evidence[b] + even / static_cast<double>(blocks);
            const auto scale = static_cast<float>(std::sqrt(share * inverse_size[b]));
            float* const values = block(b).data();
            vectorised(width(b) * n_, [&](index i) { values[i] *= scale; });
            for (index f = 0; f < width(b); ++f) scale_.push_back(scale);
            kernel += share * kernels[b];
        }
        if (few == n_) return kernel;
        return kernel_of(std::min(n_, samples_for_penalty), 0, x_.cols());
    }

    /// The dot products of the first samples, over some columns of x_.
    [[nodiscard]] Eigen::MatrixXd kernel_of(index samples, index first, index columns) const {
        return math::row_products<float>(x_.block(0, first, samples, columns)).cast<double>();
    }

    [[nodiscard]] Eigen::MatrixXd first_targets(index samples) const {
        return y_.block(0, 0, samples, y_.cols());
    }

    [[nodiscard]] double choose_penalty(const Eigen::MatrixXd& kernel) const {
        const index few = kernel.rows();
        list<list<index>> groups;
        if (!training_.groups.empty())
            groups =
                positions_by_key(pick(training_.groups, {order_.begin(), order_.begin() + few}));
        if (groups.size() < 2) groups = positions_by_key(indices(few));
        return math::best_penalty(kernel, first_targets(few), groups, importance_);
    }

    /// The weights of the scaled states, by the smaller of the dual and the primal system.
    [[nodiscard]] Eigen::MatrixXf solve(const Eigen::MatrixXd& kernel, double penalty) const {
        const auto solved = [&](Eigen::MatrixXd products,
                                const Eigen::MatrixXd& right) -> Eigen::MatrixXf {
            return math::solve_positive(math::plus_diagonal(std::move(products), penalty), right)
                .cast<float>();
        };
        const auto times_states = [&](const Eigen::MatrixXf& right) {
            return tabulate<Eigen::MatrixXf>(x_.cols(), right.cols(), [&](index f, index k) {
                return dot(span_of(x_, f), span_of(right, k));
            });
        };
        if (kernel.rows() == n_) return times_states(solved(kernel, y_));
        if (n_ <= x_.cols()) return times_states(solved(kernel_of(n_, 0, x_.cols()), y_));
        return solved(math::gram<float>(x_).cast<double>(),
                      times_states(y_.cast<float>()).cast<double>());
    }

    const ridge& settings_;
    const examples& training_;
    index n_;
    list<index> order_;      // of the samples
    Eigen::ArrayXd weight_;  // of each, with a mean of 1
    list<index> element_;    // per column of x_: its position in a state
    list<index> edges_{0};   // of the blocks, as columns of x_
    list<float> scale_;      // per column of x_
    Eigen::VectorXf mean_;
    Eigen::MatrixXf x_;  // (sample, element)
    Eigen::MatrixXd y_;
    Eigen::VectorXd target_mean_;
    double target_scale_ = 1;
    Eigen::VectorXd importance_;
};

}  // namespace detail

inline linear ridge::fit(const examples& training) const {
    validate();
    training.validate();
    return detail::ridge_fitter(*this, training).fit();
}

}  // namespace spikecube::readout
