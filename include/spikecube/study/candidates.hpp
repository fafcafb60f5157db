#pragma once

#include <map>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/learner.hpp>
#include <spikecube/study/shared_stages.hpp>
#include <spikecube/study/stage_cache.hpp>

namespace spikecube {

/// Takes a candidate's position and its predicted values for a fold's test samples, from any
/// thread.
using values_sink = std::function<void(index, record)>;

namespace detail {

inline record values_of(std::span<const prediction> predictions) {
    record values;
    for (const prediction& p : predictions) values.push_back(p.value);
    return values;
}

/// One reading for many settings of a readout. Its predictions are those of each setting in turn.
template <readout::sweepable Readout>
recipe::reading sweep_of(list<Readout> settings) {
    return {[](const raster& spikes) {
                Eigen::VectorXf summary;
                Readout::summarise(spikes, summary);
                return summary;
            },
            [settings = std::move(settings)](const readout::examples& training,
                                             const list<Eigen::VectorXf>& test) {
                const Eigen::MatrixXd values = Readout::sweep(settings, training, test);
                list<prediction> answers;
                for (const double value : span_of(values)) answers.push_back({value, {}, {}});
                return answers;
            }};
}

}  // namespace detail

/// Tests models of one type on one fold, and does the work that they share once.
template <staged Model>
void try_candidates(const list<Model>& models, const subset& train, const subset& test,
                    stage_cache* cache, const executor& threads, const values_sink& use) {
    using Readout = decltype(Model::readout);
    list<recipe> recipes;
    list<list<index>> served;  // by each recipe
    std::map<std::string, index> recipe_for_cube;
    for (index m = 0; m < models.count(); ++m) {
        recipe steps = recipe_of(models[m]);
        index r = recipes.count();
        if (readout::sweepable<Readout>)
            r = recipe_for_cube.try_emplace(steps.cube_key(), r).first->second;
        if (r == recipes.count()) {
            recipes.push_back(cache != nullptr ? cache->wrap(std::move(steps)) : std::move(steps));
            served.emplace_back();
        }
        served[r].push_back(m);
    }
    if constexpr (readout::sweepable<Readout>)
        for (index r = 0; r < recipes.count(); ++r) {
            list<Readout> settings;
            for (const index m : served[r]) settings.push_back(models[m].readout);
            recipes[r].read = detail::sweep_of(std::move(settings));
        }

    shared_stages(recipes, train, test, threads).run([&](index r, const described_fold& fold) {
        const list<prediction> answers = recipes[r].read.predict(fold.training, fold.test);
        for (auto first = answers.begin(); const index m : served[r]) {
            use(m, detail::values_of({first, first + test.count()}));
            first += test.count();
        }
    });
}

/// Other learners have no stages to share.
template <learner Learner>
    requires(!staged<Learner>)
void try_candidates(const list<Learner>& models, const subset& train, const subset& test,
                    stage_cache* /*cache*/, const executor& threads, const values_sink& use) {
    threads.for_each(models.count(), [&](index m) {
        use(m, detail::values_of(models[m].fit(train, threads).predict(test, threads)));
    });
}

}  // namespace spikecube
