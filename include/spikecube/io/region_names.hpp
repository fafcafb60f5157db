#pragma once

#include <spikecube/io/file.hpp>
#include <spikecube/io/split.hpp>
#include <spikecube/space/atlas.hpp>

namespace spikecube::io {

namespace detail {

/// The value and the name in a line such as "3 Left Insula", "3,Insula" or "3 Insula 220 20 10 0".
/// A tab, comma or semicolon after the value also ends the name. After a space, a name ends before
/// three or more numbers, which are a colour.
inline std::optional<std::pair<index, std::string>> numbered_name(std::string_view line) {
    const auto end = line.find_first_of(" \t,;");
    const auto value = plain_number<index>(line.substr(0, end));
    if (!value || end == std::string_view::npos) return std::nullopt;
    std::string_view name = trimmed(line.substr(end + 1));
    if (name.starts_with('"'))
        return {{*value, std::string(name.substr(1, name.find('"', 1) - 1))}};
    if (line[end] != ' ') return {{*value, std::string(split(name, line[end])[0])}};
    std::string_view words = name;
    for (int numbers = 1;; ++numbers) {
        const auto gap = words.find_last_of(" \t");
        if (gap == std::string_view::npos || !plain_number(words.substr(gap + 1))) break;
        words = trimmed(words.substr(0, gap));
        if (numbers >= 3) name = words;
    }
    return {{*value, std::string(name)}};
}

}  // namespace detail

/// Reads an atlas's names. Either each line has a value and then its name, perhaps under a header
/// and among # comments; or none has, and line 1 names the value 0, line 2 the value 1, and so on.
[[nodiscard]] inline space::region_names read_region_names(const path& file) {
    space::region_names numbered;
    space::region_names by_line;
    index stray = 0;  // the first line without a value that is not a header or comment
    index comment = 0;
    detail::for_each_line(read_device_text(file), [&](std::string_view line, index number) {
        if (line.starts_with('#')) {
            comment = number;
        } else if (const auto entry = detail::numbered_name(line)) {
            require(numbered.insert(*entry).second, file.string(), ", line ", number,
                    ": the value ", entry->first, " is named twice");
        } else {
            const bool is_header =
                numbered.empty() && by_line.empty() &&
                detail::is_one_of(line.substr(0, line.find_first_of(" \t,;")),
                                  {"index", "id", "value", "label", "number", "name", "region"});
            if (stray == 0 && !is_header) stray = number;
            by_line[number - 1] = line;
        }
    });
    if (!numbered.empty()) {
        require(stray == 0, file.string(), ", line ", stray,
                " does not start with a value and a name, as other lines do");
        return numbered;
    }
    require(!by_line.empty(), file.string(), " has no names");
    require(comment == 0 && stray == by_line.begin()->first + 1 &&
                by_line.rbegin()->first + 1 == std::ssize(by_line),
            file.string(), " gives no values, so that each line's number is its value: ",
            "it may not have a header, comments or empty lines");
    return by_line;
}

}  // namespace spikecube::io
