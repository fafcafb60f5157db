#pragma once

#include <spikecube/connectivity/bilinear.hpp>
#include <spikecube/connectivity/lagged_products.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube::connectivity {

/// Learns a map by proximal gradient descent on the penalised squared one-step error. Each step is
/// taken in the metric of the data's own products, so that a few are enough.
struct gradient {
    int steps = 6;  ///< the first treats tanh as linear

    SPIKECUBE_REFLECT(gradient, steps)

    [[nodiscard]] fuzzy_weights learn(const scaled_trials& data, const fuzzy_form& form,
                                      const executor& threads) const;

    void validate() const { require_within("gradient.steps", steps, 1, 1e6); }
};

namespace detail {

/// Replaces each activation a by (real - tanh a) (1 - tanh^2 a).
inline Eigen::MatrixXd rise_towards(const double* real, Eigen::MatrixXd activation) {
    double* const values = activation.data();
    Eigen::ArrayXf squashed(activation.size());
    float* const predicted = squashed.data();
    vectorised(activation.size(), [=](index i) { predicted[i] = static_cast<float>(values[i]); });
    squashed = squashed.tanh();
    vectorised(activation.size(), [=](index i) {
        const auto y = static_cast<double>(predicted[i]);
        values[i] = (real[i] - y) * (1 - y * y);
    });
    return activation;
}

/// The direction in which the squared error falls: how much each target's activation should rise,
/// summed against what it depends on.
struct descent {
    Eigen::MatrixXd past;  ///< (variable of the past, target)
    Eigen::VectorXd bias;
};

/// `coefficients` is (target, variable of the past).
inline descent error_descent(const scaled_trials& data, const Eigen::MatrixXd& coefficients,
                             const Eigen::VectorXd& bias) {
    const index n = data.channels();
    const index past = coefficients.cols();
    const index order = past / n;
    descent sums{Eigen::MatrixXd::Zero(past, n), Eigen::VectorXd::Zero(n)};
    for (const Eigen::MatrixXd& x : data.trials) {
        const index steps = x.cols() - order;
        if (steps <= 0) continue;
        const Eigen::MatrixXd by_time = x.transpose();
        Eigen::MatrixXd activation = Eigen::MatrixXd::Zero(n, steps);
        add_scaled(activation, 1, {bias.data(), 0});
        for (index l = 0; l < order; ++l)
            math::add_product(activation, coefficients.middleCols(l * n, n),
                              by_time.middleRows(l, steps));
        const Eigen::MatrixXd rise = rise_towards(&x(0, order), std::move(activation));
        math::add_product({sums.past.data(), past}, {x.data(), n}, {rise.data(), n}, past, n,
                          steps);
        add_columns(sums.bias.data(), rise.data(), n, steps);
    }
    return sums;
}

/// The first step of the gradient learner, as evidence for each edge.
inline Eigen::MatrixXd linear_evidence(const scaled_trials& data, const fuzzy_form& form) {
    const index n = data.channels();
    const index size = n * form.order;
    const lagged_products sums(data, form.order);
    const Eigen::MatrixXd centred = sums.centred();
    const bilinear_fit::products past = centred.topLeftCorner(size, size);
    const Eigen::MatrixXd cross = centred.topRightCorner(size, n);
    fuzzy_weights map(n, form.order);
    Eigen::MatrixXd evidence(n, n);
    for (index j = 0; j < n; ++j) {
        bilinear_fit fit(past, sums.steps(), j, form);
        fit.aim_at(cross.col(j), centred(size + j, size + j));
        fit.descend(map, form, 4);
        evidence.col(j) = fit.evidence(map);
    }
    return evidence;
}

}  // namespace detail

inline fuzzy_weights gradient::learn(const scaled_trials& data, const fuzzy_form& form,
                                     const executor& threads) const {
    validate();
    const index n = data.channels();
    const index size = n * form.order;
    const lagged_products sums(data, form.order);
    const Eigen::MatrixXd centred = sums.centred();
    const Eigen::VectorXd means = sums.means();
    const bilinear_fit::products past = centred.topLeftCorner(size, size);
    const auto count = static_cast<double>(sums.steps());

    // Each step fits a working response: the present activation, plus the rise that the error asks
    // for.
    Eigen::MatrixXd cross = centred.topRightCorner(size, n);
    Eigen::ArrayXd level = tabulate(n, [&](index j) { return means[size + j]; });
    Eigen::MatrixXd coefficients(n, size);
    list<bilinear_fit> fits;
    fits.reserve(n);
    for (index j = 0; j < n; ++j)
        fits.emplace_back(past, sums.steps(), j, form)
            .aim_at(cross.col(j), centred(size + j, size + j));

    fuzzy_weights map(n, form.order);
    const executor workers = n * size > 20'000 ? threads.nested() : executor({.threads = 1});
    for (int step = 0; step < steps; ++step) {
        threads.throw_if_cancelled();
        if (step > 0) {
            const detail::descent rise = detail::error_descent(data, coefficients, map.bias);
            cross = rise.past;
            math::add_product(cross, past, coefficients);
            for (index j = 0; j < n; ++j) {
                detail::add_scaled(&cross(0, j), -rise.bias[j], means.data(), size);
                level[j] += rise.bias[j] / count;
            }
        }
        workers.for_each(n, [&](index j) {
            if (step > 0) fits[j].aim_at(cross.col(j));
            fits[j].descend(map, form, step == 0 ? 6 : 2);
            const Eigen::VectorXd beta = map.coefficients(j);
            coefficients.row(j) = beta;
            map.bias[j] = level[j] - detail::dot(beta.data(), means.data(), size);
        });
    }
    return map;
}

}  // namespace spikecube::connectivity
