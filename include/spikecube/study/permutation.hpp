#pragma once

#include <algorithm>
#include <optional>
#include <spikecube/math/shuffling.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/study/shared_stages.hpp>

namespace spikecube {

/// How often, and from which seed, labels are shuffled.
struct permutations {
    int count = 199;
    seed_type seed = 1;
};

/// Whether a score could have come from labels that have nothing to do with the signals.
struct permutation_result {
    double score = 0;       ///< balanced accuracy, or RMSE
    list<double> shuffled;  ///< the same for each permutation
    double p = 1;  ///< the share of all these scores, the real one included, that are as good
};

namespace detail {

using predictions_by_targets = list<list<prediction>>;

/// A shuffle may leave a fold one class to train on. No model learns from that, and it is the
/// answer.
inline std::optional<list<prediction>> forced_answers(const targets& set, const subset& train,
                                                      const subset& test) {
    const targets own{pick(set.values, train.members()), set.classes};
    if (own.is_regression() || !own.all_alike()) return std::nullopt;
    Eigen::VectorXf scores = Eigen::VectorXf::Zero(own.outputs());
    scores[own.class_of(0)] = 1;
    return list<prediction>(test.count(), prediction::from(std::move(scores), own.classes));
}

/// A cube learns without labels, so it runs once, and only the readout is fitted to each set.
template <staged Model>
predictions_by_targets predict_each(const Model& settings, const subset& train, const subset& test,
                                    const list<targets>& sets, const executor& threads) {
    const list<recipe> steps{recipe_of(settings)};
    predictions_by_targets answers(sets.size());
    shared_stages(steps, train, test, threads)
        .run([&](index /*recipe*/, const described_fold& fold) {
            threads.for_each(sets.count(), [&](index k) {
                if (auto forced = forced_answers(sets[k], train, test)) {
                    answers[k] = std::move(*forced);
                    return;
                }
                readout::examples relabelled = fold.training;
                relabelled.targets.values = pick(sets[k].values, train.members());
                answers[k] = steps[0].read.predict(relabelled, fold.test);
            });
        });
    return answers;
}

template <learner Learner>
    requires(!staged<Learner>)
predictions_by_targets predict_each(const Learner& settings, const subset& train,
                                    const subset& test, const list<targets>& sets,
                                    const executor& threads) {
    dataset relabelled = train.whole();
    predictions_by_targets answers;
    for (const targets& set : sets) {
        relabelled.targets = set;
        auto forced = forced_answers(set, train, test);
        answers.push_back(
            forced ? std::move(*forced)
                   : settings.fit({relabelled, train.members()}, threads).predict(test, threads));
    }
    return answers;
}

}  // namespace detail

/// Repeats a cross-validation with the labels shuffled in a way that respects groups: see
/// `shuffler`.
template <learner Learner, folds::scheme Scheme = folds::automatic>
[[nodiscard]] permutation_result permutation_test(const Learner& settings, const dataset& data,
                                                  const Scheme& scheme = {},
                                                  const permutations& plan = {},
                                                  const executor& threads = {}) {
    require_within("permutations.count", plan.count, 1, 1e6);
    const division parts(data, scheme);
    const math::shuffler shuffle(data.targets, data.groups, parts.fold_of_each());
    list<targets> sets{data.targets};
    for (int k = 0; k < plan.count; ++k) sets.push_back(shuffle(derive(plan.seed, k)));

    const list<record> by_fold = distribute(threads, parts.count(), [&](index f) {
        record out;
        for (const list<prediction>& answers :
             detail::predict_each(settings, parts.train(f), parts.test(f), sets, threads.nested()))
            append(out, answers);
        return out;
    });

    list<record_reader> readers(by_fold.begin(), by_fold.end());
    list<double> scores;
    for (index k = 0; k < sets.count(); ++k) {
        list<list<prediction>> predictions;
        for (record_reader& in : readers)
            predictions.push_back(read_predictions(in, data.targets.classes));
        evaluation run = parts.outcomes(std::move(predictions));
        for (outcome& o : run.outcomes) o.truth = sets[k].values[o.sample];
        scores.push_back(run.score());
    }
    const double sign = data.targets.is_regression() ? -1 : 1;
    const auto as_good = std::ranges::count_if(
        scores, [&](double s) { return sign * (s - scores[0]) >= -1e-12 * std::abs(s); });
    return {scores[0],
            {scores.begin() + 1, scores.end()},
            static_cast<double>(as_good) / static_cast<double>(scores.size())};
}

}  // namespace spikecube
