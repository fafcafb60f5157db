#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/types.hpp>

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
    const index order = fit.coefficients.size();
    Eigen::VectorXd longer(order + 1);
    longer << fit.coefficients - reflection * fit.coefficients.reverse(), reflection;
    fit.coefficients = std::move(longer);
    fit.variance *= 1 - reflection * reflection;
}

}  // namespace detail

/// The solution of the Yule-Walker equations.
[[nodiscard]] inline autoregression yule_walker(const Eigen::ArrayXd& values, index order) {
    require(order >= 0 && order < values.size(), "an order of ", order, " needs more than ",
            values.size(), " steps");
    require_finite("the values of an autoregression", values);
    const Eigen::VectorXd centred = values - values.mean();
    const index n = centred.size();
    Eigen::VectorXd covariance(order + 1);
    for (index lag = 0; lag <= order; ++lag)
        covariance[lag] = centred.head(n - lag).dot(centred.tail(n - lag)) / static_cast<double>(n);

    autoregression fit{values.mean(), {}, covariance[0]};
    for (index k = 1; k <= order; ++k) {
        const double unexplained =
            covariance[k] - fit.coefficients.dot(covariance.segment(1, k - 1).reverse());
        detail::extend(fit, fit.variance > 0 ? unexplained / fit.variance : 0);
    }
    return fit;
}

/// Burg's estimate from one channel of several trials, at the order up to `most` that has the least
/// BIC. Unlike Yule-Walker's it holds up on short, smooth trials, and it is always stable.
[[nodiscard]] inline autoregression burg(const series_refs& trials, index channel, index most) {
    require(!trials.empty() && most >= 0, "an autoregression cannot have order ", most, " on ",
            trials.size(), " trials");
    list<Eigen::VectorXd> forward;
    double steps = 0;
    autoregression fit;
    for (const series& x : trials) {
        require(channel >= 0 && channel < x.rows() && x.cols() > 0, "there is no row ", channel,
                " in a trial of ", x.rows(), " x ", x.cols());
        fit.mean += forward.emplace_back(x.row(channel).cast<double>()).sum();
        steps += static_cast<double>(x.cols());
    }
    fit.mean /= steps;
    require_finite("the mean of a channel", fit.mean);
    for (Eigen::VectorXd& errors : forward) {
        errors.array() -= fit.mean;
        fit.variance += errors.squaredNorm() / steps;
    }

    list<Eigen::VectorXd> backward = forward;
    autoregression best = fit;
    const auto criterion = [&](const autoregression& f) {
        return steps * std::log(f.variance) +
               static_cast<double>(f.coefficients.size()) * std::log(steps);
    };
    for (index k = 1; k <= most; ++k) {
        double cross = 0;
        double power = 0;
        for (index i = 0; i < trials.count(); ++i) {
            const index n = std::max<index>(forward[i].size() - k, 0);
            cross += 2 * forward[i].tail(n).dot(backward[i].head(n));
            power += forward[i].tail(n).squaredNorm() + backward[i].head(n).squaredNorm();
        }
        if (!(std::abs(cross) < power)) break;
        const double reflection = cross / power;
        for (index i = 0; i < trials.count(); ++i) {
            const index n = std::max<index>(forward[i].size() - k, 0);
            const Eigen::VectorXd before = forward[i].tail(n);
            forward[i].tail(n) -= reflection * backward[i].head(n);
            backward[i].head(n) -= reflection * before;
        }
        detail::extend(fit, reflection);
        if (criterion(fit) < criterion(best)) best = fit;
    }
    return best;
}

}  // namespace spikecube::signal
