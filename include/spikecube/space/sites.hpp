#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/raster.hpp>

namespace spikecube::space {

/// Hands out neurons at which channels enter the cube, never the same one twice.
class site_picker {
    using pack = simd::pack;

    /// To a point, from a pack of neurons.
    [[nodiscard]] auto squared_distances(const point& to) const {
        return [xs = &positions_(0, 0), ys = &positions_(0, 1), zs = &positions_(0, 2), x = to.x(),
                y = to.y(), z = to.z()](index first) {
            return squared(pack::load(xs + first) - x) + squared(pack::load(ys + first) - y) +
                   squared(pack::load(zs + first) - z);
        };
    }

    /// The least of `cost(first neuron of a pack)` over some packs.
    [[nodiscard]] static float least_of(index first, index end, const auto& cost) {
        pack least = HUGE_VALF;
        for (index n = first; n < end; n += simd::width) least = simd::min(least, cost(n));
        return -simd::largest(-least);
    }

    /// Takes the first neuron of the least cost. That cost is quick to find, and its place is
    /// sought in one run of neurons only.
    unit take_cheapest(const auto& cost) {
        constexpr index run = 512;
        const auto end_of = [&](index first) { return std::min(first + run, taken_.count()); };
        index first = 0;
        float least = HUGE_VALF;
        for (index n = 0; n < taken_.count(); n += run)
            if (const float own = least_of(n, end_of(n), cost); own < least) {
                least = own;
                first = n;
            }
        std::array<float, run> costs{};
        least = least_of(first, end_of(first), [&](index n) {
            const pack own = cost(n);
            own.store(costs.data() + (n - first));
            return own;
        });
        const index chosen = first + (std::ranges::find(costs, least) - costs.begin());
        require(chosen < count_ && taken_[chosen] == 0, "none of the ", count_,
                " neurons is left for a channel");
        taken_[chosen] = HUGE_VALF;
        return static_cast<unit>(chosen);
    }

public:
    explicit site_picker(const points& neurons)
        : count_(neurons.cols()),
          taken_((count_ + simd::width - 1) / simd::width * simd::width, HUGE_VALF) {
        require(count_ > 0, "there are no neurons for channels to enter at");
        std::fill_n(taken_.begin(), count_, 0.0F);
        positions_ = tabulate<Eigen::MatrixXf>(taken_.count(), 3, [&](index n, index axis) {
            return neurons(axis, std::min(n, count_ - 1));
        });
    }

    /// The distance from a point to the nearest neuron, free or not.
    [[nodiscard]] float distance_to(const point& target) const {
        return std::sqrt(least_of(0, taken_.count(), squared_distances(target)));
    }

    /// The free neuron nearest to a point.
    unit take_nearest(const point& target) {
        require_finite("a channel's position", target);
        return take_cheapest([square = squared_distances(target), taken = taken_.data()](index n) {
            return square(n) + pack::load(taken + n);
        });
    }

    /// Free neurons that lie as far as can be from each other and from those already taken.
    list<unit> take_spread(index count) {
        list<float> gaps(taken_.size(), HUGE_VALF);
        float* const gap = gaps.data();
        const auto keep_away_from = [&](index site) {
            const auto square =
                squared_distances({positions_(site, 0), positions_(site, 1), positions_(site, 2)});
            for (index n = 0, end = gaps.count(); n < end; n += simd::width)
                simd::min(pack::load(gap + n), square(n)).store(gap + n);
        };
        for (index n = 0; n < count_; ++n)
            if (taken_[n] > 0) keep_away_from(n);
        list<unit> sites;
        while (sites.count() < count) {
            sites.push_back(take_cheapest([gap](index n) { return -pack::load(gap + n); }));
            keep_away_from(sites.back());
        }
        return sites;
    }

private:
    index count_;
    // Both are filled up to whole packs with taken copies of the last neuron.
    list<float> taken_;          // infinite for a taken neuron, else 0
    Eigen::MatrixXf positions_;  // (neuron, axis)
};

}  // namespace spikecube::space
