#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/error.hpp>
#include <spikecube/core/targets.hpp>
#include <spikecube/core/types.hpp>
#include <string>

namespace spikecube {

/// A fact about each sample that does not change over time, such as age or sex.
struct static_variable {
    std::string name;
    list<double> values;  ///< per sample: a number or a category's position; NaN if missing
    list<std::string> categories{};  ///< none for a numeric variable

    void validate() const {
        const auto known = static_cast<double>(categories.size());
        for (index i = 1; const double value : values) {
            require(!std::isinf(value), "the ", name, " of sample ", i, " is ", value,
                    ", but must be finite, or NaN if it is missing");
            require(known == 0 || std::isnan(value) ||
                        (value >= 0 && value < known && value == std::floor(value)),
                    "the ", name, " of sample ", i, " is ", value, ", but its categories are 0 to ",
                    known - 1);
            ++i;
        }
    }
};

/// The fold of a sample that is never tested.
inline constexpr index training_only = -1;

/// Samples and what is known about them. Every member but `samples` may be left empty.
struct dataset {
    list<series> samples;  ///< the same channels in each, and any number of steps
    spikecube::targets targets{};
    list<channel> channels{};
    list<index> groups{};  ///< per sample: its subject or run
    list<index> folds{};   ///< per sample: the fold that tests it, or `training_only`
    list<static_variable> variables{};
    points neurons{};        ///< the cube that came with the data
    list<double> weights{};  ///< per sample: how much it counts in the ridge and deSNNs readouts

    [[nodiscard]] index count() const { return samples.count(); }
    [[nodiscard]] index channel_count() const { return samples.empty() ? 0 : samples[0].rows(); }

    /// The name of a channel, or its number from 1 if it has none.
    [[nodiscard]] std::string channel_name(index c) const {
        return c < channels.count() && !channels[c].name.empty() ? channels[c].name : text(c + 1);
    }

    /// Checks that the samples are usable and that all else matches them. Messages count from 1.
    void validate() const;

    /// The same, without reading the signals.
    void validate_description() const;

    /// Checks only that there are samples, and that every list has the length that they call for.
    void validate_sizes() const;

    /// `validate`, and that a study of it could find anything. A fold need not pass this.
    void validate_for_learning() const;

private:
    [[nodiscard]] bool signals_vary() const;
};

inline void dataset::validate_sizes() const {
    require(!samples.empty(), "the data set has no samples");
    require(channels.empty() || channels.count() == channel_count(), "the data set names ",
            channels.count(), " channels, but sample 1 has ", channel_count());
    const auto require_one_each = [&](std::string_view what, index found) {
        require(found == 0 || found == count(), "the data set has ", count(), " samples but ",
                found, " ", what);
    };
    require_one_each("targets", targets.count());
    require_one_each("groups", groups.count());
    require_one_each("folds", folds.count());
    require_one_each("weights", weights.count());
    for (const auto& variable : variables)
        require_one_each("values of " + variable.name, variable.values.count());
}

inline void dataset::validate_description() const {
    validate_sizes();
    targets.validate();
    for (const auto& variable : variables) variable.validate();
    for (const double weight : weights) require_positive("a sample's weight", weight);
    for (const channel& each : channels) each.validate();
}

inline void dataset::validate() const {
    validate_description();
    validate_samples({samples.begin(), samples.end()}, "sample", channels);
}

inline bool dataset::signals_vary() const {
    for (const series& x : samples)
        for (index t = 0; t < x.cols(); ++t)
            for (index c = 0; c < x.rows(); ++c)
                if (x(c, t) != samples[0](c, 0)) return true;
    return false;
}

inline void dataset::validate_for_learning() const {
    validate();
    targets.require_distinct();
    require(signals_vary(), "there is nothing to learn from: each of the ", channel_count(),
            " channels keeps one value throughout all ", count(), " samples");
}

/// Some of a data set's samples: all that a model may learn from. The data set must outlive it.
class subset {
public:
    /// Every sample.
    subset(const dataset& all) : subset(all, indices(all.count())) {}  // NOLINT(*-explicit-*)

    subset(const dataset& all, list<index> members) : all_(&all), members_(std::move(members)) {
        for (const index i : members_) {
            require(i >= 0 && i < all.count(), "there is no sample at position ", i,
                    " of a data set of ", all.count());
            samples_.emplace_back(all.samples[i]);
        }
    }

    /// A temporary data set would be gone too soon. It still converts, as an argument of a call.
    explicit subset(const dataset&&) = delete;
    subset(const dataset&&, list<index>) = delete;

    [[nodiscard]] index count() const { return members_.count(); }
    [[nodiscard]] const list<index>& members() const { return members_; }
    [[nodiscard]] const series_refs& samples() const { return samples_; }
    [[nodiscard]] const dataset& whole() const { return *all_; }
    [[nodiscard]] const points& neurons() const { return all_->neurons; }

    /// One per row of the samples, named by number where the data set names none.
    [[nodiscard]] list<channel> channels() const {
        list<channel> named = all_->channels;
        named.resize(all_->channel_count());
        for (index c = 0; c < named.count(); ++c) named[c].name = all_->channel_name(c);
        return named;
    }

    /// The members as a data set of their own, with `change` applied to each signal.
    template <class Change = std::identity>
    [[nodiscard]] dataset copy(const Change& change = {}) const {
        all_->validate_sizes();
        const auto own = [&](const auto& values) {
            return values.empty() ? values : pick(values, members_);
        };
        dataset part{{},
                     {own(all_->targets.values), all_->targets.classes},
                     channels(),
                     groups(),
                     own(all_->folds),
                     all_->variables,
                     neurons(),
                     weights()};
        for (const series& x : samples_) part.samples.push_back(change(x));
        for (static_variable& variable : part.variables) variable.values = own(variable.values);
        return part;
    }

    /// Checks that the members can be given to a model that was fitted to these channels.
    void validate_signals(const list<channel>& expected) const {
        require(count() > 0, "there are no samples");
        for (const index i : members_)
            validate_signal(all_->samples[i], expected.count(), "sample " + std::to_string(i + 1),
                            expected);
        // Other channels, or the same in another order, would otherwise give wrong answers
        // silently.
        for (index c = 0; c < std::min(all_->channels.count(), expected.count()); ++c) {
            const std::string& own = all_->channels[c].name;
            if (own == expected[c].name) continue;
            require(may_be_one(own, expected[c].name) &&
                        std::ranges::count(expected, own, &channel::name) == 0,
                    "channel ", c + 1, " is ", own, ", but the model was fitted with ",
                    expected[c].name, " there; if they are the same, rename it");
        }
    }

    /// Empty if the data set has none.
    [[nodiscard]] list<index> groups() const {
        return all_->groups.empty() ? list<index>{} : pick(all_->groups, members_);
    }

    /// Likewise.
    [[nodiscard]] list<double> weights() const {
        return all_->weights.empty() ? list<double>{} : pick(all_->weights, members_);
    }

    /// The members' targets, checked to be something that can be learnt.
    [[nodiscard]] spikecube::targets targets() const {
        require(count() > 0, "there are no training samples");
        require(all_->targets.count() > 0, "the data set has no labels or targets to learn");
        all_->validate_sizes();
        spikecube::targets own{pick(all_->targets.values, members_), all_->targets.classes};
        own.require_learnable();
        return own;
    }

private:
    const dataset* all_;
    list<index> members_;
    series_refs samples_;
};

}  // namespace spikecube
