#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/connectivity/vectors.hpp>
#include <spikecube/core/dataset.hpp>

namespace spikecube::connectivity {

/// A channel that is held at one value, in the signal's units.
struct clamp {
    index channel = 0;
    float value = 0;
};

/// How a model predicts each channel from the others. It works on scaled values,
/// `(value - centre) * scale`; before a signal begins, they are 0.
struct dynamics {
    /// Per lag, from 0: (source, target). Lag 0 is empty unless the model is instantaneous.
    list<Eigen::MatrixXd> by_lag;
    Eigen::VectorXd bias;
    Eigen::ArrayXd centre;
    Eigen::ArrayXd scale;
    bool squashes = false;  ///< whether the sum passes through tanh

    void store(auto& archive) { archive(by_lag, bias, centre, scale, squashes); }

    [[nodiscard]] index order() const { return by_lag.count() - 1; }

    [[nodiscard]] Eigen::MatrixXd scaled(const series& signal) const {
        require_sizes_agree();
        validate_signal(signal, centre.size(), "the signal");
        return detail::rescaled(signal, centre, scale);
    }

    /// Each step from the real steps before it or, if instantaneous, from the other channels.
    [[nodiscard]] series predict(const series& signal) const {
        const Eigen::MatrixXd x = scaled(signal);
        const Eigen::MatrixXd weights = in_time_order();
        Eigen::MatrixXd predicted(x.rows(), x.cols());
        for (index t = 0; t < x.cols(); ++t) step(weights, x, t, &predicted(0, t));
        return unscaled(predicted, 0);
    }

    /// The next `steps` after `start`, each from the predictions before it. With clamps this is a
    /// what-if run.
    [[nodiscard]] series run_free(const series& start, index steps,
                                  const list<clamp>& clamps = {}) const {
        require_sizes_agree();
        require(order() > 0, "an instantaneous model has no lags to run on; use predict()");
        require(first_lag() > 0, "a model of order ", order(),
                " with weights at lag 0 cannot run freely, since each step would need itself; use "
                "predict()");
        require_within("the number of steps", static_cast<double>(steps), 1, 1e8);
        for (const auto& [channel, value] : clamps)
            require(channel >= 0 && channel < centre.size() && std::isfinite(value),
                    "cannot clamp channel ", channel, " of ", centre.size(), " to ", value);
        const Eigen::MatrixXd known = scaled(start);
        const Eigen::MatrixXd weights = in_time_order();
        Eigen::MatrixXd x = Eigen::MatrixXd::Zero(known.rows(), known.cols() + steps);
        std::copy_n(known.data(), known.size(), x.data());
        for (index t = start.cols(); t < x.cols(); ++t) {
            step(weights, x, t, &x(0, t));
            for (const auto& [c, value] : clamps)
                x(c, t) = (static_cast<double>(value) - centre[c]) * scale[c];
        }
        return unscaled(x, start.cols());
    }

private:
    void require_sizes_agree() const {
        const index n = centre.size();
        require(n > 0, "the dynamics are empty: they have 0 channels and ", by_lag.size(),
                " lags, as when an estimator gives none");
        require(!by_lag.empty() && bias.size() == n && scale.size() == n, "a model of ", n,
                " channels cannot have ", by_lag.size(), " lags, ", bias.size(), " biases and ",
                scale.size(), " scales");
        for (index lag = first_lag(); lag <= order(); ++lag)
            require(by_lag[lag].rows() == n && by_lag[lag].cols() == n, "a model of ", n,
                    " channels cannot have ", by_lag[lag].rows(), " x ", by_lag[lag].cols(),
                    " weights at lag ", lag);
    }

    [[nodiscard]] index first_lag() const { return by_lag[0].size() > 0 ? 0 : 1; }

    /// (variable, target): the lags from the longest, as a signal's values lie in memory.
    [[nodiscard]] Eigen::MatrixXd in_time_order() const {
        const index n = centre.size();
        Eigen::MatrixXd weights(n * (by_lag.count() - first_lag()), n);
        for (index lag = first_lag(); lag <= order(); ++lag)
            weights.middleRows(n * (order() - lag), n) = by_lag[lag];
        return weights;
    }

    /// Writes each channel's prediction for step t.
    void step(const Eigen::MatrixXd& weights, const Eigen::MatrixXd& x, index t,
              double* predicted) const {
        const index n = x.rows();
        const index reach = std::min(order(), t);
        const index missing = n * (order() - reach);  // variables before the signal begins
        const double* const past = &x(0, t - reach);
        for (index j = 0; j < n; ++j) {
            const double sum = bias[j] + detail::dot(span_of(weights, j).data() + missing, past,
                                                     weights.rows() - missing);
            predicted[j] = squashes ? std::tanh(sum) : sum;
        }
    }

    /// The steps from `first`, in the signal's units.
    [[nodiscard]] series unscaled(const Eigen::MatrixXd& x, index first) const {
        series signal(x.rows(), x.cols() - first);
        const double* const centres = centre.data();
        const double* const scales = scale.data();
        for (index t = 0; t < signal.cols(); ++t)
            vectorised(x.rows(), [=, to = &signal(0, t), from = &x(0, first + t)](index c) {
                to[c] = static_cast<float>(from[c] / scales[c] + centres[c]);
            });
        return signal;
    }
};

}  // namespace spikecube::connectivity
