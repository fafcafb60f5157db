#pragma once

#include <spikecube/core/types.hpp>

namespace spikecube::testing::detail {

/// Lets one piece of code run a policy on single floats, and on packs of them.
template <class V>
struct lanes {
    static constexpr index count = 1;
    static float load(const float* from) { return *from; }
    static void store(float value, float* to) { *to = value; }
};

template <>
struct lanes<simd::pack> {
    static constexpr index count = simd::width;
    static simd::pack load(const float* from) { return simd::pack::load(from); }
    static void store(simd::pack values, float* to) { values.store(to); }
};

}  // namespace spikecube::testing::detail
