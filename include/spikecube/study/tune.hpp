#pragma once

#include <spikecube/model/model.hpp>
#include <spikecube/study/search.hpp>
#include <typeinfo>

namespace spikecube {

/// A model that chooses some of its own parameters, by validation within its training samples.
///
///     const sc::tuned search{.model = sc::presets::thesis,
///                            .axes = {sc::search::linear("readout.mod", 0.4, 0.95)}};
template <learner Learner = model<>, search::strategy Strategy = search::grid,
          folds::scheme Inner = folds::automatic>
struct tuned {
    Learner model{};
    list<search::axis> axes{};
    Strategy strategy{};
    Inner inner{};  ///< how the training samples are divided

    SPIKECUBE_REFLECT(tuned, model, strategy, inner)

    [[nodiscard]] Learner with(const list<parameter>& setting) const {
        Learner changed = model;
        for (const auto& [name, value] : setting) set_parameter(changed, name, value);
        return changed;
    }

    /// Every value of every axis is checked before any work starts.
    void validate() const {
        require(!axes.empty(), "there are no parameters to search");
        spikecube::validate(strategy);
        for (const auto& [name, values] : axes) {
            require(!values.empty(), "there are no values of ", name, " to try");
            require(std::ranges::count(axes, name, &search::axis::name) == 1, name,
                    " is searched twice");
            for (const double value : values) spikecube::validate(with({{name, value}}));
        }
    }

    /// The search refers to this object.
    [[nodiscard]] search::problem problem() const {
        validate();
        std::string identity = typeid(Learner).name() + to_string(model);
        if constexpr (staged<Learner>)
            identity += to_string(fingerprint{}.add(model.space.neurons).value);
        return {
            axes, strategy.rounds(), std::move(identity),
            [this](const list<index>& lengths, const search::judge& fitness_of) {
                strategy.explore(lengths, fitness_of);
            },
            [this](const list<list<parameter>>& settings, const subset& train, const subset& test,
                   stage_cache* cache, const executor& threads, const values_sink& use) {
                list<Learner> models;
                for (const list<parameter>& setting : settings) models.push_back(with(setting));
                try_candidates(models, train, test, cache, threads, use);
            }};
    }

    /// The search within some training samples. Given folds are not inherited.
    [[nodiscard]] search::trials search_in(const subset& training, const executor& threads,
                                           journal* notes = nullptr,
                                           std::function<void(double)> on_progress = {}) const {
        dataset own = training.copy();
        own.folds.clear();
        return search::searcher(problem(), division(own, inner, division::scope::fold), threads,
                                notes, std::move(on_progress))
            .run();
    }

    /// The model with the best setting, fitted to all the training samples.
    [[nodiscard]] auto fit(const subset& training, const executor& threads) const {
        return with(search_in(training, threads).best().setting).fit(training, threads.nested());
    }
};

/// What a nested search found.
struct tuning {
    /// Each fold tests the setting that its own training samples chose: the honest estimate.
    evaluation nested;
    list<list<parameter>> chosen;  ///< in each fold
    /// A search on the test folds themselves. Its best setting is the one to use from now on. Its
    /// best score is the figure that the papers report, and is too high.
    search::trials on_test_folds;
};

/// Nested validation of a search. With a journal, work that an earlier run finished is not done
/// again.
template <class... Parts, folds::scheme Scheme = folds::automatic>
[[nodiscard]] tuning tune(const tuned<Parts...>& plan, const dataset& data,
                          const Scheme& scheme = {}, const executor& threads = {},
                          journal* notes = nullptr) {
    const search::problem task = plan.problem();
    const division outer(data, scheme);
    const stopwatch watch;
    const auto progress_of = [&](index searches_done) {
        return [&, searches_done](double share) {
            constexpr index thousand = 1000;
            threads.report(searches_done * thousand + static_cast<index>(share * thousand),
                           (outer.count() + 1) * thousand, watch);
        };
    };

    tuning result;
    for (index f = 0; f < outer.count(); ++f)
        result.chosen.push_back(
            plan.search_in(outer.train(f), threads, notes, progress_of(f)).best().setting);
    result.on_test_folds =
        search::searcher(task, outer, threads, notes, progress_of(outer.count())).run();
    result.nested = outer.run(threads.quiet(), [&](index f, const executor& inner) {
        return outer.attempt(plan.with(result.chosen[f]), f, inner);
    });
    return result;
}

}  // namespace spikecube
