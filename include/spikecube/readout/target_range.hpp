#pragma once

#include <cmath>
#include <limits>
#include <spikecube/readout/concept.hpp>

namespace spikecube::readout::detail {

/// The targets that a scorer which keeps its samples can take and give.
struct target_range {
    bool is_regression = false;
    index classes = 0;  ///< 0 if unknown: files do not hold it

    /// Checks the target of a further sample, which may be of the next new class.
    void admit(double target) {
        require(std::abs(target) <= double{std::numeric_limits<float>::max()},
                "a target must be finite as a float, but is ", target);
        if (is_regression) return;
        const index most = classes > 0 ? classes : std::numeric_limits<int>::max();
        require(target >= 0 && target <= static_cast<double>(most) && target == std::floor(target),
                "a class must be a whole number from 0 to ", most, ", but is ", target);
        if (classes > 0 && static_cast<index>(target) == classes) ++classes;
    }

    /// Checks that there is a score per output, or at least one for each sample's `target`.
    void require_scores(const Eigen::VectorXf& scores, const auto& samples) const {
        if (is_regression || classes > 0) {
            require_score_count(scores, is_regression ? 1 : classes);
            return;
        }
        for (const auto& each : samples)
            require(each.target < static_cast<double>(scores.size()), "the readout knows class ",
                    each.target, ", but is asked for ", scores.size(), " scores");
    }
};

}  // namespace spikecube::readout::detail
