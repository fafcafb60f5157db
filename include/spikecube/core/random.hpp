#pragma once

#include <boost/random/normal_distribution.hpp>
#include <cstdint>
#include <limits>
#include <spikecube/core/formulas.hpp>
#include <utility>

namespace spikecube {

using seed_type = std::uint64_t;

/// The `counter`-th number of the SplitMix64 sequence of `seed`. Used as a seed in turn, it gives
/// each job a stream of its own, whichever thread runs it.
[[nodiscard]] constexpr seed_type derive(seed_type seed, std::integral auto counter) {
    seed_type z = seed + (static_cast<seed_type>(counter) + 1) * 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
}

/// Seeded random numbers that are the same with every standard library.
class generator {
public:
    using result_type = seed_type;

    explicit generator(seed_type seed) : seed_(derive(seed, 0)) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    result_type operator()() { return derive(seed_, drawn_++); }

    /// Uniform on [0, 1).
    float uniform() { return static_cast<float>((*this)() >> 40U) * 0x1p-24F; }
    float uniform(float low, float high) { return low + (high - low) * uniform(); }
    float normal() { return boost::random::normal_distribution<float>{}(*this); }
    bool chance(float probability) { return uniform() < probability; }

    /// Uniform on 0, ..., count - 1.
    index below(index count) {
        return static_cast<index>(static_cast<double>((*this)() >> 12U) * 0x1p-52 *
                                  static_cast<double>(count));
    }

    template <class T>
    void shuffle(list<T>& items) {
        for (index i = items.count() - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
    }

    /// A matrix of independent standard normal values.
    Eigen::MatrixXf normal(index rows, index columns) {
        return tabulate<Eigen::MatrixXf>(rows, columns, [&](index, index) { return normal(); });
    }

private:
    seed_type seed_;
    seed_type drawn_ = 0;
};

}  // namespace spikecube
