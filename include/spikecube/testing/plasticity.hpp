#pragma once

#include <spikecube/core/random.hpp>
#include <spikecube/plasticity/concept.hpp>
#include <spikecube/testing/lanes.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

namespace detail {

/// Synapses whose units fire at random, each at rates of its own from never to always. The result
/// is (synapse, step): the weight, or with `traces` set the sum of the four traces.
template <class V, class Rule>
behaviour run_synapses(const Rule& rule, index steps, seed_type seed, bool traces = false) {
    constexpr index count = 64;
    generator random(seed);
    series out(count, steps);
    series source_fires(count, steps);
    series target_fires(count, steps);
    Eigen::VectorXf first(count);
    for (index s = 0; s < count; ++s) {
        first[s] = random.uniform(-1, 1);
        const auto rate = [](index k) { return std::pow(static_cast<float>(k) / 7, 2.0F); };
        for (float& fires : source_fires.row(s)) fires = random.chance(rate(s % 8)) ? 1 : 0;
        for (float& fires : target_fires.row(s)) fires = random.chance(rate(s / 8)) ? 1 : 0;
    }
    const auto remember = [&](auto fires, plasticity::traces<V>& unit) {
        const plasticity::traces<V> now = rule.spike(unit);
        unit = {simd::select(fires, now.as_source, unit.as_source),
                simd::select(fires, now.as_target, unit.as_target)};
    };
    for (index s = 0; s < count; s += lanes<V>::count) {
        V weight = lanes<V>::load(&first[s]);
        plasticity::traces<V> source;
        plasticity::traces<V> target;
        for (index t = 0; t < steps; ++t) {
            const auto sends = lanes<V>::load(&source_fires(s, t)) > 0;
            const auto answers = lanes<V>::load(&target_fires(s, t)) > 0;
            source = rule.fade(source);
            target = rule.fade(target);
            weight = simd::select(answers, rule.potentiate(weight, source.as_source), weight);
            weight = simd::select(sends, rule.depress(weight, target.as_target), weight);
            remember(sends, source);
            remember(answers, target);
            const V all = source.as_source + source.as_target + target.as_source + target.as_target;
            lanes<V>::store(traces ? all : weight, &out(s, t));
        }
    }
    return {out.cast<double>(), traces ? "the traces of synapse" : "synapse", "step"};
}

template <plasticity::regulates Rule>
void require_finite_corrections(const Rule& rule) {
    for (const float rate : {0.0F, 0.1F, 1.0F})
        for (const auto& [now, first] : {std::pair{0.0F, 0.0F}, {0.0F, 1.0F}, {3.0F, 2.0F}}) {
            const auto [scale, shift] = rule.regulate({rate, now, first});
            require(std::isfinite(scale) && std::isfinite(shift), "a neuron with a rate of ", rate,
                    " and a strength of ", now, " gets a scale of ", scale, " and a shift of ",
                    shift);
        }
}

template <plasticity::learns Rule>
void check_learning(verdict& found, const Rule& rule) {
    found.check("a pack of synapses behaves as each would alone", [&] {
        for (const bool traces : {true, false})
            run_synapses<float>(rule, 50, 1, traces)
                .require_same(run_synapses<simd::pack>(rule, 50, 1, traces), "in a pack", 1e-4);
    });
    found.check("its traces and weights stay finite", [&] {
        for (const bool traces : {true, false})
            run_synapses<simd::pack>(rule, 5000, 1, traces).require_finite();
    });
    found.check("potentiate() never gives negative zero, which would remove the synapse", [&] {
        const float fresh = rule.spike(plasticity::traces<float>{}).as_source;
        for (const float weight : {-1.0F, -1e-3F, 0.0F, 1e-3F, 1.0F})
            for (const float trace : {0.0F, fresh}) {
                const float after = rule.potentiate(weight, trace);
                require(after != 0 || !std::signbit(after), "potentiate(", weight, ", ", trace,
                        ") is -0; add 0.0F to it");
            }
    });
    if constexpr (plasticity::regulates<Rule>)
        found.check("its corrections are finite", [&] { require_finite_corrections(rule); });
    check_pure(found, [&](index i) { return run_synapses<simd::pack>(rule, 50, derive(1, i)); });
}

}  // namespace detail

/// Tries a plasticity rule on all that the engine relies on.
template <plasticity::policy Rule>
verdict check_plasticity(const Rule& rule) {
    verdict found = detail::check_settings(rule);
    if constexpr (plasticity::learns<Rule>)
        if (found) detail::check_learning(found, rule);
    return found;
}

}  // namespace spikecube::testing
