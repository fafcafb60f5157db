#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/math/product.hpp>

namespace spikecube::math {

/// A pivot below this share of its diagonal means that a variable follows from the earlier ones.
inline constexpr double singular = 1e-11;

/// Cholesky factorisation of the symmetric A in the top square of [A; B], in place. It leaves L,
/// with A = L L', in the lower triangle, and B L'^-1 below. If `inverse` is set, B ends with an
/// identity matrix, which becomes L'^-1 at a third of the cost. Returns false if A is singular.
[[nodiscard]] inline bool factorise(Eigen::MatrixXd& stack, bool inverse = false) {
    constexpr index band = 8;
    const index n = stack.cols();
    const index identity = stack.rows() - n;  // its first row
    const Eigen::VectorXd diagonal = stack.diagonal();
    const auto at = [&](index i, index j) {
        return strided<const double>{&stack(i, j), stack.rows()};
    };
    for (index first = 0; first < n; first += band) {
        const index width = std::min(band, n - first);
        const index dense = inverse ? identity : stack.rows();
        const auto subtract_earlier = [&](index row, index rows, index from) {
            add_product({&stack(row, first), stack.rows()}, at(row, from), at(first, from), rows,
                        width, first - from, -1);
        };
        subtract_earlier(first, dense - first, 0);
        for (index from = 0; inverse && from < first;
             from += 2 * band)  // L'^-1 is upper triangular
            subtract_earlier(identity + from, std::min(2 * band, first - from), from);

        const index rows = (inverse ? identity + first + width : stack.rows()) - first;
        for (index j = first; j < first + width; ++j) {
            double* const column = &stack(first, j);
            for (index k = first; k < j; ++k) {
                const double* const earlier = &stack(first, k);
                const double share = stack(j, k);
                vectorised(rows, [&](index i) { column[i] -= share * earlier[i]; });
            }
            if (!(stack(j, j) > singular * diagonal[j])) return false;
            const double scale = 1 / std::sqrt(stack(j, j));
            vectorised(rows, [&](index i) { column[i] *= scale; });
        }
    }
    return true;
}

/// The first columns of some products above an identity matrix, for `factorise` to invert.
[[nodiscard]] inline Eigen::MatrixXd stacked_on_identity(const Eigen::MatrixXd& products,
                                                         index columns) {
    Eigen::MatrixXd stack(products.rows() + columns, columns);
    stack.topRows(products.rows()) = products.leftCols(columns);
    stack.bottomRows(columns).setIdentity();
    return stack;
}

}  // namespace spikecube::math
