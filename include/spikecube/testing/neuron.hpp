#pragma once

#include <spikecube/core/random.hpp>
#include <spikecube/cube/response.hpp>
#include <spikecube/testing/lanes.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

namespace detail {

/// What some neurons are given: each is (neuron, step).
struct drive {
    series current;
    series chance;

    /// Noisy currents, whose sizes run from 0.01 to 10 times `size`. A third of them are 0.
    drive(index steps, seed_type seed, float size = 1) : current(256, steps), chance(256, steps) {
        generator random(seed);
        for (index n = 0; n < current.rows(); ++n) {
            const float own = size * std::pow(10.0F, random.uniform(-2, 1));
            for (index t = 0; t < steps; ++t) {
                current(n, t) = random.chance(0.33F) ? 0 : own * random.uniform(-1, 2);
                chance(n, t) = random.uniform();
            }
        }
    }
};

/// Each neuron's potential after each step, or infinity where it fires and `spikes` is set.
template <class V, class Neuron>
behaviour run_neurons(const Neuron& neuron, const drive& given, bool spikes = true) {
    series out(given.current.rows(), given.current.cols());
    for (index n = 0; n < out.rows(); n += lanes<V>::count) {
        auto cell = neuron::start<V>(neuron);
        for (index t = 0; t < out.cols(); ++t) {
            const V current = lanes<V>::load(&given.current(n, t));
            const auto fires = [&] {
                if constexpr (neuron::fires_by_chance<Neuron>)
                    return neuron.step(cell, current, lanes<V>::load(&given.chance(n, t)));
                else
                    return neuron.step(cell, current);
            }();
            const V potential = cell.potential;
            lanes<V>::store(spikes ? simd::select(fires, V(HUGE_VALF), potential) : potential,
                            &out(n, t));
        }
    }
    return {out.cast<double>(), "neuron", "step"};
}

/// Rounding may move a spike, and all that follows it, so a few neurons may differ.
inline void require_mostly_same(const behaviour& alone, const behaviour& packed) {
    constexpr double tolerance = 0.01;
    const Eigen::ArrayXXd differs = alone.values.binaryExpr(packed.values, [](double a, double b) {
        return behaviour::agree(a, b, tolerance) ? 0.0 : 1.0;
    });
    if (differs.rowwise().maxCoeff().mean() > 0.05)
        alone.require_same(packed, "in a pack (inf is a spike)", tolerance);
}

inline void require_independent(const std::function<behaviour(const drive&)>& run) {
    drive given(32, 1);
    const behaviour before = run(given);
    list<index> order = indices(given.current.rows());
    generator(2).shuffle(order);
    const drive usual = given;
    for (index n = 0; n < order.count(); ++n) {
        given.current.row(n) = usual.current.row(order[n]);
        given.chance.row(n) = usual.chance.row(order[n]);
    }
    const behaviour shuffled = run(given);
    behaviour after = before;
    for (index n = 0; n < order.count(); ++n) after.values.row(order[n]) = shuffled.values.row(n);
    before.require_same(after, "among other neighbours");
}

}  // namespace detail

/// Tries a neuron model on all that the engine relies on.
template <neuron::policy Neuron>
verdict check_neuron(const Neuron& neuron) {
    verdict found = detail::check_settings(neuron);
    if (!found) return found;
    const auto packed = [&](const detail::drive& given) {
        return detail::run_neurons<simd::pack>(neuron, given);
    };
    found.check("a pack of neurons behaves as each would alone", [&] {
        const detail::drive given(32, 1);
        detail::require_mostly_same(detail::run_neurons<float>(neuron, given), packed(given));
    });
    found.check("the neurons of a pack do not affect each other",
                [&] { detail::require_independent(packed); });
    found.check("its potential stays finite", [&] {
        for (const float size : {1.0F, 100.0F, -100.0F})
            detail::run_neurons<simd::pack>(neuron, {500, 1, size}, false).require_finite();
    });
    found.check("its transmission is a probability",
                [&] { require_within("transmission()", neuron::transmission_of(neuron), 0, 1); });
    found.check("some constant current makes it fire",
                [&] { static_cast<void>(cube::measure_response(neuron)); });
    detail::check_pure(found, [&](index i) { return packed({32, derive(1, i)}); });
    return found;
}

}  // namespace spikecube::testing
