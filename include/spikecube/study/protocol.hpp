#pragma once

#include <spikecube/study/candidates.hpp>
#include <spikecube/study/evaluation.hpp>
#include <spikecube/study/leaving_out.hpp>
#include <spikecube/study/records.hpp>

namespace spikecube {

namespace detail {

/// Each readout's predicted value for the sample that is left out.
inline void append_left_out(record& values, list<Eigen::VectorXf> states, targets goals, index out,
                            const recipe::reading& read, const list<index>& populations) {
    const list<Eigen::VectorXf> test{states[out]};
    states.erase(states.begin() + out);
    goals.values.erase(goals.values.begin() + out);
    for (const prediction& p :
         read.predict({stage::as_columns(states), std::move(goals), {}, populations}, test))
        values.push_back(p.value);
}

}  // namespace detail

/// The protocol of Doborjeh (2018, appendix C.8), on samples that are already encoded: the
/// leave-one-out score of every (rule, readout), with each cube trained without its test sample.
/// The best of these scores is no estimate of accuracy: `tune` gives one.
template <neuron::policy Neuron, plasticity::learns Rule, readout::sweepable Readout>
[[nodiscard]] Eigen::MatrixXd leave_one_out_grid(const network& anatomy,
                                                 const list<spike_trains>& samples,
                                                 const targets& goals, const Neuron& neuron,
                                                 const list<Rule>& rules,
                                                 const list<Readout>& readouts,
                                                 const executor& threads = {}, seed_type seed = 1) {
    require(samples.size() > 1 && samples.count() == goals.count(),
            "the protocol needs two or more samples and a target for each, but has ",
            samples.size(), " and ", goals.count());
    require(!readouts.empty(), "there are no readouts to try");
    require(!rules.empty(), "there are no plasticity rules to try");
    for (index i = 0; i < samples.count(); ++i)
        require(samples[i].cols() > 0, "sample ", i + 1, " has 0 steps");
    goals.require_learnable();
    validate(neuron);
    std::ranges::for_each(rules, validate<Rule>);
    std::ranges::for_each(readouts, validate<Readout>);
    const cube::circuit untrained(anatomy);
    const recipe::reading read = detail::sweep_of(readouts);
    constexpr index group = detail::folds_at_once;
    const index groups = (samples.count() + group - 1) / group;
    // The earlier groups have more to train, and go first so that the threads end together.
    const list<record> by_job = distribute(threads, groups * rules.count(), [&](index job) {
        record values;
        const executor inner = threads.nested();
        detail::leave_each_out(
            untrained, neuron, rules[job % rules.count()], samples, job / rules.count() * group,
            seed, inner, [&](index out, const cube::circuit& trained) {
                list<Eigen::VectorXf> states(samples.size());
                stage::recall(
                    trained, neuron, samples, seed, inner,
                    [&](index i, const raster& spikes) { states[i] = read.describe(spikes); });
                detail::append_left_out(values, std::move(states), goals, out, read,
                                        anatomy.traits.population);
            });
        return values;
    });

    Eigen::MatrixXd scores(rules.count(), readouts.count());
    for (index r = 0; r < rules.count(); ++r)
        for (index s = 0; s < readouts.count(); ++s) {
            evaluation run{goals.classes, {}};
            for (index i = 0; i < samples.count(); ++i)
                run.outcomes.push_back(
                    {i,
                     i,
                     goals.values[i],
                     {by_job[i / group * rules.count() + r][i % group * readouts.count() + s],
                      {},
                      {}}});
            scores(r, s) = run.score();
        }
    return scores;
}

}  // namespace spikecube
