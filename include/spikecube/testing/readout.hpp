#pragma once

#include <spikecube/core/random.hpp>
#include <spikecube/model/stages.hpp>
#include <spikecube/testing/promises.hpp>

namespace spikecube::testing {

/// What a readout is to predict.
enum class task { classification, regression };

namespace detail {

/// Rasters of three kinds and different lengths. In each kind, another third of the neurons fires
/// often. The third of four classes has no samples, as may happen in a fold.
struct readout_problem {
    list<raster> rasters;
    targets goals;

    readout_problem(task wanted, seed_type seed) {
        constexpr unit neurons = 24;
        generator random(seed);
        if (wanted == task::classification) goals.classes = {"a", "b", "absent", "c"};
        for (index i = 0; i < 30; ++i) {
            goals.add(i % 3 == 2 ? 3.0 : static_cast<double>(i % 3));
            raster& spikes = rasters.emplace_back(neurons, 2);
            for (index left = 36 + random.below(8); left > 0; --left) {
                list<unit> fired;
                for (unit n = 0; n < neurons; ++n)
                    if (random.chance(n % 3 == i % 3 ? 0.8F : 0.02F)) fired.push_back(n);
                spikes.push(fired, list<unit>{neurons + static_cast<unit>(left % 2)});
            }
        }
    }

    /// The states that `describe(raster)` gives.
    [[nodiscard]] list<Eigen::VectorXf> states(const auto& describe) const {
        list<Eigen::VectorXf> all;
        for (const raster& spikes : rasters) all.push_back(describe(spikes));
        return all;
    }

    [[nodiscard]] readout::examples examples(const auto& describe) const {
        list<Eigen::VectorXf> all = states(describe);
        return {stage::as_columns(all), goals};
    }

    /// The values that scores, as (output, sample), stand for.
    [[nodiscard]] behaviour predicted(const behaviour& scores) const {
        Eigen::MatrixXd values(scores.values.cols(), 1);
        for (index i = 0; i < values.rows(); ++i)
            values(i) =
                prediction::value_of(scores.values.col(i).cast<float>(), goals.is_regression());
        return {values, "sample", "prediction"};
    }

    void require_learnt(const behaviour& scores) const {
        const Eigen::MatrixXd values = predicted(scores).values;
        index right = 0;
        for (index i = 0; i < goals.count(); ++i)
            right += std::abs(values(i) - goals.values[i]) < 0.5 ? 1 : 0;
        require(10 * right >= 8 * goals.count(), right, " of ", goals.count(), " are right");
    }
};

template <readout::policy Readout>
void require_fixed_states(const Readout& settings, list<raster> rasters) {
    rasters.emplace_back(rasters[0].neurons(), rasters[0].inputs()).push({});
    list<Eigen::VectorXf> states;
    for (const raster& spikes : rasters) states.push_back(stage::describe(settings, spikes));
    require(states[0].size() > 0, "the state is empty");
    behaviour{stage::as_columns(states).cast<double>(), "element", "sample"}.require_finite();
}

}  // namespace detail

/// Tries a readout on all that models, streams and searches rely on.
template <readout::policy Readout>
verdict check_readout(const Readout& settings, task wanted = task::classification) {
    verdict found = detail::check_settings(settings);
    const detail::readout_problem training(wanted, 1);
    const detail::readout_problem test(wanted, 2);
    const auto describe = [&](const raster& spikes) { return stage::describe(settings, spikes); };
    const auto scores_of = [&](const auto& scorer, index first = 0) {
        Eigen::MatrixXd all(test.goals.outputs(), test.goals.count() - first);
        for (index i = 0; i < all.cols(); ++i) {
            const Eigen::VectorXf state = describe(test.rasters[first + i]);
            all.col(i) =
                readout::predict(scorer, state, test.goals.classes).scores.template cast<double>();
        }
        return detail::behaviour{all, "score", "sample"};
    };
    const auto fit = [&] { return settings.fit(training.examples(describe)); };

    readout::examples examples;
    std::optional<decltype(fit())> fitted;
    if (!found ||
        !found.check("its states are finite and of one length, even for one silent step",
                     [&] { detail::require_fixed_states(settings, training.rasters); }) ||
        !found.check("it gives a finite score per output, though a class has no samples", [&] {
            examples = training.examples(describe);
            scores_of(fitted.emplace(settings.fit(examples))).require_finite();
        }))
        return found;

    const detail::behaviour scores = scores_of(*fitted);
    found.check("it learns an easy task", [&] { test.require_learnt(scores); });
    found.check("describe() overwrites the state that it is given, as a stream needs", [&] {
        Eigen::VectorXf used = describe(test.rasters[0]);
        settings.describe(test.rasters[1], used);
        detail::behaviour{describe(test.rasters[1]).template cast<double>(), "element", "state"}
            .require_same({used.cast<double>(), "", ""}, "in a used vector");
    });
    found.check("what it learns depends on the examples alone", [&] {
        scores.require_same(scores_of(settings.fit(examples)), "after a second fit");
    });
    if constexpr (readout::sweepable<Readout>)
        found.check("sweep() predicts as fit() does", [&] {
            const auto summarise = [](const raster& spikes) {
                Eigen::VectorXf summary;
                Readout::summarise(spikes, summary);
                return summary;
            };
            test.predicted(scores).require_same(
                {Readout::sweep({settings}, training.examples(summarise), test.states(summarise)),
                 "", ""},
                "in a sweep", 1e-3);
        });
    detail::check_storage(found, *fitted, scores_of);
    detail::check_pure(found, [&](index i) { return scores_of(*fitted, i); });
    found.check("it does not refer to the examples once it is fitted", [&] {
        const detail::behaviour before = scores_of(*fitted);
        examples.states.setOnes();
        std::ranges::fill(examples.targets.values, 0);
        before.require_same(scores_of(*fitted), "after they have changed");
    });
    return found;
}

}  // namespace spikecube::testing
