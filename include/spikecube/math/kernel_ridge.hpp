#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/math/dense.hpp>

namespace spikecube::math {

/// The prior variance of the intercept, for kernels whose diagonal is about 1: nearly unpenalised.
inline constexpr double intercept_variance = 10;

/// The share of the targets' variance that each kernel explains, by maximum marginal likelihood
/// (MacKay's fixed point). Targets are (sample, output), centred, with a variance of about 1.
[[nodiscard]] inline Eigen::ArrayXd kernel_shares(const list<Eigen::MatrixXd>& kernels,
                                                  const Eigen::MatrixXd& targets) {
    const index n = targets.rows();
    const auto outputs = static_cast<double>(targets.cols());
    const auto trace = [&](const Eigen::MatrixXd& a) {
        return sum_over(n, [&](index i) { return a(i, i); });
    };
    const Eigen::MatrixXd by_output = targets.transpose();
    double noise = 1 / static_cast<double>(kernels.size());
    Eigen::ArrayXd weights = Eigen::ArrayXd::Constant(kernels.count(), noise);
    for (int sweep = 0; sweep < 10 && kernels.size() > 1; ++sweep) {
        Eigen::MatrixXd covariance = Eigen::MatrixXd::Constant(n, n, intercept_variance);

        for (index b = 0; b < kernels.count(); ++b) covariance += weights[b] * kernels[b];
        const Eigen::MatrixXd precision =
            inverse_of_positive(plus_diagonal(std::move(covariance), noise));
        const Eigen::MatrixXd dual = product(precision, by_output);
        const Eigen::MatrixXd fit = product(dual, dual);
        for (index b = 0; b < kernels.count(); ++b)
            weights[b] *=
                std::max(dot(span_of(kernels[b]), span_of(fit)), 0.0) /
                (outputs * std::abs(dot(span_of(kernels[b]), span_of(precision))) + 1e-12);
        noise = std::max(noise * trace(fit) / (outputs * trace(precision)), 1e-3);
    }
    if (!(weights.sum() > 0)) weights.setOnes();
    return weights / weights.sum();
}

/// The weighted squared error of kernel ridge regression on each group when fitted without it, from
/// one inverse.
[[nodiscard]] inline double held_out_error(const Eigen::MatrixXd& kernel, double penalty,
                                           const Eigen::MatrixXd& targets,
                                           const list<list<index>>& groups,
                                           const Eigen::VectorXd& importance) {
    Eigen::MatrixXd covariance =
        Eigen::MatrixXd::Constant(kernel.rows(), kernel.cols(), intercept_variance);
    covariance += kernel;
    const Eigen::MatrixXd precision =
        inverse_of_positive(plus_diagonal(std::move(covariance), penalty));
    const Eigen::MatrixXd by_output = targets.transpose();
    const Eigen::MatrixXd dual = product(precision, by_output);
    double total = 0;
    for (const list<index>& group : groups) {
        const index size = group.count();
        const Eigen::MatrixXd residuals = solve_positive(
            tabulate(size, size, [&](index a, index b) { return precision(group[a], group[b]); }),
            tabulate(size, dual.cols(), [&](index a, index k) { return dual(group[a], k); }));
        for (index k = 0; k < dual.cols(); ++k)
            for (index a = 0; a < size; ++a)
                total += importance[group[a]] * squared(residuals(a, k));
    }
    return total;
}

/// The penalty with the least `held_out_error`, among 0.001, 0.003, ... 30. The search walks
/// downhill from 1.
[[nodiscard]] inline double best_penalty(const Eigen::MatrixXd& kernel,
                                         const Eigen::MatrixXd& targets,
                                         const list<list<index>>& groups,
                                         const Eigen::VectorXd& importance) {
    const auto penalty = [](int half_decades) { return std::pow(10, half_decades / 2.0); };
    const auto error_at = [&](int k) {
        return held_out_error(kernel, penalty(k), targets, groups, importance);
    };
    int best = 0;
    double least = error_at(best);
    for (const int direction : {-1, 1}) {
        for (int k = best + direction; k >= -6 && k <= 3; k += direction) {
            const double candidate = error_at(k);
            if (candidate >= least) break;
            least = candidate;
            best = k;
        }
        if (best != 0) break;
    }
    return penalty(best);
}

}  // namespace spikecube::math
