#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/core/tiles.hpp>
#include <spikecube/math/moments.hpp>
#include <spikecube/math/product.hpp>

namespace spikecube::space {

/// Stretches of the training spike trains: enough to measure what drive a neuron will get.
class excerpts {
public:
    /// About 2,000 steps from 24 or more samples, in stretches four times the longest time
    /// constant.
    excerpts(std::span<const spike_trains> training, index longest_time_constant,
             generator& random) {
        require(!training.empty(), "there are no spike trains to take excerpts of");
        list<index> order = indices(std::ssize(training));
        random.shuffle(order);
        const index stretch =
            std::max({index{64}, 4 * longest_time_constant, 2048 / order.count()});
        const auto sample = [&](index k) -> const spike_trains& {
            return training[static_cast<std::size_t>(order[k])];
        };
        for (index k = 0; k < order.count() && (k < 24 || starts_.back() < 2048); ++k)
            starts_.push_back(starts_.back() + std::min(stretch, sample(k).cols()));
        lines_.resize(starts_.back(), training[0].rows());
        for (index k = 0; k + 1 < starts_.count(); ++k) {
            const spike_trains& trains = sample(k);
            const index steps = starts_[k + 1] - starts_[k];
            const index first = random.below(trains.cols() - steps + 1);
            for (index line = 0; line < lines_.cols(); ++line)
                for (index t = 0; t < steps; ++t)
                    lines_(starts_[k] + t, line) = trains(line, first + t);
        }
    }

    /// The covariance of some lines.
    [[nodiscard]] Eigen::MatrixXf covariance(const list<index>& lines) const {
        const index steps = lines_.rows();
        Eigen::MatrixXf centred = gathered(lines);
        Eigen::MatrixXf products(lines.count(), lines.count());
        for (index a = 0; a < lines.count(); ++a) {
            float* const x = &centred(0, a);
            const float mean = centred.col(a).sum() / static_cast<float>(steps);
            vectorised(steps, [=](index t) { x[t] -= mean; });
            for (index b = 0; b <= a; ++b) {
                const float* const y = &centred(0, b);
                products(a, b) = products(b, a) =
                    vectorised_sum(steps, [=](index t) { return x[t] * y[t]; });
            }
        }
        return products / static_cast<float>(steps);
    }

    /// The moments of a tile's drive from some lines, smoothed as the engine smooths it. `weights`
    /// is (neuron, line).
    [[nodiscard]] math::moments drive(const list<index>& lines, const Eigen::MatrixXf& weights,
                                      const Eigen::ArrayXf& time_constant) const {
        require(weights.rows() == tile_size && time_constant.size() == tile_size &&
                    weights.cols() == lines.count(),
                "a tile of ", tile_size, " neurons that hears ", lines.count(),
                " lines has weights of ", weights.rows(), " x ", weights.cols(), " and ",
                time_constant.size(), " time constants");
        Eigen::MatrixXf levels = math::product(weights, gathered(lines));
        const auto steps = static_cast<float>(levels.cols());
        const auto at = [first = levels.data()](index t, index n) {
            return first + t * tile_size + n;
        };
        tile_packs pace;
        tile_packs mean;
        tile_packs squares;
        for_each_pack(
            [&](std::size_t p, index n) { pace[p] = 1 / simd::pack::load(&time_constant[n]); });
        for (index k = 0; k + 1 < starts_.count(); ++k) {
            tile_packs level;
            for (index t = starts_[k], end = starts_[k + 1]; t < end; ++t)
                for_each_pack([&](std::size_t p, index n) {
                    level[p] += (simd::pack::load(at(t, n)) - level[p]) * pace[p];
                    level[p].store(at(t, n));
                    mean[p] += level[p];
                });
        }
        for (simd::pack& sum : mean) sum /= steps;
        for (index t = 0; t < levels.cols(); ++t)
            for_each_pack([&](std::size_t p, index n) {
                squares[p] += squared(simd::pack::load(at(t, n)) - mean[p]);
            });
        math::moments found{Eigen::ArrayXf(tile_size), Eigen::ArrayXf(tile_size)};
        for_each_pack([&](std::size_t p, index n) {
            mean[p].store(&found.mean[n]);
            simd::sqrt(squares[p] / steps).store(&found.deviation[n]);
        });
        return found;
    }

private:
    using tile_packs = std::array<simd::pack, tile_size / simd::width>;

    /// Calls `body(number of a pack, its first neuron)` for all of a tile.
    [[gnu::always_inline]] static void for_each_pack(const auto& body) {
#pragma GCC unroll 4
        for (index n = 0; n < tile_size; n += simd::width)
            body(static_cast<std::size_t>(n / simd::width), n);
    }

    /// (step, one of some lines)
    [[nodiscard]] Eigen::MatrixXf gathered(const list<index>& lines) const {
        Eigen::MatrixXf some(lines_.rows(), lines.count());
        for (index k = 0; k < lines.count(); ++k) some.col(k) = lines_.col(lines[k]);
        return some;
    }

    list<index> starts_{0};
    Eigen::MatrixXf lines_;  // (step, line)
};

}  // namespace spikecube::space
