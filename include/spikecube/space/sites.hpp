#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::space {

/// Hands out neurons at which channels enter the cube, never the same one twice.
class site_picker {
    /// An expression, so that no array is filled.
    static auto squared_distances(const auto& from, const point& to) {
        return (from.col(0) - to[0]).square() + (from.col(1) - to[1]).square() +
               (from.col(2) - to[2]).square();
    }

public:
    explicit site_picker(const points& neurons)
        : positions_(neurons.transpose()), taken_(Eigen::ArrayXf::Zero(neurons.cols())) {}

    /// The distance from a point to the nearest neuron, free or not.
    [[nodiscard]] float distance_to(const point& target) const {
        return std::sqrt(squared_distances(positions_, target).minCoeff());
    }

    /// The free neuron nearest to a point.
    unit take_nearest(const point& target) {
        // The least cost is quick to find, and its place is sought in one run of neurons only.
        constexpr index run = 512;
        const auto cost = squared_distances(positions_, target) + taken_;
        const auto run_from = [&](index n) {
            return cost.segment(n, std::min(run, cost.size() - n));
        };
        index first = 0;
        float least = HUGE_VALF;
        for (index n = 0; n < cost.size(); n += run)
            if (const float own = run_from(n).minCoeff(); own < least) {
                least = own;
                first = n;
            }
        const Eigen::ArrayXf costs = run_from(first);
        return take(first + (std::ranges::find(costs, costs.minCoeff()) - costs.begin()));
    }

    /// Free neurons that lie as far as can be from each other and from those already taken.
    list<unit> take_spread(index count) {
        Eigen::ArrayXf gap = Eigen::ArrayXf::Constant(taken_.size(), HUGE_VALF);
        const auto keep_away_from = [&](index n) {
            gap = gap.min(squared_distances(positions_, positions_.row(n).transpose()));
        };
        for (index n = 0; n < taken_.size(); ++n)
            if (taken_[n] > 0) keep_away_from(n);
        list<unit> sites;
        while (sites.count() < count) {
            sites.push_back(take(std::ranges::find(gap, gap.maxCoeff()) - gap.begin()));
            keep_away_from(sites.back());
        }
        return sites;
    }

private:
    unit take(index n) {
        taken_[n] = HUGE_VALF;
        return static_cast<unit>(n);
    }

    Eigen::ArrayX3f positions_;
    Eigen::ArrayXf taken_;  // infinite for a taken neuron, else 0
};

}  // namespace spikecube::space
