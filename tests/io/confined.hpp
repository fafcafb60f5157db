#pragma once

// Runs a check in a child process, whose limits and death do not touch the tests.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "support/check.hpp"

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SPIKECUBE_SANITIZED
#endif
#endif

namespace support {

/// The `waitpid` status of a child, which is 0 if `holds()` returns true and throws nothing.
int status_of_child(const auto& holds) {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        try {
            std::_Exit(holds() ? EXIT_SUCCESS : EXIT_FAILURE);
        } catch (const std::exception& failure) {
            std::cerr << failure.what() << '\n';
            std::_Exit(EXIT_FAILURE);
        }
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return status;
}

void limit(auto resource, rlim_t amount) {
    const rlimit both{amount, amount};
    sc::require(setrlimit(resource, &both) == 0, "the limit cannot be set");
}

/// Sanitizers reserve terabytes of addresses, and qemu-user ignores the cap. Under them this has
/// CTest report a skip.
inline bool can_cap_memory() {
#if defined(SPIKECUBE_SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    std::cout << "SKIPPED: needs a build without sanitizers\n";
    return false;
#else
    const auto is_kept = [] {
        limit(RLIMIT_AS, 1'000'000'000);
        rlimit now{};
        return getrlimit(RLIMIT_AS, &now) == 0 && now.rlim_cur == 1'000'000'000;
    };
    if (status_of_child(is_kept) == 0) return true;
    std::cout << "SKIPPED: needs a system that caps memory\n";
    return false;
#endif
}

bool holds_in_one_gigabyte(const auto& holds) {
    return status_of_child([&] {
               limit(RLIMIT_AS, 1'000'000'000);
               return holds();
           }) == 0;
}

}  // namespace support
