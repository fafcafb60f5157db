#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <spikecube/math/distance.hpp>
#include <spikecube/readout/concept.hpp>
#include <spikecube/readout/target_range.hpp>

namespace spikecube::readout {

inline constexpr int max_neighbours = 64;

struct neighbour {
    float distance;
    double target;
    float weight;  ///< of the sample
};

/// Lets the nearest of `count` samples vote, each by its weight over its distance. `scores` holds
/// zeros.
template <class NeighbourAt>
void vote(index count, index voters, bool is_regression, Eigen::VectorXf& scores,
          const NeighbourAt& neighbour_at) {
    // NOLINTNEXTLINE(*-member-init): only the voters are used
    std::array<neighbour, max_neighbours> storage;
    const std::span best(storage.begin(), storage.begin() + std::min(voters, count));
    std::ranges::fill(best, neighbour{std::numeric_limits<float>::infinity(), 0, 1});
    for (index i = 0; i < count; ++i) {
        const neighbour next = neighbour_at(i);
        if (!(next.distance < best.back().distance)) continue;
        const auto slot = std::ranges::upper_bound(best, next.distance, {}, &neighbour::distance);
        std::shift_right(slot, best.end(), 1);
        *slot = next;
    }

    // Distances count relative to the nearest, so that exact matches outvote all others.
    double total = 0;
    double weighted = 0;
    for (const auto& [distance, target, weight] : best) {
        const float share =
            distance == best[0].distance ? weight : weight * best[0].distance / distance;
        total += static_cast<double>(share);
        weighted += static_cast<double>(share) * target;
        if (!is_regression) scores[static_cast<index>(target)] += share;
    }
    if (is_regression)
        scores[0] = static_cast<float>(weighted / total);
    else
        scores /= static_cast<float>(total);
}

/// A scorer that keeps every training state, and lets the nearest vote.
class nearest {
public:
    nearest() = default;
    nearest(const examples& training, int neighbours)
        : neighbours_(neighbours),
          range_{training.targets.is_regression(), training.targets.classes.count()} {
        require_within("the number of neighbours", neighbours, 1, max_neighbours);
        training.validate();
        for (index i = 0; i < training.states.cols(); ++i)
            known_.push_back(
                {training.states.col(i), training.targets.values[i], training.weight(i)});
    }

    void add(Eigen::VectorXf state, double target, float weight = 1) {
        require_state(state, known_.empty() ? state.size() : known_[0].state.size());
        require_positive("a sample's weight", weight);
        range_.admit(target);
        known_.push_back({std::move(state), target, weight});
    }

    void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
        require_state(state, known_.empty() ? 0 : known_[0].state.size());
        range_.require_scores(scores, known_);
        vote(known_.count(), neighbours_, range_.is_regression, scores, [&](index i) {
            const float gap = math::squared_gap(known_[i].state.data(), state.data(), state.size());
            return neighbour{std::sqrt(gap), known_[i].target, known_[i].weight};
        });
    }

    void store(auto& archive) { archive(known_, neighbours_, range_.is_regression); }

private:
    struct example {
        Eigen::VectorXf state;
        double target = 0;
        float weight = 1;

        void store(auto& archive) { archive(state, target, weight); }
    };

    list<example> known_;
    index neighbours_ = 1;
    detail::target_range range_;
};

}  // namespace spikecube::readout
