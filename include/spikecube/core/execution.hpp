#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <spikecube/core/error.hpp>
#include <spikecube/core/peers.hpp>
#include <spikecube/core/stopwatch.hpp>
#include <spikecube/core/types.hpp>
#include <stop_token>
#include <thread>

namespace spikecube {

/// Thrown when work ends early because its stop token asked.
class cancelled : public error {
public:
    cancelled() : error("cancelled") {}
};

/// How far the outermost loop of a long call has come.
struct progress {
    index done = 0;
    index total = 0;
    double seconds_left = 0;  ///< at the pace so far
};

/// How a long call is run. Nothing here changes its result.
struct execution {
    int threads = 0;                              ///< 0 uses every core
    std::function<void(progress)> on_progress{};  ///< called by one thread at a time
    std::stop_token stop{};
    /// Other processes that share the folds, settings and permutations of a study.
    std::shared_ptr<spikecube::peers> peers{};
};

/// Runs loops on threads. Nested loops share one budget, so that a thread which runs out of folds
/// helps with the samples of another.
class executor {
public:
    executor(execution how = {})  // NOLINT(*-explicit-*): calls take either
        : how_(std::move(how)) {
        require_within("threads", how_.threads, 0, 4096);
        const auto cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
        spare_ = std::make_shared<std::atomic<int>>((how_.threads > 0 ? how_.threads : cores) - 1);
    }

    /// The same without progress.
    [[nodiscard]] executor quiet() const {
        executor other = *this;
        other.how_.on_progress = nullptr;
        return other;
    }

    /// The executor for loops inside a job: the same threads and stop token, without progress or
    /// peers.
    [[nodiscard]] executor nested() const {
        executor inner = quiet();
        inner.how_.peers = nullptr;
        return inner;
    }

    [[nodiscard]] const std::shared_ptr<spikecube::peers>& peers() const { return how_.peers; }

    /// How many threads a loop could have now, this one included.
    [[nodiscard]] index available() const { return std::max(spare_->load(), 0) + 1; }

    /// Reports progress in work that began with the stopwatch.
    void report(index done, index total, const stopwatch& watch) const {
        if (how_.on_progress)
            how_.on_progress({done, total,
                              watch.seconds() * static_cast<double>(total - done) /
                                  static_cast<double>(std::max<index>(done, 1))});
    }

    void throw_if_cancelled() const {
        if (how_.stop.stop_requested()) throw cancelled{};
    }

    /// Calls `job(i)` for each i below `count`. If jobs throw, the earliest one's exception is
    /// rethrown once the running ones have ended.
    void for_each(index count, const std::function<void(index)>& job) const {
        loop work{*this, job, count};
        list<std::jthread> helpers;
        do {
            for (index waiting = count - work.next; waiting > 1 && take_spare(); --waiting)
                helpers.emplace_back([&] {
                    while (work.run_one()) {}
                    ++*spare_;
                });
        } while (work.run_one());
        if (!helpers.empty()) {
            ++*spare_;  // while this thread waits, another may run in its place
            helpers.clear();
            --*spare_;
        }
        if (work.failure) std::rethrow_exception(work.failure);
    }

    /// The results of `job(i)` for each i below `count`.
    template <class Job>
    [[nodiscard]] auto map(index count, const Job& job) const {
        list<std::invoke_result_t<Job, index>> results(count);
        for_each(count, [&](index i) { results[i] = job(i); });
        return results;
    }

private:
    struct loop {
        const executor& owner;
        const std::function<void(index)>& job;
        index count;
        std::atomic<index> next = 0;
        stopwatch watch{};
        std::mutex guard{};
        index done = 0;
        index failed_job = count;
        std::exception_ptr failure{};

        bool run_one() {
            const index i = next++;
            if (i >= count) return false;
            try {
                owner.throw_if_cancelled();
                job(i);
                if (owner.how_.on_progress) {
                    const std::scoped_lock lock(guard);
                    owner.report(++done, count, watch);
                }
            } catch (...) {
                next = count;
                const std::scoped_lock lock(guard);
                if (i < failed_job)
                    std::tie(failed_job, failure) = std::pair{i, std::current_exception()};
            }
            return true;
        }
    };

    [[nodiscard]] bool take_spare() const {
        for (int spare = *spare_; spare > 0;)
            if (spare_->compare_exchange_weak(spare, spare - 1)) return true;
        return false;
    }

    execution how_;
    std::shared_ptr<std::atomic<int>> spare_;
};

}  // namespace spikecube
