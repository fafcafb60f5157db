#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/space/electrodes.hpp>
#include <spikecube/synthetic/waves.hpp>

namespace spikecube::synthetic {

[[nodiscard]] inline list<std::string> thesis_electrodes() {
    return {"Fp1", "Fp2", "Fz",  "F3", "F4", "F7", "F8", "Cz", "C3", "C4", "CP3", "CPz", "CP4",
            "FC3", "FCz", "FC4", "T3", "T4", "T5", "T6", "Pz", "P3", "P4", "O1",  "O2",  "Oz"};
}

/// Event-related EEG of a go/no-go task, in microvolts, one sample per person. By default it has
/// the shape of the study in Doborjeh (2018, section 4.4). Every person has an N2 and a P3 wave, an
/// alpha rhythm and 1/f background, all spread over the scalp from cortical sources. From each
/// class to the next the P3 is smaller and later, the N2 smaller, and frontal theta stronger.
struct eeg {
    list<index> class_sizes{21, 29, 18};
    list<std::string> electrodes = thesis_electrodes();
    index steps = 75;
    float rate_hz = 100;
    float effect = 1;  ///< scales the differences between classes; at 0 there are none
    float noise = 1;   ///< scales the background
    list<std::string> informative{};  ///< if any are named, only these electrodes differ by class
    seed_type seed = 1;

    void validate() const {
        require(!class_sizes.empty(), "eeg.class_sizes is empty");
        for (const index size : class_sizes)
            require_within("each of eeg.class_sizes", static_cast<double>(size), 1, 1e8);
        require(!electrodes.empty(), "eeg.electrodes is empty");
        for (const std::string& name : electrodes)
            require(space::electrode(name).has_value(), name, " is not a 10-10 electrode");
        for (const std::string& name : informative)
            require(std::ranges::count(electrodes, name) > 0, name, " is not among eeg.electrodes");
        require_within("eeg.steps", static_cast<double>(steps), 1, 1e8);
        require_signal_size("the EEG", std::reduce(class_sizes.begin(), class_sizes.end()),
                            electrodes.count(), steps);
        require_at_least("eeg.rate_hz", rate_hz, 30);
        require_at_least("eeg.effect", effect, 0);
        require_at_least("eeg.noise", noise, 0);
    }
};

namespace detail {

class eeg_maker {
public:
    explicit eeg_maker(const eeg& settings)
        : settings_(settings),
          scalp_(3, settings.electrodes.count()),
          differs_(scalp_.cols()),
          seconds_(clock_of(settings.steps, settings.rate_hz)) {
        for (index c = 0; const std::string& name : settings.electrodes) {
            scalp_.col(c) = *space::electrode(name);
            differs_[c++] =
                settings.informative.empty() || std::ranges::count(settings.informative, name) > 0
                    ? 1
                    : 0;
        }
    }

    /// `severity` runs from 0 in the first class to `effect` in the last.
    [[nodiscard]] series person(float severity, seed_type seed) const {
        const series usual = evoked(0, generator(seed));
        const series own = evoked(severity, generator(seed));
        const series noise = background(generator(seed + 1));
        return tabulate<series>(usual.rows(), usual.cols(), [&](index c, index t) {
            return usual(c, t) + differs_[c] * (own(c, t) - usual(c, t)) +
                   settings_.noise * noise(c, t);
        });
    }

private:
    /// Adds a source's signal, as the electrodes see it.
    void add(series& sum, const point& source, float size, const Eigen::ArrayXf& wave,
             float reach_mm = 45) const {
        const Eigen::VectorXf gains = nearness(scalp_, source, reach_mm);
        for (index t = 0; t < sum.cols(); ++t) sum.col(t) += (size * wave[t]) * gains;
    }

    [[nodiscard]] Eigen::ArrayXf bump(float at, float width) const {
        return exponentials(seconds_.size(),
                            [&](index t) { return squared((seconds_[t] - at) / width) * -0.5F; });
    }

    [[nodiscard]] series evoked(float severity, generator random) const {
        const float size = std::exp(0.15F * random.normal());
        const float delay = 0.012F * random.normal();
        const float theta_turns = random.uniform();
        series sum = series::Zero(scalp_.cols(), settings_.steps);
        add(sum, {0, 10, 60}, -8 * size * (1 - 0.6F * severity), bump(0.22F + delay, 0.025F));
        add(sum, {0, -55, 55}, 16 * size * (1 - 0.4F * severity),
            bump(0.34F + delay + 0.1F * severity, 0.055F));
        add(sum, {0, 40, 40}, 1 + 3 * severity, rhythm(seconds_, 6, theta_turns));
        return sum;
    }

    [[nodiscard]] series background(generator random) const {
        const float alpha_hz = random.uniform(9, 11.5F);
        const float alpha_size = random.uniform(1, 4);
        series sum = series::Zero(scalp_.cols(), settings_.steps);
        add(sum, {0, -90, 15}, alpha_size, rhythm(seconds_, alpha_hz, random.uniform()));
        for (int k = 0; k < 12; ++k) {
            const point source = scalp_.col(random.below(scalp_.cols()));
            add(sum, source, 1, pink(random), 30);
        }
        sum += 0.3F * random.normal(sum.rows(), sum.cols());
        return sum;
    }

    /// Noise whose power falls as 1/f: a sum of relaxations, each four times as slow as the last.
    [[nodiscard]] Eigen::ArrayXf pink(generator& random) const {
        Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(settings_.steps);
        for (const float seconds : {0.01F, 0.04F, 0.16F, 0.64F}) {
            const float kept = std::exp(-1 / (seconds * settings_.rate_hz));
            for (float level = random.normal(); float& value : span_of(sum)) {
                level = kept * level + std::sqrt(1 - kept * kept) * random.normal();
                value += 0.7F * level;
            }
        }
        return sum;
    }

    const eeg& settings_;
    points scalp_;
    Eigen::VectorXf differs_;
    Eigen::ArrayXf seconds_;
};

}  // namespace detail

/// Labelled EEG, with the classes "group 1", "group 2", ...
[[nodiscard]] inline dataset generate(const eeg& settings) {
    settings.validate();
    const detail::eeg_maker maker(settings);
    const auto last = static_cast<float>(std::max<index>(settings.class_sizes.count() - 1, 1));
    dataset data;
    for (const std::string& name : settings.electrodes) data.channels.push_back({name});
    for (index c = 0; c < settings.class_sizes.count(); ++c)
        for (index k = 0; k < settings.class_sizes[c]; ++k) {
            const float severity = settings.effect * static_cast<float>(c) / last;
            data.samples.push_back(maker.person(severity, derive(settings.seed, data.count())));
            data.targets.add(text("group ", c + 1));
        }
    return data;
}

}  // namespace spikecube::synthetic
