#pragma once

#include <algorithm>
#include <optional>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/geometry.hpp>
#include <spikecube/space/electrode_table.hpp>
#include <string>
#include <string_view>

namespace spikecube::space {

namespace detail {

/// The point at a share of the way from one to another.
inline point between(const point& from, const point& to, float share) {
    return per_axis([&](index a) { return from[a] * (1 - share) + to[a] * share; });
}

inline std::optional<point> find_electrode(std::string_view name) {
    for (const auto& [known, x, y, z] : measured_electrodes)
        if (known == name) return point(x, y, z);
    for (const auto& [known, from, to, along] : derived_electrodes)
        if (known == name) return between(*find_electrode(from), *find_electrode(to), along);
    return std::nullopt;
}

}  // namespace detail

/// The Talairach position of a 10-10 electrode, by its name as devices write it: "FP1", "T3",
/// "Fc5.", "EEG Cz-REF". A bipolar channel such as "Fp1-F7" lies midway.
[[nodiscard]] inline std::optional<point> electrode(std::string_view label) {
    const list<std::string> words = label_words(label);
    if (words.empty()) return std::nullopt;

    auto active = detail::find_electrode(words[0]);
    const auto reference = words.size() > 1 ? detail::find_electrode(words[1]) : std::nullopt;
    if (active && reference) return detail::between(*active, *reference, 0.5F);
    return active;
}

}  // namespace spikecube::space
