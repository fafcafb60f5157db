#pragma once

#include <algorithm>
#include <functional>
#include <spikecube/core/stopwatch.hpp>
#include <spikecube/model/recipe.hpp>

namespace spikecube {

/// A fold as one recipe's readout sees it.
struct described_fold {
    readout::examples training;
    list<Eigen::VectorXf> test;
    spikecube::health health;  ///< on the training samples
    double seconds = 0;        ///< that the stages so far took, whoever shared them
};

/// Runs many recipes on one fold, and each stage that they share only once.
class shared_stages {
public:
    /// Called with the position of each recipe, from any thread.
    using visitor = std::function<void(index, described_fold&&)>;

    shared_stages(const list<recipe>& recipes, subset train, subset test, const executor& threads)
        : recipes_(recipes),
          train_(std::move(train)),
          test_(std::move(test)),
          threads_(threads.nested()) {}

    void run(const visitor& visit) const {
        for_each_branch(
            indices(recipes_.count()), [](const recipe& r) { return r.encode.key; },
            [&](const list<index>& sharing) {
                const stopwatch watch;
                const encoded_fold spikes =
                    recipes_[sharing[0]].encode.run(train_, test_, threads_);
                build(sharing, spikes, watch.seconds(), visit);
            });
    }

private:
    /// Calls `next` with each set of the recipes that agree in a key.
    void for_each_branch(const list<index>& members, std::string (*key_of)(const recipe&),
                         const std::function<void(const list<index>&)>& next) const {
        list<std::string> keys;
        list<list<index>> branches;
        for (const index r : members) {
            std::string key = key_of(recipes_[r]);
            const index known = std::ranges::find(keys, key) - keys.begin();
            if (known == keys.count()) {
                keys.push_back(std::move(key));
                branches.emplace_back();
            }
            branches[known].push_back(r);
        }
        threads_.for_each(branches.count(), [&](index b) { next(branches[b]); });
    }

    void build(const list<index>& members, const encoded_fold& spikes, double before,
               const visitor& visit) const {
        for_each_branch(
            members, [](const recipe& r) { return r.build.key + std::to_string(r.seed); },
            [&](const list<index>& sharing) {
                const stopwatch watch;
                const recipe& first = recipes_[sharing[0]];
                const network anatomy = first.build.run(train_, spikes, first.seed);
                const double seconds = before + watch.seconds();
                for_each_branch(
                    sharing, [](const recipe& r) { return r.simulate.key; },
                    [&](const list<index>& readers) {
                        simulate(readers, spikes, anatomy, seconds, visit);
                    });
            });
    }

    /// One run of the cube serves every readout, and no raster is kept.
    void simulate(const list<index>& readers, const encoded_fold& spikes, const network& anatomy,
                  double before, const visitor& visit) const {
        const index trained = train_.count();
        list<list<Eigen::VectorXf>> states(readers.size(),
                                           list<Eigen::VectorXf>(trained + test_.count()));
        health_meter meter;
        const stopwatch watch;
        const recipe& first = recipes_[readers[0]];
        first.simulate.run(anatomy, spikes, first.seed, threads_,
                           [&](index i, const raster& fired) {
                               if (i < trained) meter.add(fired);
                               for (index k = 0; k < readers.count(); ++k)
                                   states[k][i] = recipes_[readers[k]].read.describe(fired);
                           });
        const double seconds = before + watch.seconds();

        threads_.for_each(readers.count(), [&](index k) {
            list<Eigen::VectorXf> test(std::move_iterator(states[k].begin() + trained),
                                       std::move_iterator(states[k].end()));
            states[k].resize(trained);
            visit(readers[k], {{stage::as_columns(states[k]), train_.targets(), train_.groups(),
                                anatomy.traits.population, train_.weights()},
                               std::move(test),
                               meter.result(),
                               seconds});
        });
    }

    const list<recipe>& recipes_;
    subset train_;
    subset test_;
    executor threads_;
};

}  // namespace spikecube
