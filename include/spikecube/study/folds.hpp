#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/study/strata.hpp>

namespace spikecube::folds {

/// The positions of the samples that one model learns from, and of those that test it.
struct fold {
    list<index> train;
    list<index> test;

    bool operator==(const fold&) const = default;
};

/// A way of dividing a data set.
template <class Scheme>
concept scheme = requires(const Scheme settings, const dataset data) {
    { settings.split(data) } -> std::same_as<list<fold>>;
};

/// Every fold lists every sample, so their product is limited.
inline constexpr index max_folds_times_samples = 400'000'000;

namespace detail {

inline void require_few(index folds, index samples) {
    require(folds * samples <= max_folds_times_samples, folds, " folds of ", samples,
            " samples are too many: their product may be ", max_folds_times_samples);
}

/// One fold for each number that tests a sample. Negative numbers test none.
inline list<fold> tested_by(const list<index>& fold_of) {
    const auto tests = positions_by_key(fold_of);
    require_few(tests.count(), fold_of.count());
    list<fold> result;
    for (const list<index>& test : tests) {
        if (fold_of[test[0]] < 0) continue;
        fold& next = result.emplace_back(fold{{}, test});
        for (index i = 0; i < fold_of.count(); ++i)
            if (fold_of[i] != fold_of[test[0]]) next.train.push_back(i);
    }
    return result;
}

}  // namespace detail

/// Each sample is tested by a model of all the others, those of its own group included.
struct leave_one_out {
    SPIKECUBE_REFLECT(leave_one_out)

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        return detail::tested_by(indices(data.count()));
    }
};

/// k folds that each have about the same share of every class, or of every range of the target.
/// Groups are not kept together.
struct stratified {
    int k = 5;
    seed_type seed = 1;

    SPIKECUBE_REFLECT(stratified, k, seed)

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        require(k >= 2 && k <= data.count(), "stratified.k must be between 2 and the ",
                data.count(), " samples, but is ", k);
        return detail::tested_by(detail::deal(indices(data.count()), data.targets, k, seed));
    }
};

/// k folds that keep each group whole, and are as stratified as that allows.
struct grouped {
    int k = 5;  ///< 0 leaves out one group at a time
    seed_type seed = 1;

    SPIKECUBE_REFLECT(grouped, k, seed)

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        require(!data.groups.empty(), "grouped folds need a group for each sample");
        const index groups = positions_by_key(data.groups).count();
        const index count = k == 0 ? groups : k;
        require(count >= 2 && count <= groups, "grouped folds number between 2 and the ", groups,
                " groups, but ", count, " were asked for");
        return detail::tested_by(detail::deal(data.groups, data.targets, count, seed));
    }
};

/// Repeated random subsampling: each repeat tests a new stratified share. Groups are kept whole.
struct subsampling {
    int repeats = 10;
    double test_share = 0.25;
    seed_type seed = 1;

    SPIKECUBE_REFLECT(subsampling, repeats, test_share, seed)

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        require_at_least("subsampling.repeats", repeats, 1);
        require_within("subsampling.test_share", test_share, 0.001, 0.999);
        detail::require_few(repeats, data.count());
        const list<index> groups = data.groups.empty() ? indices(data.count()) : data.groups;
        list<fold> result;
        for (int r = 0; r < repeats; ++r) {
            const auto side = detail::deal(
                groups, data.targets, list<double>{test_share, 1 - test_share}, derive(seed, r));
            fold& next = result.emplace_back();
            for (index i = 0; i < data.count(); ++i)
                (side[i] == 0 ? next.test : next.train).push_back(i);
        }
        return result;
    }
};

/// For samples in time order: the last k of k + 1 equal blocks are tested, each by a model of the
/// samples before it.
struct time_ordered {
    int k = 5;
    int gap = 0;  ///< samples left out between training and test

    SPIKECUBE_REFLECT(time_ordered, k, gap)

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        require_at_least("time_ordered.k", k, 1);
        require_at_least("time_ordered.gap", gap, 0);
        const index usable = data.count() - gap;
        require(usable > k, k, " time-ordered folds with a gap of ", gap, " need ",
                index{k} + gap + 1, " samples, but there are ", data.count());
        detail::require_few(k, data.count());
        const list<index> all = indices(data.count());
        const auto edge = [&](index block) { return all.begin() + usable * block / (k + 1); };
        list<fold> result;
        for (index b = 1; b <= k; ++b)
            result.push_back({{all.begin(), edge(b)}, {edge(b) + gap, edge(b + 1) + gap}});
        return result;
    }
};

/// The folds that came with the data set.
struct given {
    SPIKECUBE_REFLECT(given)

    [[nodiscard]] static bool exist(const dataset& data) {
        return std::ranges::any_of(data.folds, [](index number) { return number >= 0; });
    }

    [[nodiscard]] list<fold> split(const dataset& data) const {
        data.validate_description();
        require(exist(data), "the data set gives no sample a fold");
        return detail::tested_by(data.folds);
    }
};

}  // namespace spikecube::folds
