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
        form_targets();
    }

    [[nodiscard]] linear fit() {
        const Eigen::MatrixXd kernel = weigh_blocks();
        const double penalty = settings_.penalty > 0 ? settings_.penalty : choose_penalty(kernel);
        const Eigen::MatrixXf scaled = solve(kernel, penalty);

        linear result{Eigen::MatrixXf(scaled.rows(), scaled.cols()), {}, penalty};
        for (index row = 0; row < scaled.rows(); ++row)
            result.weights.row(element_[row]) =
                scaled.row(row) * (scale_[row] * static_cast<float>(target_scale_));
        result.intercepts = target_mean_.cast<float>();
        const list<index> sizes = training_.targets.class_sizes();
        for (index k = 0; k < scaled.cols(); ++k) {
            result.intercepts[k] -= result.weights.col(k).dot(mean_);
            if (k < sizes.count() && sizes[k] == 0)
                result.intercepts[k] = std::numeric_limits<float>::lowest();
        }
        return result;
    }

private:
    // Tuning takes time in the cube of the samples, so it sees at most these many.
    static constexpr index samples_for_weights = 500;
    static constexpr index samples_for_penalty = 1500;

    /// Centres the states, and sorts their elements so that each block is contiguous.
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

        mean_.setZero(element_.count());
        for (index i = 0; i < n_; ++i)
            mean_ += static_cast<float>(weight_[i]) *
                     (training_.states.col(order_[i]) - training_.states.col(0));
        mean_ = training_.states.col(0) + mean_ / n_;  // exact for an element that never varies
        x_.resize(element_.count(), n_);
        for (index i = 0; i < n_; ++i)
            for (index row = 0; const index e : element_)
                x_(row++, i) = training_.states(e, order_[i]) - mean_[e];
        if (!training_.weights.empty())
            x_.array().rowwise() *= weight_.sqrt().cast<float>().transpose().eval();
    }

    void form_targets() {
        const targets& goals = training_.targets;
        Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(goals.outputs());
        for (index i = 0; i < n_ && !goals.is_regression(); ++i)
            sizes[goals.class_of(order_[i])] += weight_[i];
        const auto present = static_cast<double>((sizes > 0).count());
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
        target_mean_ = (y_.array().colwise() * weight_).colwise().mean();
        y_.rowwise() -= target_mean_.transpose();
        y_.array().colwise() *= weight_.sqrt();
        target_scale_ = std::sqrt(y_.array().square().mean());
        if (target_scale_ > 0) y_ /= target_scale_;
    }

    /// Scales the blocks, and returns the kernel of the samples that choose the penalty.
    Eigen::MatrixXd weigh_blocks() {
        const index few = std::min(n_, samples_for_weights);
        const index blocks = edges_.count() - 1;
        const auto block = [&](index b) {
            return x_.middleRows(edges_[b], edges_[b + 1] - edges_[b]);
        };
        Eigen::ArrayXd inverse_size(blocks);
        list<Eigen::MatrixXd> kernels;
        for (index b = 0; b < blocks; ++b) {
            const double size =
                static_cast<double>(block(b).squaredNorm()) / static_cast<double>(n_);
            inverse_size[b] = size > 0 ? 1 / size : 0;
            kernels.emplace_back(math::gram<float>(block(b).leftCols(few)).cast<double>() *
                                 inverse_size[b]);
        }
        const auto even = static_cast<double>(settings_.even_share);
        const Eigen::ArrayXd shares = (1 - even) * math::kernel_shares(kernels, y_.topRows(few)) +
                                      even / static_cast<double>(blocks);

        Eigen::MatrixXd kernel = Eigen::MatrixXd::Zero(few, few);
        for (index b = 0; b < blocks; ++b) {
            const auto scale = static_cast<float>(std::sqrt(shares[b] * inverse_size[b]));
            block(b) *= scale;
            scale_.insert(scale_.end(), static_cast<std::size_t>(block(b).rows()), scale);
            kernel += shares[b] * kernels[b];
        }
        if (few == n_) return kernel;
        return math::gram<float>(x_.leftCols(std::min(n_, samples_for_penalty))).cast<double>();
    }

    [[nodiscard]] double choose_penalty(const Eigen::MatrixXd& kernel) const {
        const index few = kernel.rows();
        list<list<index>> groups;
        if (!training_.groups.empty())
            groups =
                positions_by_key(pick(training_.groups, {order_.begin(), order_.begin() + few}));
        if (groups.size() < 2) groups = positions_by_key(indices(few));
        return math::best_penalty(kernel, y_.topRows(few), groups, importance_.head(few));
    }

    /// The weights of the scaled states, by the smaller of the dual and the primal system.
    [[nodiscard]] Eigen::MatrixXf solve(const Eigen::MatrixXd& kernel, double penalty) const {
        const auto penalised = [&](Eigen::MatrixXd products) {
            products.diagonal().array() += penalty;
            return products;
        };
        const auto times_states = [&](const Eigen::MatrixXd& right) -> Eigen::MatrixXf {
            const Eigen::MatrixXf narrow = right.cast<float>();
            return x_ * narrow;
        };
        if (kernel.rows() == n_) return times_states(math::solve_positive(penalised(kernel), y_));
        if (n_ <= x_.rows())
            return times_states(
                math::solve_positive(penalised(math::gram<float>(x_).cast<double>()), y_));
        return math::solve_positive(penalised(math::gram<float>(x_.transpose()).cast<double>()),
                                    times_states(y_).cast<double>())
            .cast<float>();
    }

    const ridge& settings_;
    const examples& training_;
    index n_;
    list<index> order_;      // of the samples
    Eigen::ArrayXd weight_;  // of each, with a mean of 1
    list<index> element_;    // per row of x_: its position in a state
    list<index> edges_{0};   // of the blocks, as rows of x_
    list<float> scale_;      // per row of x_
    Eigen::VectorXf mean_;
    Eigen::MatrixXf x_;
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
