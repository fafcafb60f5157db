#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <spikecube/model/recipe.hpp>

namespace spikecube {

/// Keeps one fold's spike trains and rasters from one round of a search to the next, while there is
/// room.
class stage_cache {
public:
    /// `room` counts the bytes that all folds' caches may still take.
    explicit stage_cache(std::atomic<index>& room) : room_(room) {}

    /// The same recipe, with its encoding and its cube's runs done at most once.
    [[nodiscard]] recipe wrap(recipe steps) {
        const std::string run_key = steps.cube_key();
        steps.encode.run = [this, inner = steps.encode](const subset& train, const subset& test,
                                                        const executor& threads) {
            if (const auto* known = find(encoded_, inner.key)) return *known;
            encoded_fold spikes = inner.run(train, test, threads);
            index bytes = 0;
            for (const auto* part : {&spikes.train, &spikes.test})
                for (const spike_trains& sample : *part) bytes += sample.size();
            if (take(bytes)) keep(encoded_, inner.key, spikes);
            return spikes;
        };
        steps.simulate.run = [this, run_key, inner = steps.simulate.run](
                                 const network& anatomy, const encoded_fold& spikes, seed_type seed,
                                 const executor& threads, const recipe::spike_sink& use) {
            if (const auto* known = find(rasters_, run_key)) {
                threads.for_each(known->count(), [&](index i) { use(i, (*known)[i]); });
                return;
            }
            list<raster> kept(spikes.train.size() + spikes.test.size());
            std::atomic<bool> fits = true;
            inner(anatomy, spikes, seed, threads, [&](index i, const raster& fired) {
                use(i, fired);
                if (fits && take(fired.bytes()))
                    kept[i] = fired;
                else
                    fits = false;
            });
            if (fits) keep(rasters_, run_key, std::move(kept));
        };
        return steps;
    }

private:
    /// What is put on one is never moved or changed, so it can be read without the lock.
    template <class T>
    using shelf = std::map<std::string, T>;

    bool take(index bytes) { return (room_ -= bytes) >= 0; }

    template <class T>
    const T* find(const shelf<T>& from, const std::string& key) {
        const std::scoped_lock lock(guard_);
        const auto found = from.find(key);
        return found == from.end() ? nullptr : &found->second;
    }

    template <class T>
    void keep(shelf<T>& in, const std::string& key, T value) {
        const std::scoped_lock lock(guard_);
        in.emplace(key, std::move(value));
    }

    std::atomic<index>& room_;
    std::mutex guard_;
    shelf<encoded_fold> encoded_;
    shelf<list<raster>> rasters_;
};

}  // namespace spikecube
