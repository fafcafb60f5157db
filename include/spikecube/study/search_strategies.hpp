#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/study/search_axes.hpp>

namespace spikecube::search {

/// A position on each axis.
using setting = list<index>;

/// The fitness of each of some settings: more is better. Settings that are given together share
/// work, and none is ever evaluated twice.
using judge = std::function<list<double>(const list<setting>&)>;

/// A way of exploring axes of the given lengths. It calls the judge `rounds()` times.
template <class Strategy>
concept strategy =
    requires(const Strategy settings, const list<index> lengths, const judge fitness_of) {
        { settings.rounds() } -> std::convertible_to<int>;
        settings.explore(lengths, fitness_of);
    };

inline constexpr index max_settings = 1'000'000;

/// Every combination.
struct grid {
    SPIKECUBE_REFLECT(grid)

    [[nodiscard]] static int rounds() { return 1; }

    static void explore(const list<index>& lengths, const judge& fitness_of) {
        list<setting> all(1);
        for (const index length : lengths) {
            require(all.count() * length <= max_settings, "the grid has more than ", max_settings,
                    " settings: search it at random, or by evolution");
            list<setting> longer;
            for (const setting& start : all)
                for (index k = 0; k < length; ++k) longer.emplace_back(start).push_back(k);
            all = std::move(longer);
        }
        fitness_of(all);
    }
};

namespace detail {

inline list<setting> draw(const list<index>& lengths, int count, generator& random) {
    list<setting> drawn(count);
    for (setting& each : drawn)
        for (const index length : lengths) each.push_back(random.below(length));
    return drawn;
}

inline index fittest(const list<double>& fitness) {
    return best_by(fitness.count(), [&](index i) { return fitness[i]; });
}

}  // namespace detail

/// Settings drawn at random.
struct random {
    int count = 60;
    seed_type seed = 1;

    SPIKECUBE_REFLECT(random, count, seed)

    [[nodiscard]] static int rounds() { return 1; }

    void explore(const list<index>& lengths, const judge& fitness_of) const {
        generator dice(seed);
        fitness_of(detail::draw(lengths, count, dice));
    }

    void validate() const { require_within("random.count", count, 1, max_settings); }
};

/// A genetic algorithm: tournaments of two, uniform crossover, and mutation to nearby values. The
/// best setting always survives.
struct genetic {
    int population = 20;
    int generations = 10;
    float mutation = 0.3F;  ///< chance for each parameter
    seed_type seed = 1;

    SPIKECUBE_REFLECT(genetic, population, generations, mutation, seed)

    [[nodiscard]] int rounds() const { return generations; }

    void explore(const list<index>& lengths, const judge& fitness_of) const {
        generator dice(seed);
        list<setting> members = detail::draw(lengths, population, dice);
        for (int generation = 0; generation < generations; ++generation) {
            const list<double> fitness = fitness_of(members);
            const auto parent = [&]() -> const setting& {
                const index a = dice.below(population);
                const index b = dice.below(population);
                return members[fitness[b] > fitness[a] ? b : a];
            };
            list<setting> children{members[detail::fittest(fitness)]};
            while (children.count() < population) {
                setting child = parent();
                const setting& other = parent();
                for (index a = 0; a < lengths.count(); ++a) {
                    if (dice.chance(0.5F)) child[a] = other[a];
                    if (!dice.chance(mutation)) continue;
                    const index jump = std::lround(
                        dice.normal() * std::max(static_cast<float>(lengths[a]) / 6, 1.0F));
                    child[a] = std::clamp<index>(child[a] + jump, 0, lengths[a] - 1);
                }
                children.push_back(std::move(child));
            }
            members = std::move(children);
        }
    }

    void validate() const {
        require_within("genetic.population", population, 2, max_settings);
        require_at_least("genetic.generations", generations, 1);
        require_within("genetic.mutation", mutation, 0, 1);
    }
};

/// The quantum-inspired evolutionary algorithm (Han and Kim 2002). An individual is a string of
/// qubits, which collapses to a Gray-coded setting. Where that is worse than the best so far, its
/// qubits rotate towards the best's bits, but never all the way.
struct quantum {
    int population = 20;
    int generations = 10;
    float rotation = 0.06F;  ///< per generation, in units of pi
    seed_type seed = 1;

    SPIKECUBE_REFLECT(quantum, population, generations, rotation, seed)

    [[nodiscard]] int rounds() const { return generations; }

    void explore(const list<index>& lengths, const judge& fitness_of) const {
        constexpr float pi = std::numbers::pi_v<float>;
        generator dice(seed);
        index qubits = 0;
        for (const index length : lengths) qubits += bits_for(length);
        list<list<float>> angles(population, list<float>(qubits, pi / 4));
        list<list<float>> bits = angles;
        list<float> attractor;
        double record = -HUGE_VAL;
        for (int generation = 0; generation < generations; ++generation) {
            list<setting> members;
            for (index m = 0; m < population; ++m) {
                for (index q = 0; q < qubits; ++q)
                    bits[m][q] = dice.chance(squared(std::sin(angles[m][q]))) ? 1 : 0;
                members.push_back(decode(bits[m], lengths));
            }
            const list<double> fitness = fitness_of(members);
            if (const index best = detail::fittest(fitness);
                generation == 0 || fitness[best] > record) {
                record = fitness[best];
                attractor = bits[best];
            }
            for (index m = 0; m < population; ++m)
                for (index q = 0; q < qubits && fitness[m] < record; ++q)
                    angles[m][q] =
                        std::clamp(angles[m][q] + rotation * pi * (attractor[q] - bits[m][q]), 0.2F,
                                   pi / 2 - 0.2F);
        }
    }

    void validate() const {
        require_within("quantum.population", population, 1, max_settings);
        require_at_least("quantum.generations", generations, 1);
        require_within("quantum.rotation", rotation, 0, 0.5);
    }

private:
    static index bits_for(index length) {
        return 64 - std::countl_zero(static_cast<std::uint64_t>(length - 1));
    }

    static setting decode(const list<float>& bits, const list<index>& lengths) {
        setting decoded;
        for (index q = 0; const index length : lengths) {
            index code = 0;
            for (index k = 0; k < bits_for(length); ++k)
                code = 2 * code + (code % 2 + static_cast<index>(bits[q++])) % 2;
            decoded.push_back(code * length >> bits_for(length));
        }
        return decoded;
    }
};

}  // namespace spikecube::search
