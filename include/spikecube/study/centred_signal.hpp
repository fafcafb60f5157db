#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/row_moments.hpp>

namespace spikecube::detail {

/// The first steps of a signal, less each channel's mean.
struct centred_signal {
    Eigen::MatrixXd values;
    Eigen::VectorXd squares;  ///< each channel's sum of them

    centred_signal(const series& signal, index steps)
        // The first step is taken out first, so that a flat channel becomes exactly 0.
        : values(tabulate(signal.rows(), steps,
                          [&](index c, index t) { return signal(c, t) - signal(c, 0); })) {
        math::centre_rows(values);
        squares = math::row_dots(values, values);
    }

    /// The mean over the channels. A flat one counts as 0.
    [[nodiscard]] double correlation(const centred_signal& other) const {
        const Eigen::VectorXd products = math::row_dots(values, other.values);
        const double sum = sum_over(products.size(), [&](index c) {
            return products[c] / std::sqrt(std::max(squares[c] * other.squares[c], 1e-300));
        });
        return sum / static_cast<double>(products.size());
    }
};

}  // namespace spikecube::detail
