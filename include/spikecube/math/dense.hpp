#pragma once

#include <algorithm>
#include <spikecube/math/cholesky.hpp>

namespace spikecube::math {

/// The dot product of every pair of rows: A A', at half the cost of `product`.
template <class Real>
[[nodiscard]] Eigen::MatrixX<Real> row_products(const matrix_view<Real>& a) {
    const index n = a.rows();
    Eigen::MatrixX<Real> products = Eigen::MatrixX<Real>::Zero(n, n);
    const strided<Real> lower{products.data(), n};
    const strided<const Real> rows{a.data(), a.outerStride()};
    constexpr index band = 32;
    for (index k = 0; k < a.cols(); k += detail::slice)
        for (index j = 0; j < n; j += band)
            add_product(lower.from(j, j), rows.from(j, k), rows.from(j, k), n - j,
                        std::min(band, n - j), std::min(detail::slice, a.cols() - k));
    for (index j = 1; j < n; ++j)
        for (index i = 0; i < j; ++i) *lower.from(i, j).data = *lower.from(j, i).data;
    return products;
}

/// The dot product of every pair of columns: A' A.
template <class Real>
[[nodiscard]] Eigen::MatrixX<Real> gram(const matrix_view<Real>& a) {
    const Eigen::MatrixX<Real> rows = a.transpose();
    return row_products<Real>(rows);
}

/// A + amount I
[[nodiscard]] inline Eigen::MatrixXd plus_diagonal(Eigen::MatrixXd a, double amount) {
    for (index i = 0; i < a.rows(); ++i) a(i, i) += amount;
    return a;
}

namespace detail {

inline void factorise_or_fail(Eigen::MatrixXd& stack, bool inverse) {
    require(factorise(stack, inverse), "a system of ", stack.cols(),
            " linear equations is singular: it needs a larger penalty");
}

}  // namespace detail

/// X in A X = B, for a symmetric positive definite A.
[[nodiscard]] inline Eigen::MatrixXd solve_positive(const Eigen::MatrixXd& a,
                                                    const Eigen::MatrixXd& b) {
    const index n = a.rows();
    Eigen::MatrixXd stack =
        tabulate(n + b.cols(), n, [&](index i, index j) { return i < n ? a(i, j) : b(j, i - n); });
    detail::factorise_or_fail(stack, false);
    Eigen::MatrixXd x(n, b.cols());
    for (index i = n - 1; i >= 0; --i) {
        const auto later = static_cast<std::size_t>(n - i - 1);
        for (index k = 0; k < x.cols(); ++k) {
            const double explained =
                dot(std::span(&stack(i, i) + 1, later), span_of(x, k).last(later));
            x(i, k) = (stack(n + k, i) - explained) / stack(i, i);
        }
    }
    return x;
}

[[nodiscard]] inline Eigen::MatrixXd inverse_of_positive(const Eigen::MatrixXd& a) {
    const index n = a.rows();
    Eigen::MatrixXd stack = stacked_on_identity(a, n);
    detail::factorise_or_fail(stack, true);
    Eigen::MatrixXd inverse = Eigen::MatrixXd::Zero(n, n);
    for (index first = 0; first < n; first += 64) {  // the root is upper triangular
        const index end = std::min<index>(first + 64, n);
        const strided<const double> root{&stack(n, first), 2 * n};
        add_product({inverse.data(), n}, root, root, end, end, end - first);
    }
    return inverse;
}

}  // namespace spikecube::math
