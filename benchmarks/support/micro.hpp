#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <spikecube/core/execution.hpp>
#include <spikecube/synthetic/eeg.hpp>

namespace sc = spikecube;

namespace bench {

/// What is timed, and how many items each call handles. 0 leaves the count to the table.
struct job {
    std::function<void()> run;
    sc::index items = 0;

    template <std::invocable Work>
    job(Work work, sc::index count = 0)  // NOLINT(*-explicit-*): a lambda is a job
        : run([work]() mutable {
              if constexpr (std::is_void_v<decltype(work())>) {
                  work();
              } else {
                  auto result = work();
                  benchmark::DoNotOptimize(result);
              }
          }),
          items(count) {}
};

/// Calls `make` when its result is first needed, so that a filtered run prepares nothing else.
template <class T>
std::function<const T&()> lazy(std::function<T()> make) {
    return [make, made = std::make_shared<std::unique_ptr<T>>()]() -> const T& {
        if (!*made) made->reset(new T(make()));  // NOLINT(*-make-unique): without a move
        return **made;
    };
}

/// Registers one benchmark, which reports its items per second under the name `unit`.
inline void add(const std::string& name, const char* unit, const std::function<job()>& prepare) {
    const auto measure = [unit, get = lazy(prepare)](benchmark::State& state) {
        try {
            const job& work = get();
            for ([[maybe_unused]] auto _ : state) work.run();
            state.counters[unit] = {static_cast<double>(work.items),
                                    benchmark::Counter::kIsIterationInvariantRate};
        } catch (const sc::error& problem) {
            state.SkipWithError(problem.what());
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)->Unit(benchmark::kMicrosecond);
}

/// Operations on one kind of input, at a small and a large size. Each is `family/name/size`.
template <class Input>
class table {
public:
    table(std::string family, const sc::list<sc::index>& sizes,
          const std::function<Input(sc::index)>& make)
        : family_(std::move(family)) {
        for (const sc::index size : sizes)
            inputs_.emplace_back(size, lazy<Input>([=] { return make(size); }));
    }

    /// What the following operations count: the size, unless `count` is given.
    table& per(const char* unit, std::function<sc::index(const Input&)> count = {}) {
        unit_ = unit;
        count_ = std::move(count);
        return *this;
    }

    /// Times `work(input)`.
    template <class Work>
    table& time(std::string_view name, Work work) {
        return prepare(name, [=](const Input& x) -> job { return [&x, work] { return work(x); }; });
    }

    /// Times the job that `make(input)` returns.
    table& prepare(std::string_view name, const std::function<job(const Input&)>& make) {
        for (const auto& input : inputs_)
            add(sc::text(family_, '/', name, '/', input.first), unit_, [=, count = count_] {
                job made = make(input.second());
                if (made.items == 0) made.items = count ? count(input.second()) : input.first;
                return made;
            });
        return *this;
    }

private:
    std::string family_;
    sc::list<std::pair<sc::index, std::function<const Input&()>>> inputs_;
    const char* unit_ = "samples";
    std::function<sc::index(const Input&)> count_;
};

/// Runs a file's tables before `main`.
struct registration {
    explicit registration(void (*add_tables)()) noexcept { add_tables(); }
};

inline sc::execution one_thread() { return {.threads = 1}; }

/// Where input files are written. They stay, so that peers.py reads the same ones.
inline std::filesystem::path file(const auto&... name) {
    std::filesystem::create_directories(SPIKECUBE_BENCH_FILES);
    return std::filesystem::path(SPIKECUBE_BENCH_FILES) / sc::text(name...);
}

/// Three classes in 26 channels.
inline sc::dataset eeg(sc::index samples, sc::index steps = 75) {
    return generate(
        sc::synthetic::eeg{.class_sizes = sc::list<sc::index>(3, samples / 3), .steps = steps});
}

inline sc::index values_in(const sc::dataset& data) {
    return data.count() * data.samples[0].size();
}

/// `count` names that differ.
inline sc::list<std::string> names(sc::index count) {
    sc::list<std::string> all;
    for (sc::index i = 0; i < count; ++i) all.push_back(sc::text('c', i));
    return all;
}

}  // namespace bench

/// A row of a table: the expression is timed, with the table's input as `x`.
#define TIME(name, ...) time(name, []([[maybe_unused]] const auto& x) { return __VA_ARGS__; })
