#pragma once

#include <spikecube/study/ablation_table.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/study/shared_stages.hpp>

namespace spikecube {

/// A model to be compared with others.
struct variant {
    std::string name;
    std::string settings;
    recipe steps;
};

/// Scores variants on shared folds. The first that it is given is the reference.
class comparison {
public:
    /// The division must outlive it.
    explicit comparison(const division& parts) : parts_(parts) {}
    explicit comparison(const division&&) = delete;

    /// Adds a row for each variant, run with `seeds` successive seeds from its own.
    void add(const list<variant>& variants, int seeds, const executor& threads) {
        require_at_least("the number of seeds", seeds, 1);
        list<recipe> recipes;
        for (const variant& v : variants)
            for (int s = 0; s < seeds; ++s)
                recipes.emplace_back(v.steps).seed += static_cast<seed_type>(s);

        const list<record> by_fold = distribute(
            threads, parts_.count(), [&](index f) { return run_fold(recipes, f, threads); });

        list<list<list<prediction>>> predictions(recipes.size());
        list<double> seconds(variants.size());  // per seed
        list<double> spikes(variants.size());   // per sample
        for (index f = 0; f < parts_.count(); ++f) {
            record_reader in(by_fold[f]);
            for (index r = 0; r < recipes.count(); ++r) {
                predictions[r].push_back(read_predictions(in, parts_.data().targets.classes));
                seconds[r / seeds] += in.number() / seeds;
                spikes[r / seeds] += in.number() / static_cast<double>(seeds * parts_.count());
            }
        }

        for (index v = 0; v < variants.count(); ++v) {
            list<evaluation> runs;
            for (index r = v * seeds; r < (v + 1) * seeds; ++r)
                runs.push_back(parts_.outcomes(std::move(predictions[r])));
            add(variants[v].name, variants[v].settings, runs, seconds[v], spikes[v]);
        }
    }

    /// Adds a row for results on these folds.
    void add(std::string name, std::string settings, const list<evaluation>& runs, double seconds,
             double spikes = 0) {
        require(!runs.empty(), "there are no runs of '", name, "' to compare");
        const Eigen::ArrayXd scores = bootstrap(runs[0], parts_.data().groups).scores(runs);
        if (table_.rows.empty()) {
            reference_ = scores;
            table_ = {runs[0].metric(), runs[0].scheme, {}};
        }
        list<double> by_seed;
        for (const evaluation& run : runs) by_seed.push_back(run.score());
        table_.rows.push_back({std::move(name), std::move(settings), bootstrap::summarise(scores),
                               bootstrap::summarise(scores - reference_), by_seed, seconds,
                               spikes});
    }

    [[nodiscard]] const ablation_table& table() const { return table_; }

private:
    /// Each recipe's predictions, seconds and spikes per sample.
    [[nodiscard]] record run_fold(const list<recipe>& recipes, index f,
                                  const executor& threads) const {
        list<record> each(recipes.size());
        shared_stages(recipes, parts_.train(f), parts_.test(f), threads)
            .run([&](index r, const described_fold& fold) {
                const stopwatch watch;
                append(each[r], recipes[r].read.predict(fold.training, fold.test));
                each[r].insert(each[r].end(),
                               {fold.seconds + watch.seconds(), fold.health.spikes_per_sample});
            });
        record all;
        for (const record& part : each) all.insert(all.end(), part.begin(), part.end());
        return all;
    }

    const division& parts_;
    ablation_table table_;
    Eigen::ArrayXd reference_;
};

}  // namespace spikecube
