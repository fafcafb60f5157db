#pragma once

#include <algorithm>
#include <spikecube/core/types.hpp>
#include <string>
#include <string_view>

namespace spikecube {

/// What is to be predicted: a class or a number for each sample.
struct targets {
    list<double> values;        ///< per sample: the position of its class, or the number itself
    list<std::string> classes;  ///< the class names; none for regression

    [[nodiscard]] bool is_regression() const { return classes.empty(); }
    [[nodiscard]] index count() const { return values.count(); }
    [[nodiscard]] index class_of(index sample) const {
        require(sample >= 0 && sample < count(), "there is no target at position ", sample,
                " among ", count());
        return static_cast<index>(values[sample]);
    }

    /// How many scores a prediction has: one per class, or the one number.
    [[nodiscard]] index outputs() const { return std::max<index>(classes.count(), 1); }

    /// The number of samples in each class.
    [[nodiscard]] list<index> class_sizes() const {
        validate();
        list<index> sizes(classes.size());
        if (!is_regression())
            for (index i = 0; i < count(); ++i) ++sizes[class_of(i)];
        return sizes;
    }

    /// The samples of each class that has any. For regression, all the samples.
    [[nodiscard]] list<list<index>> members_by_class() const {
        list<index> keys;
        for (index i = 0; i < count(); ++i) keys.push_back(is_regression() ? 0 : class_of(i));
        return positions_by_key(keys);
    }

    void validate() const {
        const auto known = static_cast<double>(classes.size());
        for (index i = 0; i < count(); ++i) {
            require(std::abs(values[i]) <= double{std::numeric_limits<float>::max()},
                    "the target of sample ", i + 1, " is ", values[i],
                    ", but must be finite as a float");
            require(known == 0 ||
                        (values[i] >= 0 && values[i] < known && values[i] == std::floor(values[i])),
                    "sample ", i + 1, " has class ", values[i], ", but the classes are 0 to ",
                    known - 1);
        }
    }

    /// Whether there are samples, and all have one class or number.
    [[nodiscard]] bool all_alike() const {
        return count() > 0 && std::ranges::count(values, values[0]) == count();
    }

    /// Checks too that there is something to tell apart.
    void require_learnable() const {
        validate();
        require(count() > 0, "there are no targets to learn");
        if (!is_regression() && all_alike())
            fail("classification needs two classes, but all ", count(), " training samples are '",
                 classes[class_of(0)], "'");
    }

    /// Checks that the classes differ in name, or that the numbers are not all the same.
    void require_distinct() const {
        if (is_regression() && all_alike())
            fail("regression needs targets that differ, but all ", count(), " are ", values[0]);
        for (index c = 0; c < classes.count(); ++c)
            for (index earlier = 0; earlier < c; ++earlier)
                require(classes[earlier] != classes[c], "classes ", earlier, " and ", c,
                        " are both named '", classes[c], "'");
    }

    /// Appends a sample of the named class, which may be new.
    void add(std::string_view label) {
        const auto position = std::ranges::find(classes, label) - classes.begin();
        if (position == classes.count()) classes.emplace_back(label);
        values.push_back(static_cast<double>(position));
    }

    /// Appends a sample with a regression target.
    void add(double value) { values.push_back(value); }
};

/// A model's answer for one sample.
struct prediction {
    double value = 0;        ///< as in `targets::values`
    std::string label;       ///< the class name; empty for regression
    Eigen::VectorXf scores;  ///< per class, the largest winning; or the one number

    /// The value that a readout's scores stand for.
    [[nodiscard]] static double value_of(const Eigen::VectorXf& scores, bool is_regression) {
        return is_regression
                   ? static_cast<double>(scores[0])
                   : static_cast<double>(std::ranges::max_element(scores) - scores.begin());
    }

    [[nodiscard]] static prediction from(Eigen::VectorXf scores, const list<std::string>& classes) {
        const double value = value_of(scores, classes.empty());
        return {value, classes.empty() ? "" : classes[static_cast<index>(value)],
                std::move(scores)};
    }
};

}  // namespace spikecube
