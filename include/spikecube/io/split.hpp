#pragma once

#include <spikecube/io/cell.hpp>
#include <string_view>

namespace spikecube::io::detail {

/// The trimmed pieces between separators, of which there is at least one.
inline list<std::string_view> split(std::string_view s, char separator) {
    list<std::string_view> pieces;
    for (;;) {
        const auto end = s.find(separator);
        pieces.push_back(trimmed(s.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        s.remove_prefix(end + 1);
    }
}

/// The pieces between runs of any of the characters in `gaps`.
inline list<std::string_view> words(std::string_view s, std::string_view gaps) {
    list<std::string_view> pieces;
    for (auto first = s.find_first_not_of(gaps); first != std::string_view::npos;) {
        const auto end = s.find_first_of(gaps, first);
        pieces.push_back(s.substr(first, end - first));
        first = s.find_first_not_of(gaps, end);
    }
    return pieces;
}

/// Calls `visit(line, number)` with each trimmed line that is not empty.
template <class Visit>
void for_each_line(std::string_view s, const Visit& visit) {
    for (index number = 1; !s.empty(); ++number) {
        const std::string_view line = s.substr(0, s.find_first_of("\r\n"));
        s.remove_prefix(line.size());
        if (s.starts_with('\r')) s.remove_prefix(1);
        if (s.starts_with('\n')) s.remove_prefix(1);
        if (!trimmed(line).empty()) visit(trimmed(line), number);
    }
}

}  // namespace spikecube::io::detail
