#pragma once

// Products of matrices of tens to hundreds of rows, where a general library
// spends as long packing its operands as multiplying them.

#include <algorithm>
#include <array>
#include <cassert>
#include <spikecube/core/formulas.hpp>

namespace spikecube::math {

/// A matrix in memory: element (i, j) is at `data[i + j * stride]`. Columns may overlap.
template <class T>
struct strided {
    T* data;
    index stride;

    [[nodiscard]] strided from(index i, index j) const { return {data + i + j * stride, stride}; }
};

namespace detail {

template <class Real>
inline constexpr index lanes = simd::lanes_of<Real>::size;

/// One panel of a product: C += scale A B', of which the first `rows` are kept.
template <class Real>
struct panel {
    strided<Real> c;
    strided<const Real> a;
    strided<const Real> b;
    index rows;
    index depth;
    Real scale;

    template <std::size_t Packs, std::size_t Columns>
    void add_block(index first_column) const {
        using pack = simd::lanes_of<Real>;
        std::array<pack, Packs * Columns> sums{};
        const Real* left = a.data;
        const Real* right = b.data + first_column;
        for (index k = 0; k < depth; ++k, left += a.stride, right += b.stride) {
#pragma GCC unroll 32
            for (std::size_t s = 0; s < Packs * Columns; ++s)
                sums[s] = simd::fused<Real>(pack::load_unaligned(left + s % Packs * lanes<Real>),
                                            pack(right[s / Packs]), sums[s]);
        }
        std::array<Real, Packs * Columns * lanes<Real>> block;  // NOLINT(*-member-init)
#pragma GCC unroll 32
        for (std::size_t s = 0; s < Packs * Columns; ++s)
            sums[s].store_unaligned(block.data() + s * lanes<Real>);
        keep({block.data(), Packs * lanes<Real>}, first_column, Columns);
    }

    void keep(strided<const Real> block, index first_column, index columns) const {
        using pack = simd::lanes_of<Real>;
        for (index j = 0; j < columns; ++j) {
            const Real* const from = block.from(0, j).data;
            Real* const to = c.from(0, first_column + j).data;
            index i = 0;
            for (; i + lanes<Real> <= rows; i += lanes<Real>)
                (pack::load_unaligned(to + i) + pack::load_unaligned(from + i) * scale)
                    .store_unaligned(to + i);
            for (; i < rows; ++i) to[i] += from[i] * scale;
        }
    }

    template <std::size_t Packs>
    void add(index columns) const {
        constexpr index wide = simd::registers / 4;
        index j = 0;
        for (; j + wide <= columns; j += wide) add_block<Packs, wide>(j);
        for (; j + 2 <= columns; j += 2) add_block<Packs, 2>(j);
        if (j < columns) add_block<Packs, 1>(j);
    }
};

/// How much of a product's depth is taken at once, so that a panel of A stays in the nearest cache.
inline constexpr index slice = 128;

template <class Real>
void add_product(strided<Real> c, strided<const Real> a, strided<const Real> b, index rows,
                 index columns, index depth, Real scale) {
    constexpr index width = lanes<Real>;
    for (index k = 0; k < depth; k += slice) {
        const index deep = std::min(slice, depth - k);
        const auto part = [&](index i, strided<const Real> of_a, index height) {
            return panel<Real>{c.from(i, 0), of_a, b.from(0, k), height, deep, scale};
        };
        index i = 0;
        for (; i + 2 * width <= rows; i += 2 * width)
            part(i, a.from(i, k), 2 * width).template add<2>(columns);
        if (i == rows) continue;

        // The last rows are padded with zeros to whole packs.
        const index rest = rows - i;
        const index height = rest > width ? 2 * width : width;
        std::array<Real, 2 * width * slice> padded;  // NOLINT(*-member-init)
        strided<const Real> last = a.from(i, k);
        if (rest != width) {
            std::fill_n(padded.data(), height * deep, Real{0});
            for (index r = 0; r < rest; ++r)
                for (index d = 0; d < deep; ++d)
                    *(padded.data() + r + d * height) = *last.from(r, d).data;
            last = {padded.data(), height};
        }
        if (rest > width)
            part(i, last, rest).template add<2>(columns);
        else
            part(i, last, rest).template add<1>(columns);
    }
}

}  // namespace detail

/// C += scale A B', where C is rows x columns, A is rows x depth and B is columns x depth.
inline void add_product(strided<double> c, strided<const double> a, strided<const double> b,
                        index rows, index columns, index depth, double scale = 1) {
    detail::add_product(c, a, b, rows, columns, depth, scale);
}
inline void add_product(strided<float> c, strided<const float> a, strided<const float> b,
                        index rows, index columns, index depth, float scale = 1) {
    detail::add_product(c, a, b, rows, columns, depth, scale);
}

/// A matrix or a block of one, to be read.
template <class Real>
using matrix_view = Eigen::Ref<const Eigen::MatrixX<Real>>;

/// C += scale A B', for whole matrices or blocks of them.
inline void add_product(Eigen::Ref<Eigen::MatrixXd> c, const matrix_view<double>& a,
                        const matrix_view<double>& b, double scale = 1) {
    assert(a.cols() == b.cols() && c.rows() == a.rows() && c.cols() == b.rows());
    add_product({c.data(), c.outerStride()}, {a.data(), a.outerStride()},
                {b.data(), b.outerStride()}, c.rows(), c.cols(), a.cols(), scale);
}
inline void add_product(Eigen::Ref<Eigen::MatrixXf> c, const matrix_view<float>& a,
                        const matrix_view<float>& b, float scale = 1) {
    assert(a.cols() == b.cols() && c.rows() == a.rows() && c.cols() == b.rows());
    add_product({c.data(), c.outerStride()}, {a.data(), a.outerStride()},
                {b.data(), b.outerStride()}, c.rows(), c.cols(), a.cols(), scale);
}

/// A B'
[[nodiscard]] inline Eigen::MatrixXd product(const matrix_view<double>& a,
                                             const matrix_view<double>& b) {
    Eigen::MatrixXd c = Eigen::MatrixXd::Zero(a.rows(), b.rows());
    add_product(c, a, b);
    return c;
}
[[nodiscard]] inline Eigen::MatrixXf product(const matrix_view<float>& a,
                                             const matrix_view<float>& b) {
    Eigen::MatrixXf c = Eigen::MatrixXf::Zero(a.rows(), b.rows());
    add_product(c, a, b);
    return c;
}

}  // namespace spikecube::math
