#pragma once

#include <spikecube/core/formulas.hpp>

namespace spikecube {

/// Counts of (true class, predicted class), and the scores that follow from them. A class's ratio
/// of nothing is 0, and averages leave out the classes that were not tested.
struct confusion {
    Eigen::MatrixX<index> counts;

    [[nodiscard]] double accuracy() const {
        require_tests();
        return ratio(sum_over(counts.rows(), [&](index c) { return hits_of(c); }), tests());
    }
    [[nodiscard]] double precision(index c) const { return ratio(hits_of(c), predictions_of(c)); }
    [[nodiscard]] double recall(index c) const { return ratio(hits_of(c), tests_of(c)); }
    [[nodiscard]] double f_score(index c) const {
        return ratio(2 * hits_of(c), tests_of(c) + predictions_of(c));
    }

    /// The mean recall.
    [[nodiscard]] double balanced_accuracy() const { return mean_of(&confusion::recall); }
    [[nodiscard]] double mean_precision() const { return mean_of(&confusion::precision); }
    [[nodiscard]] double mean_f_score() const { return mean_of(&confusion::f_score); }

private:
    void require_class(index c) const {
        require(counts.rows() == counts.cols(), "a confusion matrix must be square, but is ",
                counts.rows(), " by ", counts.cols());
        require(c >= 0 && c < counts.rows(), "there is no class ", c, " among ", counts.rows());
    }
    void require_tests() const { require(tests() > 0, "there are no tests to score"); }

    [[nodiscard]] index tests() const {
        return sum_over(counts.rows(), [&](index c) { return tests_of(c); });
    }
    [[nodiscard]] index hits_of(index c) const {
        require_class(c);
        return counts(c, c);
    }
    [[nodiscard]] index tests_of(index c) const {
        require_class(c);
        return sum_over(counts.cols(), [&](index predicted) { return counts(c, predicted); });
    }
    [[nodiscard]] index predictions_of(index c) const {
        require_class(c);
        return sum_over(counts.rows(), [&](index truth) { return counts(truth, c); });
    }

    static double ratio(auto part, index whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }

    [[nodiscard]] double mean_of(double (confusion::*score)(index) const) const {
        require_tests();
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
