#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/snr.hpp>
#include <spikecube/study/centred_signal.hpp>
#include <variant>

namespace spikecube {

/// Someone to build a model for.
struct person {
    series signal;
    /// Static variables by name, each a number or a category. Any may be left out.
    std::map<std::string, std::variant<double, std::string>> facts{};
};

/// A data set's sample as a person, without its target.
[[nodiscard]] inline person person_at(const dataset& data, index sample) {
    require(sample >= 0 && sample < data.count(), "there is no sample at position ", sample,
            " of a data set of ", data.count());
    data.validate_sizes();
    person who{data.samples[sample]};
    for (const static_variable& variable : data.variables) {
        variable.validate();
        const auto& [name, values, categories] = variable;
        if (values.empty() || std::isnan(values[sample])) continue;
        if (categories.empty())
            who.facts[name] = values[sample];
        else
            who.facts[name] = categories[static_cast<index>(values[sample])];
    }
    return who;
}

/// The known people, among whom a new person's neighbours are found.
class cohort {
public:
    explicit cohort(const subset& known)
        : data_(known.copy()), importance_(data_.variables.count()) {
        static_cast<void>(known.targets());
        data_.validate();
        for (index v = 0; static_variable & variable : data_.variables) {
            if (variable.values.empty()) variable.values.assign(data_.samples.size(), std::nan(""));
            importance_[v++] = importance_of(variable);
        }
    }

    [[nodiscard]] const dataset& data() const { return data_; }
    /// Per static variable: its signal-to-noise ratio, or that of its most telling category.
    [[nodiscard]] const Eigen::ArrayXd& importance() const { return importance_; }

    /// To each known person, over the static variables with these weights (Doborjeh 2018, eq. 7-2).
    /// Every variable is scaled so that two people differ by 1 in mean square, and a missing value
    /// differs by that.
    [[nodiscard]] Eigen::ArrayXd distances(const person& who, const Eigen::ArrayXd& weights) const {
        for (const auto& [name, fact] : who.facts)
            require(std::ranges::count(data_.variables, name, &static_variable::name) > 0,
                    "the known people have no static variable '", name, "'");
        require(weights.size() == data_.variables.count(), "there are ", data_.variables.size(),
                " static variables, but ", weights.size(), " weights");
        for (const double weight : span_of(weights))
            require_at_least("a static variable's weight", weight, 0);
        Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(data_.count());
        for (index v = 0; v < weights.size(); ++v)
            if (const auto fact = who.facts.find(data_.variables[v].name); fact != who.facts.end())
                squares += weights[v] * squared_gaps(data_.variables[v], fact->second);
        const double total = std::max(weights.sum(), 1e-300);
        return tabulate(squares.size(), [&](index i) { return std::sqrt(squares[i] / total); });
    }

    /// Of a signal with each known person's (eq. 7-3): the mean over the channels, on the steps
    /// that both have.
    [[nodiscard]] Eigen::ArrayXd correlations(const series& signal) const {
        validate_signal(signal, data_.channel_count(), "the signal", data_.channels);
        const detail::centred_signal whole(signal, signal.cols());
        return tabulate(data_.count(), [&](index i) {
            const index steps = std::min(signal.cols(), data_.samples[i].cols());
            const detail::centred_signal other(data_.samples[i], steps);
            return steps == signal.cols()
                       ? whole.correlation(other)
                       : detail::centred_signal(signal, steps).correlation(other);
        });
    }

private:
    /// Per known person: `of(value)`, or NaN if the value is missing.
    static Eigen::ArrayXd map_known(const static_variable& variable, const auto& of) {
        return tabulate(variable.values.count(), [&](index i) {
            const double value = variable.values[i];
            return std::isnan(value) ? value : static_cast<double>(of(value));
        });
    }

    /// The mean of the values that are not NaN.
    static double mean_known(const Eigen::ArrayXd& values) {
        double sum = 0;
        double count = 0;
        for (const double value : span_of(values))
            if (!std::isnan(value)) {
                sum += value;
                ++count;
            }
        return sum / count;
    }

    static Eigen::ArrayXd membership(const static_variable& variable, index category) {
        return map_known(variable, [&](double x) { return x == static_cast<double>(category); });
    }

    [[nodiscard]] double importance_of(const static_variable& variable) const {
        if (variable.categories.empty())
            return math::signal_to_noise(map_known(variable, std::identity{}), data_.targets);
        double most = 0;
        for (index k = 0; k < variable.categories.count(); ++k)
            most = std::max(most, math::signal_to_noise(membership(variable, k), data_.targets));
        return most;
    }

    static Eigen::ArrayXd squared_gaps(const static_variable& variable,
                                       const std::variant<double, std::string>& fact) {
        const auto& [name, values, categories] = variable;
        require(std::holds_alternative<double>(fact) == categories.empty(), "the static variable '",
                name, "' is ", categories.empty() ? "a number" : "a category",
                " for the known people");
        Eigen::ArrayXd gaps;
        double usual = 1;  // the mean squared gap between two known people
        if (categories.empty()) {
            const double own = std::get<double>(fact);
            require(!std::isinf(own), "the static variable '", name, "' is infinite: ", own);
            gaps = map_known(variable, [&](double x) { return squared(x - own); });
            const double mean = mean_known(map_known(variable, std::identity{}));
            usual =
                2 * mean_known(map_known(variable, [&](double x) { return squared(x - mean); }));
        } else {
            const auto own = static_cast<double>(
                std::ranges::find(categories, std::get<std::string>(fact)) - categories.begin());
            gaps = map_known(variable, [&](double x) { return x != own; });
            for (index k = 0; k < categories.count(); ++k)
                usual -= squared(mean_known(membership(variable, k)));
        }
        double largest = 0;
        for (const double x : values) largest = std::fmax(largest, x * x);
        if (!(usual > 1e-24 * largest)) return Eigen::ArrayXd::Zero(gaps.size());
        return tabulate(gaps.size(),
                        [&](index i) { return std::isnan(gaps[i]) ? 1 : gaps[i] / usual; });
    }

    dataset data_;
    Eigen::ArrayXd importance_;
};

}  // namespace spikecube
