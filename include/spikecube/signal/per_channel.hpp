#pragma once

// Passes over a signal in the order of its memory, in double precision and vectorised.

#include <spikecube/core/formulas.hpp>

namespace spikecube::signal::detail {

/// Per channel: the mean of `term(value, channel)` over `count` steps from `first`.
[[nodiscard]] list<double> channel_means(const series& x, index first, index count,
                                         const auto& term) {
    list<double> means(x.rows());
    double* const sum = means.data();
    for (index t = first; t < first + count; ++t) {
        const float* const step = span_of(x, t).data();
        vectorised(x.rows(), [&](index c) { sum[c] += term(static_cast<double>(step[c]), c); });
    }
    for (double& mean : means) mean /= static_cast<double>(count);
    return means;
}

/// The same for the values themselves.
[[nodiscard]] inline list<double> channel_means(const series& x, index first, index count) {
    return channel_means(x, first, count, [](double value, index /*c*/) { return value; });
}

/// Replaces each value of step `t` by `formula(value, channel)`.
[[gnu::always_inline]] inline void change_step(series& x, index t, const auto& formula) {
    float* const step = span_of(x, t).data();
    vectorised(x.rows(), [&](index c) {
        step[c] = static_cast<float>(formula(static_cast<double>(step[c]), c));
    });
}

}  // namespace spikecube::signal::detail
