#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/study/evaluation.hpp>

namespace spikecube {

/// An estimate and its 95% interval.
struct interval {
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// How much a score owes to the luck of the sample: the tested groups, or samples, are drawn again
/// with replacement. Every variant meets the same draws, so differences are paired. The score is
/// balanced accuracy, or RMSE.
class bootstrap {
public:
    static constexpr index draws = 2000;

    /// For evaluations with the same tests as `layout`.
    bootstrap(const evaluation& layout, const list<index>& groups)
        : classes_(layout.classes.count()) {
        list<index> unit_of;
        const bool grouped = positions_by_key(groups).size() > 1;
        for (const outcome& o : layout.outcomes) {
            unit_of.push_back(grouped ? groups[o.sample] : o.sample);
            stratum_.push_back(classes_ == 0 ? 0 : static_cast<index>(o.truth));
        }
        units_ = positions_by_key(unit_of);
    }

    /// The score as measured, and then that of each draw; each is the mean over the runs.
    [[nodiscard]] Eigen::ArrayXd scores(const list<evaluation>& runs) const {
        Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(draws + 1);
        for (const evaluation& run : runs) {
            generator random(1);
            for (index d = 0; d <= draws; ++d)
                mean[d] +=
                    score(run, [&](index u) { return d == 0 ? u : random.below(units_.count()); });
        }
        return mean / static_cast<double>(runs.size());
    }

    /// The percentile interval of `scores`, or of a difference between two.
    [[nodiscard]] static interval summarise(const Eigen::ArrayXd& scores) {
        require(scores.size() == draws + 1, "an interval needs ", draws + 1,
                " scores, but there are ", scores.size());
        list<double> drawn(scores.data() + 1, scores.data() + scores.size());
        std::ranges::sort(drawn);
        return {scores[0], drawn[draws / 40], drawn[draws - 1 - draws / 40]};
    }

private:
    template <class Draw>
    [[nodiscard]] double score(const evaluation& run, const Draw& draw) const {
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(std::max<index>(classes_, 1));
        Eigen::ArrayXd counts = sums;
        for (index u = 0; u < units_.count(); ++u)
            for (const index k : units_[draw(u)]) {
                const double miss = run.outcomes[k].predicted.value - run.outcomes[k].truth;
                sums[stratum_[k]] += classes_ == 0 ? miss * miss : static_cast<double>(miss == 0);
                ++counts[stratum_[k]];
            }
        const auto stratum_mean = [&](index c) { return sums[c] / std::max(counts[c], 1.0); };
        const index drawn = sum_over(counts.size(), [&](index c) { return counts[c] > 0; });
        const double mean = sum_over(sums.size(), stratum_mean) / static_cast<double>(drawn);
        return classes_ == 0 ? std::sqrt(mean) : mean;
    }

    index classes_;
    list<index> stratum_;      // per outcome
    list<list<index>> units_;  // the outcomes that are drawn together
};

}  // namespace spikecube
