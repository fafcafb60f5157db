#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <spikecube/io/file.hpp>
#include <spikecube/io/split.hpp>
#include <string>
#include <string_view>

namespace spikecube::io::detail {

/// The value of a line `key=value`.
struct ini_entry {
    std::string value;
    std::string at;  ///< the file and the line

    /// The finite number that a part of the value spells.
    template <class Number = double>
    [[nodiscard]] Number number(std::string_view part) const {
        const auto found = plain_number<Number>(part);
        require(found && std::isfinite(*found), at, ": ", quote(part), " is not a ",
                std::integral<Number> ? "whole number" : "number");
        const double size = std::abs(static_cast<double>(*found));
        require(size == 0 || (size > 1e-30 && size < 1e30), at, ": ", quote(part),
                " is out of range");
        return *found;
    }

    template <class Number>
    [[nodiscard]] Number positive() const {
        require(number<Number>(value) > 0, at, ": ", quote(value), " must be above 0");
        return number<Number>(value);
    }
};

/// The entries below one `[heading]`, found in any letter case.
struct ini_section {
    std::string name;  ///< the file and the heading
    std::map<std::string, ini_entry> entries{};

    [[nodiscard]] const ini_entry* find(std::string_view key) const {
        const auto found = entries.find(lower_case(key));
        return found == entries.end() ? nullptr : &found->second;
    }

    [[nodiscard]] const ini_entry& at(std::string_view key) const {
        const ini_entry* found = find(key);
        require(found != nullptr, name, " has no ", key);
        return *found;
    }

    /// Checks that a key is absent or has one of the lower-case values.
    void require_one_of(std::string_view key,
                        std::initializer_list<std::string_view> values) const {
        if (const ini_entry* found = find(key))
            require(is_one_of(found->value, values), found->at, ": the ", key, ' ',
                    quote(found->value), " is not supported");
    }

    /// Which of the lower-case values a key has. Without the key it is the first.
    [[nodiscard]] std::string choice(std::string_view key,
                                     std::initializer_list<std::string_view> values) const {
        require_one_of(key, values);
        const ini_entry* found = find(key);
        return lower_case(found != nullptr ? found->value : *values.begin());
    }
};

/// One section of a file's text. It is empty if the file has no such heading.
inline ini_section read_ini_section(const path& file, std::string_view content,
                                    std::string_view heading) {
    ini_section section{text(file.string(), ", ", heading)};
    bool inside = false;
    for_each_line(content, [&](std::string_view line, index number) {
        if (line.starts_with('[')) inside = lower_case(line).starts_with(lower_case(heading));
        if (!inside || line.starts_with('[') || line.starts_with(';')) return;
        const std::string at = text(file.string(), ", line ", number);
        const auto sign = line.find('=');
        require(sign != std::string_view::npos, at, ": ", quote(line), " has no '='");
        const std::string_view key = trimmed(line.substr(0, sign));
        std::string_view value = trimmed(line.substr(sign + 1));
        if (value.starts_with('"') && value.find('"', 1) == value.size() - 1)
            value = value.substr(1, value.size() - 2);  // as Windows reads such files
        const ini_entry entry{std::string(value), at};
        require(section.entries.emplace(lower_case(key), entry).second, at, ": ", quote(key),
                " is given twice");
    });
    return section;
}

}  // namespace spikecube::io::detail
