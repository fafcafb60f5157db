#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/math/statistics.hpp>

namespace spikecube::analysis {

enum class test {
    permutation,  ///< Welch's or the paired statistic, as the groups demand, against its maximum
                  ///< over all rows in permutations
    welch,        ///< with Benjamini and Hochberg's correction
    paired,       ///< likewise; each group must have both classes
};

constexpr std::array<std::string_view, 3> names_of(test /*value*/) {
    return {"permutation", "welch", "paired"};
}

/// One measure in two classes.
struct difference {
    std::array<double, 2> means{};
    double t = 0;
    double p = 1;
    double corrected_p = 1;  ///< for the number of measures
    bool significant = false;
};

/// Measures of two classes, reduced to one value per group and class.
class two_samples {
public:
    /// `values` is (measure, sample). A sample's side is 0 or 1, or else it is left out. With fewer
    /// than two groups, each sample stands alone.
    two_samples(const Eigen::ArrayXXd& values, const list<index>& side_of,
                const list<index>& groups) {
        require(values.size() > 0 && values.cols() == side_of.count() &&
                    (groups.empty() || groups.size() == side_of.size()),
                "there are ", values.rows(), " measures of ", values.cols(), " samples, but ",
                side_of.size(), " sides and ", groups.size(), " groups");
        auto members = positions_by_key(groups);
        if (members.size() < 2) members = positions_by_key(indices(side_of.count()));
        for (const list<index>& group : members) {
            std::array<Eigen::ArrayXd, 2> sums{Eigen::ArrayXd::Zero(values.rows()),
                                               Eigen::ArrayXd::Zero(values.rows())};
            std::array<double, 2> counts{};
            for (const index i : group)
                if (const auto side = static_cast<std::size_t>(side_of[i]); side < 2) {
                    for (index m = 0; m < values.rows(); ++m) sums[side][m] += values(m, i);
                    ++counts[side];
                }
            const bool has_both = counts[0] > 0 && counts[1] > 0;
            for (std::size_t side = 0; side < 2; ++side)
                if (counts[side] > 0)
                    (has_both ? pairs_ : singles_)[side].push_back(sums[side] /= counts[side]);
        }
    }

    [[nodiscard]] list<difference> differences(test kind, int permutations, double level,
                                               seed_type seed) const {
        if (kind == test::permutation)
            require_within("the number of permutations", permutations, 1, 1e6);
        require_within("the level of significance", level, 0, 1);
        const bool paired =
            kind == test::paired || (kind == test::permutation && pairs_[0].size() > 1);
        require(!paired || pairs_[0].size() > 1,
                "a paired test needs two groups with both classes, but there are ",
                pairs_[0].size());
        halves units = pairs_;
        if (!paired)
            for (std::size_t side = 0; side < 2; ++side)
                for (const Eigen::ArrayXd& single : singles_[side]) units[side].push_back(single);
        require(std::min(units[0].size(), units[1].size()) > 1,
                "a contrast needs two groups of each class, but there are ", units[0].size(),
                " and ", units[1].size());

        list<difference> rows;
        list<double> p;
        for (index m = 0; m < units[0][0].size(); ++m) {
            const Eigen::ArrayXd a = measure(units[0], m);
            const Eigen::ArrayXd b = measure(units[1], m);
            const math::t_test result = paired ? math::paired_test(a, b) : math::welch_test(a, b);
            rows.push_back({{a.mean(), b.mean()}, result.t, p.emplace_back(result.p)});
        }
        if (kind == test::permutation)
            permute(rows, units, paired, permutations, seed);
        else
            for (index m = 0; const double rate : math::false_discovery_rates(p))
                rows[m++].corrected_p = rate;
        for (difference& row : rows) row.significant = row.corrected_p <= level;
        return rows;
    }

private:
    using halves = std::array<list<Eigen::ArrayXd>, 2>;

    static Eigen::ArrayXd measure(const list<Eigen::ArrayXd>& units, index m) {
        return tabulate(units.count(), [&](index u) { return units[u][m]; });
    }

    /// Every measure's mean, and the variance of that mean.
    struct estimate {
        Eigen::ArrayXd mean;
        Eigen::ArrayXd variance;

        explicit estimate(const list<Eigen::ArrayXd>& units)
            : mean(Eigen::ArrayXd::Zero(units[0].size())), variance(mean) {
            const auto count = static_cast<double>(units.size());
            for (const Eigen::ArrayXd& each : units) mean += each;
            mean /= count;
            const double* const centre = mean.data();
            double* const squares = variance.data();
            for (const Eigen::ArrayXd& each : units) {
                const double* const x = each.data();
                vectorised(each.size(), [&](index m) { squares[m] += squared(x[m] - centre[m]); });
            }
            variance /= count * (count - 1);
        }
    };

    static estimate gap_between(const halves& units, bool paired) {
        if (paired) {
            list<Eigen::ArrayXd> gaps = units[0];
            for (index u = 0; u < gaps.count(); ++u) gaps[u] -= units[1][u];
            return estimate(gaps);
        }
        estimate gap(units[0]);
        const estimate other(units[1]);
        gap.mean -= other.mean;
        gap.variance += other.variance;
        return gap;
    }

    /// The absolute t-value of every measure.
    static Eigen::ArrayXd sizes_of(const halves& units, bool paired) {
        const estimate gap = gap_between(units, paired);
        return tabulate(gap.mean.size(), [&](index m) {
            return std::abs(gap.mean[m]) / std::sqrt(std::max(gap.variance[m], 1e-300));
        });
    }

    static void permute(list<difference>& rows, halves units, bool paired, int permutations,
                        seed_type seed) {
        const Eigen::ArrayXd real = (1 - 1e-9) * sizes_of(units, paired);
        Eigen::ArrayXd alone = Eigen::ArrayXd::Ones(real.size());
        Eigen::ArrayXd overall = alone;
        generator random(seed);
        const index first = units[0].count();
        const auto at = [&](index u) -> Eigen::ArrayXd& {
            return u < first ? units[0][u] : units[1][u - first];
        };
        for (int k = 0; k < permutations; ++k) {
            for (index u = 0; u < first; ++u)
                at(u).swap(at(paired ? u + first * random.below(2)
                                     : u + random.below(first + units[1].count() - u)));
            const Eigen::ArrayXd shuffled = sizes_of(units, paired);
            const double largest = shuffled.maxCoeff();
            for (index m = 0; m < real.size(); ++m) {
                alone[m] += static_cast<double>(shuffled[m] >= real[m]);
                overall[m] += static_cast<double>(largest >= real[m]);
            }
        }
        for (index m = 0; m < rows.count(); ++m) {
            rows[m].p = alone[m] / (permutations + 1);
            rows[m].corrected_p = overall[m] / (permutations + 1);
        }
    }

    halves pairs_;    // of the groups that have both classes
    halves singles_;  // of the others
};

}  // namespace spikecube::analysis
