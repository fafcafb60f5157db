#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <spikecube/core/formulas.hpp>

namespace spikecube::signal {

/// One channel as a weighted sum of its own past, plus noise.
struct autoregression {
    double mean = 0;
    Eigen::VectorXd coefficients;  ///< for lags 1, 2, ...
    double variance = 0;           ///< of the noise
};

namespace detail {

/// Raises the order by one, given the new reflection coefficient (Levinson's recursion).
inline void extend(autoregression& fit, double reflection) {
    const Eigen::VectorXd& a = fit.coefficients;
    const index order = a.size();
    fit.coefficients = tabulate<Eigen::VectorXd>(order + 1, [&](index k) {
        return k < order ? a[k] - reflection * a[order - 1 - k] : reflection;
    });
    fit.variance *= 1 - reflection * reflection;
}

}  // namespace detail

/// The solution of the Yule-Walker equations.
[[nodiscard]] inline autoregression yule_walker(const Eigen::ArrayXd& values, index order) {
    require(order >= 0 && order < values.size(), "an order of ", order, " needs more than ",
            values.size(), " steps");
    const double mean = values.mean();
    if (!std::isfinite(mean)) require_finite("the values of an autoregression", values);
    const Eigen::ArrayXd centred = values - mean;
    const index n = centred.size();
    const Eigen::ArrayXd covariance = tabulate(order + 1, [&](index lag) {
        const auto overlap = static_cast<std::size_t>(n - lag);
        return dot(span_of(centred).first(overlap), span_of(centred).last(overlap)) /
               static_cast<double>(n);
    });

    autoregression fit{mean, {}, covariance[0]};
    for (index k = 1; k <= order; ++k) {
        const double unexplained = covariance[k] - sum_over(k - 1, [&](index j) {
                                       return fit.coefficients[j] * covariance[k - 1 - j];
                                   });
        detail::extend(fit, fit.variance > 0 ? unexplained / fit.variance : 0);
    }
    return fit;
}

/// Burg's estimate from one channel of several trials, at the order up to `most` that has the least
/// BIC. Unlike Yule-Walker's it holds up on short, smooth trials, and it is always stable.
[[nodiscard]] inline autoregression burg(const series_refs& trials, index channel, index most) {
    require(!trials.empty() && most >= 0, "an autoregression cannot have order ", most, " on ",
            trials.size(), " trials");
    index total = 0;
    for (const series& x : trials) {
        require(channel >= 0 && channel < x.rows() && x.cols() > 0, "there is no row ", channel,
                " in a trial of ", x.rows(), " x ", x.cols());
        total += x.cols();
    }
    const auto steps = static_cast<double>(total);
    Eigen::ArrayXd forward(total);  // the errors of prediction, one trial after another
    for (double* next = forward.data(); const series& x : trials)
        for (index t = 0; t < x.cols(); ++t) *next++ = static_cast<double>(x(channel, t));
    autoregression fit{forward.mean(), {}, 0};
    require_finite("the mean of a channel", fit.mean);
    forward = forward - fit.mean;
    fit.variance = squared_norm(span_of(forward)) / steps;

    Eigen::ArrayXd backward = forward;
    autoregression best = fit;
    const auto criterion = [&](const autoregression& each) {
        return steps * std::log(each.variance) +
               static_cast<double>(each.coefficients.size()) * std::log(steps);
    };
    for (index k = 1; k <= most; ++k) {
        // Errors that would pair steps of two trials are set to 0, so one pass serves all trials.
        for (index first = 0; const series& x : trials) {
            if (k <= x.cols()) forward[first + k - 1] = backward[first + x.cols() - k] = 0;
            first += x.cols();
        }
        const std::span<double> ahead = span_of(forward).subspan(static_cast<std::size_t>(k));
        const std::span<double> behind = span_of(backward).first(ahead.size());
        const double cross = 2 * dot(ahead, behind);
        const double power = squared_norm(ahead) + squared_norm(behind);
        if (!(std::abs(cross) < power)) break;
        const double reflection = cross / power;
        vectorised(total - k, [&, f = ahead.data(), b = behind.data()](index t) {
            const double before = f[t];
            f[t] -= reflection * b[t];
            b[t] -= reflection * before;
        });
        detail::extend(fit, reflection);
        if (criterion(fit) < criterion(best)) best = fit;
    }
    return best;
}

}  // namespace spikecube::signal
