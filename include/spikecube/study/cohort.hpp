#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <spikecube/core/dataset.hpp>
#include <spikecube/math/snr.hpp>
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
        Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(data_.count());
        for (index v = 0; v < weights.size(); ++v)
            if (const auto fact = who.facts.find(data_.variables[v].name); fact != who.facts.end())
                squares += weights[v] * squared_gaps(data_.variables[v], fact->second);
        return (squares / std::max(weights.sum(), 1e-300)).sqrt();
    }

    /// Of a signal with each known person's (eq. 7-3): the mean over the channels, on the steps
    /// that both have.
    [[nodiscard]] Eigen::ArrayXd correlations(const series& signal) const {
        validate_signal(signal, data_.channel_count(), "the signal", data_.channels);
        return Eigen::ArrayXd::NullaryExpr(data_.count(), [&](index i) {
            const index steps = std::min(signal.cols(), data_.samples[i].cols());
            const Eigen::ArrayXXd a = standardised(signal.leftCols(steps));
            return (a * standardised(data_.samples[i].leftCols(steps))).sum() /
                   static_cast<double>(a.rows());
        });
    }

private:
    static Eigen::ArrayXXd standardised(const series& signal) {
        Eigen::ArrayXXd x = (signal.colwise() - signal.col(0)).cast<double>();
        x.colwise() -= x.rowwise().mean().eval();
        return x.colwise() * x.square().rowwise().sum().max(1e-300).sqrt().inverse().eval();
    }

    static Eigen::ArrayXd values_of(const static_variable& variable) {
        return Eigen::Map<const Eigen::ArrayXd>(variable.values.data(), variable.values.count());
    }

    [[nodiscard]] double importance_of(const static_variable& variable) const {
        const Eigen::ArrayXd values = values_of(variable);
        if (variable.categories.empty()) return math::signal_to_noise(values, data_.targets);
        double most = 0;
        for (index k = 0; k < variable.categories.count(); ++k)
            most =
                std::max(most, math::signal_to_noise(
                                   values.isNaN().select(
                                       values, (values == static_cast<double>(k)).cast<double>()),
                                   data_.targets));
        return most;
    }

    static Eigen::ArrayXd squared_gaps(const static_variable& variable,
                                       const std::variant<double, std::string>& fact) {
        const auto& [name, all, categories] = variable;
        require(std::holds_alternative<double>(fact) == categories.empty(), "the static variable '",
                name, "' is ", categories.empty() ? "a number" : "a category",
                " for the known people");
        const Eigen::ArrayXd values = values_of(variable);
        const auto known = static_cast<double>((!values.isNaN()).count());
        Eigen::ArrayXd gaps;
        double usual = 0;  // the mean squared gap between two known people
        if (categories.empty()) {
            require(!std::isinf(std::get<double>(fact)), "the static variable '", name,
                    "' is infinite: ", std::get<double>(fact));
            gaps = (values - std::get<double>(fact)).square();
            usual =
                2 *
                values.isNaN()
                    .select(0, (values - values.isNaN().select(0, values).sum() / known).square())
                    .sum() /
                known;
        } else {
            const auto own = static_cast<double>(
                std::ranges::find(categories, std::get<std::string>(fact)) - categories.begin());
            gaps = values.isNaN().select(values, (values != own).cast<double>());
            usual = 1;
            for (index k = 0; k < categories.count(); ++k)
                usual -= std::pow(
                    static_cast<double>((values == static_cast<double>(k)).count()) / known, 2);
        }
        if (!(usual > 1e-24 * values.isNaN().select(0, values.square()).maxCoeff()))
            return Eigen::ArrayXd::Zero(values.size());
        return gaps.isNaN().select(1, gaps / usual);
    }

    dataset data_;
    Eigen::ArrayXd importance_;
};

}  // namespace spikecube
