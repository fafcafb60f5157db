#pragma once

#include <spikecube/core/formulas.hpp>

namespace spikecube::math {

/// The mean of each row.
[[nodiscard]] inline Eigen::VectorXd row_means(const Eigen::MatrixXd& values) {
    Eigen::VectorXd means = Eigen::VectorXd::Zero(values.rows());
    for (index j = 0; j < values.cols(); ++j) means += values.col(j);
    means /= static_cast<double>(values.cols());
    return means;
}

/// Takes each row's mean from it, and returns the means.
inline Eigen::VectorXd centre_rows(Eigen::MatrixXd& values) {
    Eigen::VectorXd means = row_means(values);
    for (index j = 0; j < values.cols(); ++j) values.col(j) -= means;
    return means;
}

/// For each row, the sum of its products with the same row of another matrix of that shape.
[[nodiscard]] inline Eigen::VectorXd row_dots(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
    Eigen::VectorXd dots = Eigen::VectorXd::Zero(a.rows());
    double* const sums = dots.data();
    for (index j = 0; j < a.cols(); ++j) {
        const double* const x = span_of(a, j).data();
        const double* const y = span_of(b, j).data();
        vectorised(a.rows(), [&](index i) { sums[i] += x[i] * y[i]; });
    }
    return dots;
}

}  // namespace spikecube::math
