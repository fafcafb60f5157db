#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <spikecube/core/journal.hpp>
#include <spikecube/study/candidates.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/study/search_strategies.hpp>

namespace spikecube::search {

struct trial {
    list<parameter> setting;
    double score = 0;  ///< balanced accuracy, or RMSE
};

/// The settings that a search tried, in order.
struct trials {
    list<trial> all;
    index best_at = 0;  ///< the first of the best

    /// Its score was chosen for being the best, so it is no estimate of accuracy.
    [[nodiscard]] const trial& best() const { return all[best_at]; }
};

/// A search with the type of its model erased.
struct problem {
    list<axis> axes;
    int rounds = 1;
    std::string identity;  ///< of the model, for the journal
    std::function<void(const list<index>&, const judge&)> explore;
    std::function<void(const list<list<parameter>>&, const subset& train, const subset& test,
                       stage_cache*, const executor&, const values_sink&)>
        attempt;
};

/// Runs one search on given folds.
class searcher {
public:
    /// Rasters that a later round may read again are kept up to this many bytes.
    static constexpr index cache_bytes = index{1} << 30;

    /// `notes` may be null. Progress is reported as the share of this search that is done.
    searcher(const problem& task, const division& parts, const executor& threads, journal* notes,
             std::function<void(double)> on_progress = {})
        : task_(task),
          parts_(parts),
          threads_(threads),
          notes_(notes),
          on_progress_(std::move(on_progress)) {
        const fingerprint study =
            notes != nullptr ? fingerprint_of(parts.data()).add(task.identity) : fingerprint{};
        for (index f = 0; f < parts.count(); ++f) {
            fold_keys_.push_back(
                fingerprint(study).add(parts.train(f).members()).add(parts.test(f).members()));
            caches_.emplace_back(room_);
        }
    }

    [[nodiscard]] trials run() {
        list<index> lengths;
        for (const axis& each : task_.axes) lengths.push_back(each.values.count());
        task_.explore(lengths, [&](const list<setting>& batch) { return fitness_of(batch); });
        require(!tried_.all.empty(), "the search tried no setting");
        tried_.best_at = order_by(tried_.all.count(), [&](index k) { return -fitness(k); }, 1)[0];
        return tried_;
    }

private:
    static fingerprint fingerprint_of(const dataset& data) {
        fingerprint digest;
        for (const series& x : data.samples) digest.add(x);
        for (const channel& c : data.channels)
            digest.add(c.name).add(c.position.value_or(point::Constant(HUGE_VALF)));
        for (const static_variable& v : data.variables) digest.add(v.values);
        return digest.add(data.targets.values)
            .add(data.targets.classes.empty() ? std::string("numbers") : "classes")
            .add(data.groups)
            .add(data.weights)
            .add(data.neurons);
    }

    [[nodiscard]] double fitness(index k) const {
        return parts_.data().targets.is_regression() ? -tried_.all[k].score : tried_.all[k].score;
    }

    list<double> fitness_of(const list<setting>& batch) {
        list<list<parameter>> fresh;
        for (const setting& each : batch) {
            if (!position_.emplace(each, tried_.all.count() + fresh.count()).second) continue;
            require(each.size() == task_.axes.size(), "a setting has ", each.size(),
                    " positions for ", task_.axes.size(), " axes");
            list<parameter>& values = fresh.emplace_back();
            for (index a = 0; a < each.count(); ++a)
                values.push_back({task_.axes[a].name,
                                  task_.axes[a].values.at(static_cast<std::size_t>(each[a]))});
        }
        if (!fresh.empty()) evaluate(fresh);
        ++round_;
        list<double> result;
        for (const setting& each : batch) result.push_back(fitness(position_.at(each)));
        return result;
    }

    /// A job is one fold; or, if there are more processes than folds, a run of its settings.
    void evaluate(const list<list<parameter>>& settings) {
        const index processes = threads_.peers() ? threads_.peers()->size() : 1;
        const index runs =
            std::min((processes + parts_.count() - 1) / parts_.count(), settings.count());
        done_ = 0;
        due_ =
            static_cast<double>(settings.count() * parts_.count()) / static_cast<double>(processes);
        const list<record> results =
            distribute(threads_.quiet(), parts_.count() * runs, [&](index job) {
                const auto edge = [&](index run) {
                    return settings.begin() + run * settings.count() / runs;
                };
                return predict({edge(job % runs), edge(job % runs + 1)}, job / runs);
            });

        list<list<list<prediction>>> predictions(settings.size());
        for (index next = 0; const record& result : results)
            for (record_reader in(result); !in.done();) {
                list<prediction>& fold = predictions[next++ % settings.count()].emplace_back();
                for (const double value : in.counted()) fold.push_back({value, {}, {}});
            }
        for (index s = 0; s < settings.count(); ++s)
            tried_.all.push_back({settings[s], parts_.outcomes(std::move(predictions[s])).score()});
    }

    /// Each setting's predicted values in one fold, from the journal where it has them.
    record predict(const list<list<parameter>>& settings, index fold) {
        const auto key = [&](index s) {
            fingerprint digest = fold_keys_[fold];
            for (const auto& [name, value] : settings[s]) digest.add(name).add(std::array{value});
            return digest.value;
        };
        list<record> values(settings.size());
        list<index> missing;
        for (index s = 0; s < settings.count(); ++s)
            if (auto known = notes_ != nullptr ? notes_->find(key(s)) : std::nullopt)
                values[s] = std::move(*known);
            else
                missing.push_back(s);
        advance(settings.count() - missing.count());

        if (!missing.empty())
            task_.attempt(pick(settings, missing), parts_.train(fold), parts_.test(fold),
                          task_.rounds > 1 ? &caches_[static_cast<std::size_t>(fold)] : nullptr,
                          threads_.nested(), [&](index k, record predicted) {
                              if (notes_ != nullptr) notes_->add(key(missing[k]), predicted);
                              values[missing[k]] = std::move(predicted);
                              advance(1);
                          });
        record all;
        for (const record& each : values) append_counted(all, each);
        return all;
    }

    void advance(index count) {
        const std::scoped_lock lock(guard_);
        done_ += static_cast<double>(count);
        if (on_progress_ && count > 0)
            on_progress_(std::min((round_ + std::min(done_ / due_, 1.0)) / task_.rounds, 1.0));
    }

    const problem& task_;
    const division& parts_;
    const executor& threads_;
    journal* notes_;
    std::function<void(double)> on_progress_;
    list<fingerprint> fold_keys_;
    std::atomic<index> room_ = cache_bytes;
    std::deque<stage_cache> caches_;
    std::map<setting, index> position_;  // in tried_
    trials tried_;
    std::mutex guard_;
    int round_ = 0;
    double done_ = 0;
    double due_ = 1;
};

}  // namespace spikecube::search
