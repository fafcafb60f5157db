#pragma once

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <optional>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/types.hpp>
#include <spikecube/space/electrode_table.hpp>
#include <string>
#include <string_view>

namespace spikecube::space {

namespace detail {

inline std::optional<point> find_electrode(std::string_view name) {
    for (const auto& [known, x, y, z] : measured_electrodes)
        if (known == name) return point(x, y, z);
    for (const auto& [known, from, to, along] : derived_electrodes)
        if (known == name) return *find_electrode(from) * (1 - along) + *find_electrode(to) * along;
    return std::nullopt;
}

}  // namespace detail

/// The Talairach position of a 10-10 electrode, by its name as devices write it: "FP1", "T3",
/// "Fc5.", "EEG Cz-REF". A bipolar channel such as "Fp1-F7" lies midway.
[[nodiscard]] inline std::optional<point> electrode(std::string_view label) {
    const std::string lower = lower_case(label);
    list<std::string> words;
    for (const auto& word : boost::tokenizer(lower, boost::char_separator<char>(" \t.-_:/'\"()")))
        if (word != "eeg") words.push_back(word);
    if (words.empty()) return std::nullopt;

    auto active = detail::find_electrode(words[0]);
    const auto reference = words.size() > 1 ? detail::find_electrode(words[1]) : std::nullopt;
    if (active && reference) return (*active + *reference) / 2;
    return active;
}

}  // namespace spikecube::space
