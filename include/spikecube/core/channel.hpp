#pragma once

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>
#include <string>

namespace spikecube {

/// One row of every sample: an electrode, a voxel, a sensor.
struct channel {
    std::string name;
    std::optional<point> position{};  ///< in mm; electrodes are found by name without it

    void store(auto& archive) { archive(name, position); }

    void validate() const {
        if (position && !all_finite(*position))
            require_finite("the position of channel " + name, *position);
    }
};

[[nodiscard]] inline list<std::string> channel_names(const list<channel>& channels) {
    list<std::string> names;
    for (const channel& each : channels) names.push_back(each.name);
    return names;
}

/// For a message: the first dozen different names, as in "'T0', 'T1', 'T2'", or "none".
[[nodiscard]] inline std::string quoted_names(const list<std::string>& names) {
    std::string listed;
    for (index shown = 0; const std::string& name : names) {
        const std::string quoted = text('\'', name, '\'');
        if (listed.find(quoted) != std::string::npos) continue;
        if (++shown > 12) return listed + " and more";
        listed += (listed.empty() ? "" : ", ") + quoted;
    }
    return listed.empty() ? "none" : listed;
}

/// Checks one signal's shape and values. `what` names it in the message, as in "sample 3".
inline void validate_signal(const series& signal, index channel_count, std::string_view what,
                            const list<channel>& channels = {}) {
    require(signal.rows() == channel_count, what, " has ", signal.rows(), " channels, but ",
            channel_count, " are expected (a signal is channel x time)");
    require(signal.size() > 0, what, " is empty: it has ", signal.rows(), " channels and ",
            signal.cols(), " steps");
    if (all_finite(signal)) return;
    for (index t = 0; t < signal.cols(); ++t)
        for (index c = 0; c < signal.rows(); ++c)
            if (!std::isfinite(signal(c, t)))
                fail(what, ", channel ", c + 1,
                     c < channels.count() ? text(" (", channels[c].name, ")") : "", ", step ",
                     t + 1, " is ", signal(c, t), ", but values must be finite");
}

/// Whether two names can be those of one channel. Letter case and punctuation do not count, and a
/// bare number, which stands in for a missing name, matches any.
[[nodiscard]] inline bool may_be_one(std::string a, std::string b) {
    for (std::string* name : {&a, &b}) {
        if (name->find_first_not_of("0123456789") == std::string::npos) return true;
        std::erase_if(*name, [](unsigned char x) { return std::ispunct(x) != 0 || x == ' '; });
        for (char& x : *name) x = static_cast<char>(std::tolower(static_cast<unsigned char>(x)));
    }
    return a == b;
}

/// The words of a label as devices write it, in lower case and without "EEG": "Fc5." gives "fc5",
/// and "EEG Fp1-REF" gives "fp1" and "ref".
[[nodiscard]] inline list<std::string> label_words(std::string_view label) {
    constexpr std::string_view separators = " \t.-_:/'\"()";
    list<std::string> words;
    for (std::size_t first = 0; first < label.size();) {
        const std::size_t end = std::min(label.find_first_of(separators, first), label.size());
        std::string word = lower_case(label.substr(first, end - first));
        if (!word.empty() && word != "eeg") words.push_back(std::move(word));
        first = end + 1;
    }
    return words;
}

/// The channels that a name may mean: those with exactly that label; failing that, those with the
/// same `label_words`; failing that, those whose words begin so, as "Fp1" means "EEG Fp1-REF".
[[nodiscard]] inline list<index> channels_named(const list<channel>& channels,
                                                const std::string& name) {
    list<index> same;
    for (index c = 0; c < channels.count(); ++c)
        if (channels[c].name == name) same.push_back(c);
    const list<std::string> wanted = label_words(name);
    if (!same.empty() || wanted.empty()) return same;
    list<index> longer;
    for (index c = 0; c < channels.count(); ++c) {
        const list<std::string> words = label_words(channels[c].name);
        if (words.size() >= wanted.size() &&
            std::equal(wanted.begin(), wanted.end(), words.begin()))
            (words.size() == wanted.size() ? same : longer).push_back(c);
    }
    return same.empty() ? longer : same;
}

/// The position of the one channel that each name means. `owner` is what has the channels, as in
/// "the recording".
[[nodiscard]] inline list<index> find_channels(const list<channel>& channels,
                                               const list<std::string>& names,
                                               std::string_view owner) {
    list<index> rows;
    for (const std::string& name : names) {
        const list<index> found = channels_named(channels, name);
        if (found.empty())
            fail(owner, " has 0 channels named '", name, "'; it names ",
                 quoted_names(channel_names(channels)));
        if (found.count() > 1) {
            std::string candidates;
            for (const index c : found)
                candidates += text(c == found[0] ? ": " : ", ", "channel ", c + 1, " (",
                                   channels[c].name, ')');
            fail(owner, " has ", found.count(), " channels named '", name, "', but one is expected",
                 candidates);
        }
        for (const index row : rows)
            require(row != found[0], "channel '", channels[row].name, "' is listed twice");
        rows.push_back(found[0]);
    }
    return rows;
}

/// The most values that are read or made at once: 16 GiB of floats.
inline constexpr index max_values = index{1} << 32;

/// Checks the size of some signals before they are made.
inline void require_signal_size(std::string_view what, index samples, index channels, index steps) {
    const double values =
        static_cast<double>(samples) * static_cast<double>(channels) * static_cast<double>(steps);
    require(values <= static_cast<double>(max_values), what, " would have ", samples, " x ",
            channels, " x ", steps, " values, but the limit is ", max_values);
}

/// Checks that there are signals, and that all are usable and have the first one's channels.
inline void validate_samples(const series_refs& samples, const std::string& each = "sample",
                             const list<channel>& channels = {}) {
    const index rows = channels_of(samples);
    for (index i = 0; i < samples.count(); ++i)
        validate_signal(samples[i], rows, each + ' ' + std::to_string(i + 1), channels);
}

}  // namespace spikecube
