#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/file.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// The most cells that one row may have.
inline constexpr index max_columns = 5'000'000;

namespace detail {

/// In order of precedence: commas come last because they also occur within numbers.
inline constexpr std::string_view separators = ";\t|,";

/// How many of a text's first lines have each separator outside quotes.
struct separator_votes {
    std::array<int, separators.size()> votes{};
    int lines = 0;
    bool last_has_any = false;

    explicit separator_votes(std::string_view content) {
        constexpr auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
        while (!content.empty() && lines < 64) {
            const std::string_view line(content.begin(), std::ranges::find_if(content, ends_line));
            content.remove_prefix(std::min(line.size() + 1, content.size()));
            if (!trimmed(line).empty()) add(line);
        }
    }

    void add(std::string_view line) {
        std::array<bool, separators.size()> seen{};
        bool in_quotes = false;
        for (const char c : line) {
            if (c == '"') in_quotes = !in_quotes;
            for (std::size_t k = 0; k < seen.size(); ++k)
                seen[k] |= c == separators[k] && !in_quotes;
        }
        for (std::size_t k = 0; k < seen.size(); ++k) votes[k] += seen[k] ? 1 : 0;
        last_has_any = seen != decltype(seen){};
        ++lines;
    }

    /// The first separator that most lines have. Titles may outnumber the rows of a short table.
    [[nodiscard]] char winner(char otherwise) const {
        for (std::size_t k = 0; k < votes.size(); ++k)
            if (2 * votes[k] > lines) return separators[k];
        if (!last_has_any) return otherwise;
        return separators[static_cast<std::size_t>(std::ranges::max_element(votes) -
                                                   votes.begin())];
    }
};

}  // namespace detail

/// Splits delimited text into rows of cells, with the quoting of RFC 4180. It finds the separator,
/// trims the cells and skips empty rows.
class row_reader {
public:
    /// `otherwise` separates cells if the file shows no separator; a space means any run of them.
    explicit row_reader(const path& file, char otherwise = ',')
        : name_(file.string()),
          content_(read_text(file)),
          separator_(detail::separator_votes(content_).winner(otherwise)) {}

    /// Moves to the next row, or returns false at the end.
    bool next() {
        while (position_ < content_.size()) {
            read_row();
            if (width_ > 0) return true;
        }
        return false;
    }

    /// The quick way past a row that is just as many plain numbers as `values`, each within the
    /// range of a float, and only the first `with_points` of them with a decimal point. Before any
    /// other row it returns false, and stays. It sets no cells.
    bool next_plain(std::span<double> values, index with_points) {
        const char* const first = &content_[position_];
        const char* const end = content_.data() + content_.size();
        const char* at = first;
        for (double& value : values) {
            if (at != first) {
                if (*at != separator_) return false;
                ++at;
            }
            while (*at == ' ') ++at;
            const auto [next, problem] = std::from_chars(at, end, value);
            if (problem != std::errc{} || !(std::abs(value) <= std::numeric_limits<float>::max()))
                return false;
            if (with_points <= 0 && std::find(at, next, '.') != next) return false;
            --with_points;
            at = next;
        }
        while (*at == ' ' || *at == separator_) ++at;
        if (!ends_cell(*at)) return false;
        position_ += static_cast<std::size_t>(at - first);
        line_ = next_line_++;
        take('\r');
        take('\n');
        return true;
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] index line() const { return line_; }

    /// This row's cells, which are valid as long as the reader is.
    [[nodiscard]] const list<std::string_view>& cells() const { return cells_; }

    /// The number of cells, not counting empty ones at the end.
    [[nodiscard]] index width() const { return width_; }

    [[nodiscard]] cell cell_at(index column) const {
        return {std::string(cells_[column]), {line_, column + 1}};
    }

private:
    void read_row() {
        cells_.clear();
        width_ = 0;
        line_ = next_line_++;
        do {
            require(cells_.count() < max_columns, name_, ", line ", line_,
                    " has more columns than the limit of ", max_columns);
            while (take(' ')) {}
            cells_.push_back(detail::trimmed(take('"') ? quoted_cell() : bare_cell()));
            if (!cells_.back().empty()) width_ = cells_.count();
        } while (take(separator_));
        take('\r');
        take('\n');
    }

    std::string_view bare_cell() {
        const char* const first = &content_[position_];
        const char* last = first;
        while (!ends_cell(*last)) ++last;
        position_ += static_cast<std::size_t>(last - first);
        return {first, last};
    }

    /// Undoes doubled quotes in place.
    std::string_view quoted_cell() {
        const place at{line_, cells_.count() + 1};
        char* const first = &content_[position_];
        char* last = first;
        while (!take('"') || content_[position_] == '"') {
            require(position_ < content_.size(), name_, ", ", at, ": a quote is never closed");
            if (content_[position_] == '\n') ++next_line_;
            *last++ = content_[position_++];
        }
        require(detail::trimmed(bare_cell()).empty(), name_, ", ", at,
                ": text follows the closing quote");
        return {first, last};
    }

    /// The string's terminator ends the last cell: `read_text` lets no other zero through.
    [[nodiscard]] bool ends_cell(char c) const {
        return c == separator_ || c == '\n' || c == '\r' || c == '\0';
    }

    bool take(char wanted) {
        if (content_[position_] != wanted) return false;
        ++position_;
        return true;
    }

    std::string name_;
    std::string content_;
    char separator_;
    std::size_t position_ = 0;
    index line_ = 0;
    index next_line_ = 1;
    list<std::string_view> cells_;
    index width_ = 0;
};

}  // namespace spikecube::io
