#pragma once

#include <algorithm>
#include <spikecube/study/folds.hpp>
#include <string>

namespace spikecube::folds {

/// By how many steps `later` is shifted if it repeats the end of `earlier`, as a sliding window
/// does; else 0. They must share at least 4 steps, and what they share must not be constant.
[[nodiscard]] inline index window_shift(const series& earlier, const series& later) {
    constexpr index least = 4;
    if (earlier.rows() != later.rows()) return 0;
    for (index shift = 1; shift + least <= earlier.cols(); ++shift) {
        const index shared = earlier.cols() - shift;
        if (shared > later.cols()) continue;
        const float* const tail = earlier.col(shift).data();
        const float* const end = tail + shared * earlier.rows();
        if (std::equal(tail, end, later.data()))
            return std::equal(tail + earlier.rows(), end, tail) ? 0 : shift;
    }
    return 0;
}

/// Whether any sample overlaps its predecessor.
[[nodiscard]] inline bool overlap(const dataset& data) {
    return std::ranges::adjacent_find(data.samples, [](const series& a, const series& b) {
               return window_shift(a, b) > 0;
           }) != data.samples.end();
}

/// The safe choice for a data set. It takes the first of these that applies:
///
/// 1. the folds that it gives;
/// 2. grouped folds, if it has several groups; a single group counts as none;
/// 3. if samples overlap their predecessors: grouped folds over the overlapping runs, or, with
///    fewer than k runs, time-ordered folds with a gap;
/// 4. stratified folds.
struct automatic {
    int k = 5;
    seed_type seed = 1;

    SPIKECUBE_REFLECT(automatic, k, seed)

    [[nodiscard]] list<fold> split(const dataset& data) const { return choose(data).folds; }

    /// The scheme that was chosen.
    [[nodiscard]] std::string describe(const dataset& data) const { return choose(data).name; }

private:
    struct choice {
        std::string name;
        list<fold> folds;
    };

    [[nodiscard]] choice choose(const dataset& data) const {
        const auto by = [&](const auto& chosen) {
            return choice{to_string(chosen), chosen.split(data)};
        };
        const auto at_most = [&](index count) {
            return static_cast<int>(std::min<index>(k, count));
        };
        require_at_least("automatic.k", k, 2);
        require(data.count() >= 2, "validation needs at least 2 samples, but there are ",
                data.count());
        data.validate_description();
        if (given::exist(data)) return by(given{});
        if (const index groups = positions_by_key(data.groups).count(); groups > 1)
            return by(grouped{at_most(groups), seed});

        list<index> run_of{0};
        index reach = 0;  // how many later samples one overlaps
        for (index i = 1; i < data.count(); ++i) {
            const index shift = window_shift(data.samples[i - 1], data.samples[i]);
            run_of.push_back(run_of.back() + static_cast<index>(shift == 0));
            if (shift > 0) reach = std::max(reach, (data.samples[i - 1].cols() - 1) / shift);
        }
        const index runs = run_of.back() + 1;
        if (runs == data.count()) return by(stratified{at_most(runs), seed});
        if (runs >= k)
            return {text("grouped by runs of overlapping samples, k=", k),
                    detail::tested_by(detail::deal(run_of, data.targets, k, seed))};
        const index gap = std::min(reach, data.count() / 10);
        return by(time_ordered{at_most(data.count() - gap - 1), static_cast<int>(gap)});
    }
};

}  // namespace spikecube::folds
