#pragma once

#include <algorithm>
#include <spikecube/connectivity/map.hpp>

namespace spikecube::connectivity {

/// Per channel: Errors 1 and 2 of Kiani et al. (eq. 4 and 5).
struct errors {
    Eigen::ArrayXd first;   ///< the summed absolute error
    Eigen::ArrayXd second;  ///< the summed squared error of the value and of its change per step
};

[[nodiscard]] inline errors errors_between(const Eigen::MatrixXd& real,
                                           const Eigen::MatrixXd& predicted) {
    require(real.size() > 0 && real.rows() == predicted.rows() && real.cols() == predicted.cols(),
            "a signal of ", real.rows(), " x ", real.cols(), " cannot be compared with one of ",
            predicted.rows(), " x ", predicted.cols());
    require_finite("the real signal", real);
    require_finite("the predicted signal", predicted);
    const index n = real.rows();
    errors sums{Eigen::ArrayXd::Zero(n), Eigen::ArrayXd::Zero(n)};
    double* const first = sums.first.data();
    double* const second = sums.second.data();
    const auto miss = [x = real.data(), y = predicted.data(), n](index c, index t) {
        return x[c + t * n] - y[c + t * n];
    };
    for (index t = 0; t < real.cols(); ++t) {
        const index before = std::max<index>(t - 1, 0);
        vectorised(n, [=](index c) {
            const double now = miss(c, t);
            const double change = now - miss(c, before);
            first[c] += std::abs(now);
            second[c] += squared(now) + squared(change);
        });
    }
    return sums;
}

/// How well a model predicts a signal one step ahead.
struct assessment {
    errors in_units;  ///< of the signal
    errors scaled;    ///< as the model scales it
    /// Per channel: the paper's t-test of whether the signal and its prediction have one mean. It
    /// says nothing about any edge.
    list<math::t_test> same_mean;
};

/// Judges the steps from `first`, such as those that the model was not fitted to.
[[nodiscard]] inline assessment assess(const dynamics& model, const series& signal, index first) {
    require_within("the first step to assess", static_cast<double>(first), 0,
                   static_cast<double>(signal.cols() - 2));
    const auto assessed = [&](const series& x) -> series { return x.rightCols(x.cols() - first); };
    const series predicted = assessed(model.predict(signal));
    const series real = assessed(signal);
    assessment result{errors_between(real.cast<double>(), predicted.cast<double>()),
                      errors_between(model.scaled(real), model.scaled(predicted)),
                      {}};
    const auto channel_of = [](const series& x, index c) {
        return tabulate(x.cols(), [&](index t) { return x(c, t); });
    };
    result.same_mean = tabulate<list<math::t_test>>(real.rows(), [&](index c) {
        return math::welch_test(channel_of(real, c), channel_of(predicted, c));
    });
    return result;
}

}  // namespace spikecube::connectivity
