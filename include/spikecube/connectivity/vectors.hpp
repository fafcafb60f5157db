#pragma once

// The arithmetic that the estimators share. Pointers let it start anywhere in a matrix.

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/product.hpp>

namespace spikecube::connectivity::detail {

using simd::doubles;
inline constexpr auto lanes = static_cast<index>(doubles::size);

using spikecube::detail::dot;

/// to[i] += scale a[i]
inline void add_scaled(double* to, double scale, const double* a, index count) {
    index i = 0;
    for (; i + lanes <= count; i += lanes)
        (doubles::load_unaligned(to + i) + doubles(scale) * doubles::load_unaligned(a + i))
            .store_unaligned(to + i);
    for (; i < count; ++i) to[i] += scale * a[i];
}

/// to[i] += scale a[i] b[i]
inline void add_scaled(double* to, double scale, const double* a, const double* b, index count) {
    index i = 0;
    for (; i + lanes <= count; i += lanes)
        (doubles::load_unaligned(to + i) +
         doubles(scale) * doubles::load_unaligned(a + i) * doubles::load_unaligned(b + i))
            .store_unaligned(to + i);
    for (; i < count; ++i) to[i] += scale * a[i] * b[i];
}

/// to[i] *= factor[i]
inline void multiply(double* to, const double* factor, index count) {
    vectorised(count, [=](index i) { to[i] *= factor[i]; });
}

/// Adds a multiple of a block that has the size of `to`.
inline void add_scaled(Eigen::MatrixXd& to, double scale, math::strided<const double> block) {
    const index rows = to.rows();
    const index columns = to.cols();
    double* const first = to.data();
    for (index j = 0; j < columns; ++j)
        add_scaled(first + j * rows, scale, block.from(0, j).data, rows);
}

/// Adds up the columns that follow one another from `first`.
inline void add_columns(double* to, const double* first, index rows, index columns) {
    const double one = 1;
    math::add_product({to, 0}, {first, rows}, {&one, 0}, rows, 1, columns);
}

/// (x - centre) scale, with a centre and a scale for each row.
[[nodiscard]] Eigen::MatrixXd rescaled(const auto& x, const Eigen::ArrayXd& centres,
                                       const Eigen::ArrayXd& scales) {
    Eigen::MatrixXd y(x.rows(), x.cols());
    const double* const centre = centres.data();
    const double* const scale = scales.data();
    for (index t = 0; t < x.cols(); ++t) {
        const auto* const from = span_of(x, t).data();
        double* const to = span_of(y, t).data();
        vectorised(x.rows(),
                   [=](index c) { to[c] = (static_cast<double>(from[c]) - centre[c]) * scale[c]; });
    }
    return y;
}

/// The roots of part of a diagonal, kept above 0.
[[nodiscard]] inline Eigen::ArrayXd spreads(const Eigen::MatrixXd& products, index first,
                                            index count) {
    return tabulate(count, [&](index i) {
        return std::sqrt(std::max(products(first + i, first + i), 1e-300));
    });
}

/// Raises the diagonal by a share of itself and by a constant.
inline void add_ridge(Eigen::MatrixXd& stack, double share, double constant) {
    for (index j = 0; j < stack.cols(); ++j) stack(j, j) = stack(j, j) * (1 + share) + constant;
}

/// A square matrix of one value.
template <class Matrix>
[[nodiscard]] Matrix filled(index size, typename Matrix::Scalar value) {
    return tabulate<Matrix>(size, size, [=](index /*i*/, index /*j*/) { return value; });
}

/// 1, 0 or -1.
[[nodiscard]] inline int sign_of(double x) {
    return static_cast<int>(x > 0) - static_cast<int>(x < 0);
}

}  // namespace spikecube::connectivity::detail
