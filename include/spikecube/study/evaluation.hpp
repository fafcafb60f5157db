#pragma once

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <optional>
#include <ostream>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/health.hpp>
#include <spikecube/study/confusion.hpp>
#include <string>

namespace spikecube {

/// One test of one sample.
struct outcome {
    index sample = 0;
    index fold = 0;
    double truth = 0;  ///< as in `targets::values`
    prediction predicted;
};

/// The error of forecasting a target by one channel's last value: what a forecast has to beat.
struct persistence {
    std::string channel;
    double rmse_tested = 0;
    double rmse_all = 0;
};

/// What cross-validation found.
struct evaluation {
    list<std::string> classes;  ///< none for regression
    list<outcome> outcomes;     ///< fold by fold
    std::string scheme{};
    index folds = 0;
    std::optional<persistence> repeat_last_value{};  ///< if that does better than the mean target

    std::optional<spikecube::health>
        health{};  ///< of the first fold's cube, on its training samples

    [[nodiscard]] spikecube::confusion confusion() const {
        require(!outcomes.empty(), "there are no tests to score");
        require(!classes.empty(), "a regression has no classes to count; use rmse()");
        spikecube::confusion table{tabulate<Eigen::MatrixX<index>>(classes.count(), classes.count(),
                                                                   [](index, index) { return 0; })};
        const auto last = static_cast<double>(classes.count() - 1);
        for (const outcome& o : outcomes) {
            require_within("a true class", o.truth, 0, last);
            require_within("a predicted class", o.predicted.value, 0, last);
            ++table.counts(static_cast<index>(o.truth), static_cast<index>(o.predicted.value));
        }
        return table;
    }

    [[nodiscard]] double accuracy() const { return confusion().accuracy(); }
    [[nodiscard]] double balanced_accuracy() const { return confusion().balanced_accuracy(); }

    /// The one figure by which models are compared, and its name.
    [[nodiscard]] double score() const { return classes.empty() ? rmse() : balanced_accuracy(); }
    [[nodiscard]] std::string metric() const {
        return classes.empty() ? "RMSE" : "balanced accuracy";
    }

    [[nodiscard]] double rmse() const {
        require(classes.empty(), "a classification has no RMSE; use balanced_accuracy()");
        require(!outcomes.empty(), "there are no tests to score");
        double sum = 0;
        for (const outcome& o : outcomes) sum += squared(o.predicted.value - o.truth);
        return std::sqrt(sum / static_cast<double>(outcomes.size()));
    }
};

/// The channel whose last value is nearest to a regression's targets, if it beats their mean.
[[nodiscard]] inline std::optional<persistence> persistence_of(const dataset& data,
                                                               const list<outcome>& tested) {
    if (!data.targets.is_regression()) return std::nullopt;
    const list<double>& goals = data.targets.values;
    const auto squared_error = [&](index i, index channel) {
        const series& x = data.samples[i];
        return squared(double{x(channel, x.cols() - 1)} - goals[i]);
    };
    list<double> all(data.channel_count());
    for (index i = 0; i < data.count(); ++i)
        for (index c = 0; c < all.count(); ++c) all[c] += squared_error(i, c);
    const index best = best_by(all.count(), [&](index c) { return -all[c]; });
    const double mean = sum_over(goals.count(), [&](index i) { return goals[i]; }) /
                        static_cast<double>(goals.size());
    if (all[best] >= sum_over(goals.count(), [&](index i) { return squared(goals[i] - mean); }))
        return std::nullopt;
    double on_tested = 0;
    for (const outcome& o : tested) on_tested += squared_error(o.sample, best);
    return persistence{data.channel_name(best),
                       std::sqrt(on_tested / static_cast<double>(tested.size())),
                       std::sqrt(all[best] / static_cast<double>(data.count()))};
}

namespace detail {

inline void print_classes(std::ostream& out, const evaluation& result) {
    const confusion table = result.confusion();
    out << std::fixed << std::setprecision(3) << "balanced accuracy " << table.balanced_accuracy()
        << ", accuracy " << table.accuracy() << ", mean F-score " << table.mean_f_score() << "\n\n";
    const auto width_of = [](const std::string& name) {
        return static_cast<int>(std::max<std::size_t>(name.size(), 5)) + 2;
    };
    int first = 0;
    for (const std::string& name : result.classes) first = std::max(first, width_of(name));
    out << std::left << std::setw(first) << "class" << std::right
        << "precision  recall  F-score  | predicted as\n"
        << std::setw(first + 29) << "|";
    for (const std::string& name : result.classes) out << std::setw(width_of(name)) << name;
    for (index c = 0; c < result.classes.count(); ++c) {
        out << '\n'
            << std::left << std::setw(first) << result.classes[c] << std::right << std::setw(9)
            << table.precision(c) << std::setw(8) << table.recall(c) << std::setw(9)
            << table.f_score(c) << "  |";
        for (index p = 0; p < result.classes.count(); ++p)
            out << std::setw(width_of(result.classes[p])) << table.counts(c, p);
    }
    out << '\n';
}

inline void print_errors(std::ostream& out, const evaluation& result) {
    out << std::setprecision(3) << "RMSE " << result.rmse() << '\n';
    if (const auto& naive = result.repeat_last_value)
        out << "repeating the last value of " << naive->channel << ": RMSE " << naive->rmse_tested
            << " on these tests, " << naive->rmse_all << " on all samples\n";
}

}  // namespace detail

inline std::ostream& operator<<(std::ostream& out, const evaluation& result) {
    std::ostringstream report;
    report << result.outcomes.size() << " tests in " << result.folds
           << (result.folds == 1 ? " fold: " : " folds: ") << result.scheme << '\n';
    if (result.health) report << "cube: " << *result.health << '\n';
    if (result.classes.empty())
        detail::print_errors(report, result);
    else
        detail::print_classes(report, result);
    return out << report.str();
}

}  // namespace spikecube
