#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// Where a cell is, counting from 1.
struct place {
    index line = 0;
    index column = 0;

    friend std::ostream& operator<<(std::ostream& out, place at) {
        return out << "line " << at.line << ", column " << at.column;
    }
};

/// One value of a table, as it was written.
struct cell {
    std::string content;
    place at;
};

namespace detail {

inline constexpr std::string_view no_break = "\xC2\xA0";

/// Without the spaces, tabs and no-break spaces at its start.
inline std::string_view trimmed_left(std::string_view s) {
    while (s.starts_with(' ') || s.starts_with('\t') || s.starts_with(no_break))
        s.remove_prefix(s.starts_with(no_break) ? 2 : 1);
    return s;
}

/// Without them at either end.
inline std::string_view trimmed(std::string_view s) {
    s = trimmed_left(s);
    while (s.ends_with(' ') || s.ends_with('\t') || s.ends_with(no_break))
        s.remove_suffix(s.ends_with(no_break) ? 2 : 1);
    return s;
}

/// Whether the text, in any letter case, is one of the lower-case words.
inline bool is_one_of(std::string_view s, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, lower_case(s)) != words.end();
}

/// In quotes and cut short, for a message.
inline std::string quote(std::string_view s) {
    std::size_t end = std::min<std::size_t>(s.size(), 40);
    while (end < s.size() && (s[end] & 0xC0) == 0x80) ++end;  // to the end of a UTF-8 character
    return text('\'', s.substr(0, end), end < s.size() ? "...'" : "'");
}

/// The number that all of the text spells, as a program writes it.
template <class Number = double>
std::optional<Number> plain_number(std::string_view s) {
    Number value = 0;
    const auto [end, problem] = std::from_chars(s.data(), s.data() + s.size(), value);
    if (problem != std::errc{} || end != s.data() + s.size()) return std::nullopt;
    return value;
}

/// The same, allowing a plus sign, a typographic minus sign and a decimal comma.
inline std::optional<double> typed_number(std::string_view s) {
    constexpr std::string_view minus = "\xE2\x88\x92";
    std::string plain(s.substr(s.starts_with('+') && !s.starts_with("+-") ? 1 : 0));
    if (plain.starts_with(minus)) plain.replace(0, minus.size(), 1, '-');
    std::ranges::replace(plain, ',', '.');
    return plain_number(plain);
}

}  // namespace detail

/// Whether a cell is empty or is a common spelling of "no value".
[[nodiscard]] inline bool is_missing(std::string_view content) {
    return detail::is_one_of(content, {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"});
}

/// Reads numbers that belong together, and so must have the same decimal mark.
class number_parser {
public:
    /// The number in a cell, if it holds one.
    [[nodiscard]] std::optional<double> operator()(std::string_view content, place at) {
        auto value = detail::plain_number(content);
        if (!value) {
            value = detail::typed_number(content);
            if (value) note_comma(content, at);
        }
        if (value && !point_ && content.find('.') != std::string_view::npos)
            point_ = {std::string(content), at};
        return value;
    }

    /// Whether a number has had a decimal point. Further plain numbers then need not be shown.
    [[nodiscard]] bool has_seen_point() const { return point_.has_value(); }

    /// Checks, once all are read, that no mark could be a thousands separator.
    void require_unambiguous(std::string_view file) const {
        if (!comma_) return;
        if (point_)
            fail(file, ", ", comma_->at, ": ", detail::quote(comma_->content), " has a comma, but ",
                 detail::quote(point_->content), " on line ", point_->at.line,
                 " has a point; use one decimal mark and no thousands separators");
        require(comma_is_decimal_, file, ", ", comma_->at, ": the comma in ",
                detail::quote(comma_->content),
                " may mark decimals or thousands; use decimal points and no thousands separators");
    }

private:
    void note_comma(std::string_view content, place at) {
        const auto comma = content.find(',');
        if (comma == std::string_view::npos) return;
        if (!comma_) comma_ = {std::string(content), at};
        const auto first = content.find_first_of("0123456789,");
        const bool may_group = content.size() == comma + 4 && comma > first && comma <= first + 3 &&
                               content[first] != '0';
        comma_is_decimal_ = comma_is_decimal_ || !may_group;
    }

    std::optional<cell> point_;  ///< the first number with each mark
    std::optional<cell> comma_;
    bool comma_is_decimal_ = false;
};

}  // namespace spikecube::io
