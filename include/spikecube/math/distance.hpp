#pragma once

#include <spikecube/core/formulas.hpp>
#include <spikecube/core/simd.hpp>

namespace spikecube::math {

/// The sum of the squared differences of two runs of `count` numbers.
[[nodiscard]] inline float squared_gap(const float* a, const float* b, index count) {
    simd::pack squares;
    index k = 0;
    for (; k + simd::width <= count; k += simd::width)
        squares += squared(simd::pack::load(a + k) - simd::pack::load(b + k));
    float sum = simd::sum(squares);
    for (; k < count; ++k) sum += squared(a[k] - b[k]);
    return sum;
}

}  // namespace spikecube::math
