#pragma once

#include <algorithm>
#include <charconv>
#include <map>
#include <spikecube/signal/channels.hpp>
#include <string>

namespace spikecube::signal::detail {

/// A source and a detector, and the channels that they record.
struct optode_pair {
    std::string name;
    list<index> rows{};
    list<double> wavelengths_nm{};
};

/// The 760 of "S1_D1 760", or 0 if the name does not end so.
[[nodiscard]] inline double wavelength_in(const std::string& name) {
    const auto space = name.rfind(' ');
    const char* const end = name.data() + name.size();
    double nm = 0;
    const bool is_number =
        space != std::string::npos && std::from_chars(name.data() + space + 1, end, nm).ptr == end;
    return is_number ? nm : 0;
}

/// The pairs in the order of their first channels.
[[nodiscard]] inline list<optode_pair> optode_pairs(const recording& whole) {
    require(!whole.channels.empty(), "the channels need names such as 'S1_D1 760'");
    list<optode_pair> pairs;
    std::map<std::string, index> place_of;
    for (index c = 0; c < whole.channels.count(); ++c) {
        const std::string& name = whole.channels[c].name;
        const double nm = wavelength_in(name);
        if (nm == 0)
            fail(channel_title(whole, c), " needs a pair and a wavelength, as in 'S1_D1 760'");
        const auto [entry, is_new] =
            place_of.emplace(name.substr(0, name.rfind(' ')), pairs.count());
        if (is_new) pairs.push_back({entry->first});
        optode_pair& pair = pairs[entry->second];
        require(std::ranges::count(pair.wavelengths_nm, nm) == 0, "two channels of pair ",
                pair.name, " are at ", nm, " nm");
        pair.rows.push_back(c);
        pair.wavelengths_nm.push_back(nm);
    }
    for (const optode_pair& pair : pairs)
        require(pair.rows.count() >= 2, "pair ", pair.name, " needs 2 channels, but has 1");
    return pairs;
}

}  // namespace spikecube::signal::detail
