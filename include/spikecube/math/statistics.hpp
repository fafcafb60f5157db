#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <unsupported/Eigen/SpecialFunctions>

namespace spikecube::math {

/// The chance that an F statistic is at least `f`.
[[nodiscard]] inline double f_tail(double f, double numerator_freedom, double denominator_freedom) {
    require_positive("the numerator's degrees of freedom", numerator_freedom);
    require_positive("the denominator's degrees of freedom", denominator_freedom);
    if (!(f > 0)) return 1;
    return Eigen::numext::betainc(
        denominator_freedom / 2, numerator_freedom / 2,
        denominator_freedom / (denominator_freedom + numerator_freedom * f));
}

/// The result of a t-test.
struct t_test {
    double t = 0;
    double freedom = 0;
    double p = 1;  ///< two-sided
};

[[nodiscard]] inline double covariance(const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
    require(a.size() > 1 && a.size() == b.size(),
            "a variance or covariance needs two or more pairs, but has ", a.size(), " and ",
            b.size(), " values");
    const auto product = [x = a.data(), y = b.data(), mean_x = a.mean(),
                          mean_y = b.mean()](index i) { return (x[i] - mean_x) * (y[i] - mean_y); };
    return vectorised_sum(a.size(), product) / static_cast<double>(a.size() - 1);
}

[[nodiscard]] inline double variance(const Eigen::ArrayXd& values) {
    return covariance(values, values);
}

namespace detail {

inline void require_finite_samples(const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
    require_finite("the first sample of a test", a);
    require_finite("the second sample of a test", b);
}

inline t_test t_from(double difference, double squared_error, double freedom) {
    if (difference == 0) return {0, freedom, 1};
    const double t = difference / std::sqrt(squared_error);
    return {t, freedom, squared_error > 0 ? f_tail(t * t, 1, freedom) : 0};
}

}  // namespace detail

/// Whether two independent samples have the same mean, without assuming equal variances.
[[nodiscard]] inline t_test welch_test(const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
    require(a.size() > 1 && b.size() > 1, "a t-test needs two values on each side, but has ",
            a.size(), " and ", b.size());
    detail::require_finite_samples(a, b);
    const auto na = static_cast<double>(a.size());
    const auto nb = static_cast<double>(b.size());
    const double va = variance(a) / na;
    const double vb = variance(b) / nb;
    const double share = va + vb > 0 ? va / (va + vb) : 0.5;
    return detail::t_from(a.mean() - b.mean(), va + vb,
                          1 / (share * share / (na - 1) + (1 - share) * (1 - share) / (nb - 1)));
}

/// Whether the differences of pairs have a mean of 0.
[[nodiscard]] inline t_test paired_test(const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
    require(a.size() > 1 && a.size() == b.size(), "a paired test needs two or more pairs, but has ",
            a.size(), " and ", b.size(), " values");
    detail::require_finite_samples(a, b);
    const auto n = static_cast<double>(a.size());
    const Eigen::ArrayXd gaps = a - b;
    return detail::t_from(gaps.mean(), variance(gaps) / n, n - 1);
}

/// Whether two variables are correlated.
[[nodiscard]] inline t_test correlation_test(const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) {
    require(a.size() > 2 && a.size() == b.size(),
            "a correlation needs three or more pairs, but has ", a.size(), " and ", b.size(),
            " values");
    detail::require_finite_samples(a, b);
    const auto n = static_cast<double>(a.size());
    const double scale = std::sqrt(variance(a) * variance(b));
    const double r = scale > 0 ? covariance(a, b) / scale : 0;
    return detail::t_from(r, std::max(1 - r * r, 0.0) / (n - 2), n - 2);
}

/// Benjamini and Hochberg's adjusted p-values: those at or below a level have at most that false
/// discovery rate.
[[nodiscard]] inline list<double> false_discovery_rates(const list<double>& p) {
    for (const double each : p) require_within("a p-value", each, 0, 1);
    const list<index> order = order_by(p.count(), [&](index i) { return p[i]; });
    list<double> q(p.size());
    double least = 1;
    for (index rank = p.count(); rank > 0; --rank) {
        least = std::min(
            least, p[order[rank - 1]] * static_cast<double>(p.count()) / static_cast<double>(rank));
        q[order[rank - 1]] = least;
    }
    return q;
}

/// The chance that a positive outscores a negative, with ties counting half.
[[nodiscard]] inline double auroc(const list<double>& positives, list<double> negatives) {
    require(!positives.empty() && !negatives.empty(), "AUROC needs both kinds, but has ",
            positives.size(), " positives and ", negatives.size(), " negatives");
    require_finite("the scores of the positives", positives);
    require_finite("the scores of the negatives", negatives);
    std::ranges::sort(negatives);
    double wins = 0;
    for (const double score : positives) {
        const auto ties = std::ranges::equal_range(negatives, score);
        wins += static_cast<double>(ties.begin() - negatives.begin()) +
                static_cast<double>(ties.size()) / 2;
    }
    return wins / static_cast<double>(positives.size()) / static_cast<double>(negatives.size());
}

/// The value below which a share of the values lie, by linear interpolation.
[[nodiscard]] inline double quantile(list<double> values, double share) {
    require(!values.empty(), "there are no values");
    require_within("a quantile's share", share, 0, 1);
    require_finite("the values of a quantile", values);
    std::ranges::sort(values);
    const double position = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<index>(position);
    return std::lerp(values[below], values[std::min(below + 1, values.count() - 1)],
                     position - static_cast<double>(below));
}

}  // namespace spikecube::math
