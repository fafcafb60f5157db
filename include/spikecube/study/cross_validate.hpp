#pragma once

#include <functional>
#include <spikecube/core/learner.hpp>
#include <spikecube/study/automatic_folds.hpp>
#include <spikecube/study/evaluation.hpp>
#include <spikecube/study/records.hpp>

namespace spikecube {

/// A data set divided into folds, checked so that no sample tests a model that learnt from it.
/// The data set must outlive it.
class division {
public:
    /// What is divided. Less is asked of a fold: its targets, for one, may be a single number.
    enum class scope { study, fold };

    template <folds::scheme Scheme>
    division(const dataset& data, const Scheme& scheme, scope of = scope::study) : data_(&data) {
        if (of == scope::study)
            data.validate_for_learning();
        else
            data.validate();
        static_cast<void>(subset(data).targets());
        folds_ = scheme.split(data);
        if constexpr (requires { scheme.describe(data); })
            name_ = scheme.describe(data);
        else
            name_ = to_string(scheme);
        require(!folds_.empty(), "there are no folds");
        for (index f = 0; f < count(); ++f)
            with_place([&] { validate_fold(f); }, "fold ", f + 1, " of ", name_);
    }

    template <class Scheme>
    division(const dataset&&, const Scheme&, scope = scope::study) = delete;

    [[nodiscard]] const dataset& data() const { return *data_; }
    [[nodiscard]] index count() const { return folds_.count(); }
    [[nodiscard]] subset train(index fold) const { return {*data_, folds_[fold].train}; }
    [[nodiscard]] subset test(index fold) const { return {*data_, folds_[fold].test}; }

    /// Per sample: the last fold that tests it, or `training_only`.
    [[nodiscard]] list<index> fold_of_each() const {
        list<index> fold_of(data_->count(), training_only);
        for (index f = 0; f < count(); ++f)
            for (const index i : folds_[f].test) fold_of[i] = f;
        return fold_of;
    }

    /// Pairs the predictions for each fold's test samples with the truth.
    [[nodiscard]] evaluation outcomes(list<list<prediction>> predictions) const {
        evaluation result{data_->targets.classes, {}, name_, count()};
        for (index f = 0; f < count(); ++f) {
            require(predictions[f].size() == folds_[f].test.size(), "fold ", f + 1, " has ",
                    folds_[f].test.size(), " test samples, but ", predictions[f].size(),
                    " predictions");
            for (index k = 0; const index i : folds_[f].test)
                result.outcomes.push_back(
                    {i, f, data_->targets.values[i], std::move(predictions[f][k++])});
        }
        return result;
    }

    /// Evaluates `predict(fold, executor)` in every fold. It may also give the health of its cube.
    [[nodiscard]] evaluation run(
        const executor& threads,
        const std::function<std::pair<list<prediction>, std::optional<health>>(
            index, const executor&)>& predict) const {
        const list<record> results = distribute(threads, count(), [&](index f) {
            const auto [answers, lively] = predict(f, threads.nested());
            record out;
            append(out, answers);
            if (lively)
                out.insert(out.end(),
                           {lively->active_share, lively->firing_rate, lively->spikes_per_sample});
            return out;
        });
        list<list<prediction>> predictions;
        std::optional<health> first_health;
        for (const record& each : results) {
            record_reader in(each);
            predictions.push_back(read_predictions(in, data_->targets.classes));
            if (!in.done() && !first_health)
                first_health = health{in.number(), in.number(), in.number()};
        }
        evaluation result = outcomes(std::move(predictions));
        result.repeat_last_value = persistence_of(*data_, result.outcomes);
        result.health = first_health;
        return result;
    }

    /// Fits a model to one fold, and tests it.
    template <learner Learner>
    [[nodiscard]] std::pair<list<prediction>, std::optional<health>> attempt(
        const Learner& settings, index fold, const executor& threads) const {
        const auto fitted = settings.fit(train(fold), threads);
        if constexpr (requires { fitted.health(); })
            return {fitted.predict(test(fold), threads), fitted.health()};
        else
            return {fitted.predict(test(fold), threads), std::nullopt};
    }

private:
    void validate_fold(index f) const {
        static_cast<void>(train(f).targets());
        require(test(f).count() > 0, "there are no test samples");
        list<char> trains(data_->count());
        for (const index i : folds_[f].train) trains[i] = 1;
        for (const index i : folds_[f].test)
            require(trains[i] == 0, "sample ", i + 1, " is used both to train and to test");
    }

    const dataset* data_;
    list<folds::fold> folds_;
    std::string name_;
};

/// Fits a new model in each fold, from its training samples alone, and tests it on the rest.
template <learner Learner>
[[nodiscard]] evaluation cross_validate(const Learner& settings, const division& parts,
                                        const executor& threads = {}) {
    return parts.run(
        threads, [&](index f, const executor& inner) { return parts.attempt(settings, f, inner); });
}

template <learner Learner, folds::scheme Scheme = folds::automatic>
[[nodiscard]] evaluation cross_validate(const Learner& settings, const dataset& data,
                                        const Scheme& scheme = {}, const executor& threads = {}) {
    return cross_validate(settings, division(data, scheme), threads);
}

}  // namespace spikecube
