#pragma once

#include <functional>
#include <ostream>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::testing {

struct broken_promise {
    std::string promise;
    std::string evidence;
};

/// Which of its concept's promises a policy keeps. It is true if none is broken, and prints those
/// that are, so it suits the assertion of any test framework.
struct [[nodiscard]] verdict {
    std::string policy;
    list<std::string> kept{};
    list<broken_promise> broken{};

    explicit operator bool() const { return broken.empty(); }

    /// Tries one promise, which is broken if the trial throws. Returns whether it was kept.
    bool check(std::string promise, const std::function<void()>& trial) {
        try {
            trial();
        } catch (const std::exception& cause) {
            broken.push_back({std::move(promise), cause.what()});
            return false;
        }
        kept.push_back(std::move(promise));
        return true;
    }

    /// Throws an `error` that lists the broken promises, if there are any.
    void require_kept() const { require(broken.empty(), *this); }

    friend std::ostream& operator<<(std::ostream& out, const verdict& found) {
        if (found) return out << found.policy << " keeps all " << found.kept.size() << " promises";
        out << found.policy << " breaks " << found.broken.size() << " of "
            << found.kept.size() + found.broken.size() << " promises:";
        for (const auto& [promise, evidence] : found.broken)
            out << "\n- " << promise << ": " << evidence;
        return out;
    }
};

}  // namespace spikecube::testing
