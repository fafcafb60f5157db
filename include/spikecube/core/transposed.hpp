#pragma once

#include <algorithm>
#include <spikecube/core/types.hpp>

namespace spikecube {

/// The transpose, made a square at a time. Eigen's own passes over a long signal once per channel.
[[nodiscard]] inline series transposed(const Eigen::Ref<const series>& x) {
    constexpr index side = 16;
    series y(x.cols(), x.rows());
    const auto square = [&](index r, index c) {
        if (r + side <= x.rows() && c + side <= x.cols()) {
            Eigen::Matrix<float, side, side> part = x.block<side, side>(r, c);
            part.transposeInPlace();
            y.block<side, side>(c, r) = part;
        } else {
            for (index i = r; i < std::min(r + side, x.rows()); ++i)
                for (index j = c; j < std::min(c + side, x.cols()); ++j) y(j, i) = x(i, j);
        }
    };
    constexpr index band = 16 * side;  // of columns, so that both matrices are walked in long runs
    for (index first = 0; first < x.cols(); first += band)
        for (index r = 0; r < x.rows(); r += side)
            for (index c = first; c < std::min(first + band, x.cols()); c += side) square(r, c);
    return y;
}

}  // namespace spikecube
