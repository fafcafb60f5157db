#pragma once

#include <atomic>
#include <spikecube/testing/verdict.hpp>
#include <thread>

#include "support/check.hpp"

namespace support {

/// Checks that a promise with these words is among the broken ones.
inline void check_breaks(const sc::testing::verdict& found, std::string_view words) {
    INFO("expected '" << words << "' in: " << found);
    CHECK(std::ranges::any_of(found.broken, [&](const sc::testing::broken_promise& each) {
        return each.promise.find(words) != std::string::npos;
    }));
}

/// Another number at every call, as from a hidden generator.
inline float restless() {
    static std::atomic<int> calls = 0;
    return static_cast<float>(++calls % 1009) / 1009;
}

/// The value itself, unless another thread uses the one scratch variable meanwhile.
inline float through_shared_scratch(float value) {
    static std::atomic<float> scratch = 0;
    scratch = value;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    return scratch;
}

}  // namespace support
