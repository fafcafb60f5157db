#pragma once

#include <spikecube/core/formulas.hpp>

namespace spikecube {

/// Counts of (true class, predicted class), and the scores that follow from them. A ratio of
/// nothing is 0, and averages leave out the classes that were not tested.
struct confusion {
    Eigen::MatrixX<index> counts;

    [[nodiscard]] double accuracy() const {
        return ratio(sum_over(counts.rows(), [&](index c) { return counts(c, c); }),
                     sum_over(counts.rows(), [&](index c) { return tests_of(c); }));
    }
    [[nodiscard]] double precision(index c) const { return ratio(counts(c, c), predictions_of(c)); }
    [[nodiscard]] double recall(index c) const { return ratio(counts(c, c), tests_of(c)); }
    [[nodiscard]] double f_score(index c) const {
        return ratio(2 * counts(c, c), tests_of(c) + predictions_of(c));
    }

    /// The mean recall.
    [[nodiscard]] double balanced_accuracy() const { return mean_of(&confusion::recall); }
    [[nodiscard]] double mean_precision() const { return mean_of(&confusion::precision); }
    [[nodiscard]] double mean_f_score() const { return mean_of(&confusion::f_score); }

private:
    [[nodiscard]] index tests_of(index c) const {
        return sum_over(counts.cols(), [&](index predicted) { return counts(c, predicted); });
    }
    [[nodiscard]] index predictions_of(index c) const {
        return sum_over(counts.rows(), [&](index truth) { return counts(truth, c); });
    }

    static double ratio(auto part, index whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }

    [[nodiscard]] double mean_of(double (confusion::*score)(index) const) const {
        double sum = 0;
        index tested = 0;
        for (index c = 0; c < counts.rows(); ++c) {
            if (tests_of(c) == 0) continue;
            sum += (this->*score)(c);
            ++tested;
        }
        return ratio(sum, tested);
    }
};

}  // namespace spikecube
