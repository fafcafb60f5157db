#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/number_rows.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// A table of finite numbers.
struct number_table {
    list<std::string> names;  ///< per column of the file; none without a header
    Eigen::MatrixXf values;   ///< (column, row), so that a time x channel file gives a `series`
};

namespace detail {

/// Whether a row is a title, a comment or a header. A mistyped row of data is none of them.
inline bool is_wording(const row_cells& cells) {
    if (cells[0] == "#" || cells[0].starts_with("# ")) return true;
    const auto is_number = [](std::string_view each) { return typed_number(each).has_value(); };
    const auto has_words = [](std::string_view each) {
        return !is_missing(each) && !each.starts_with('#') &&
               each.find_first_of("0123456789(+-") != 0;
    };
    return std::ranges::none_of(cells, is_number) && std::ranges::any_of(cells, has_words);
}

/// The current row without empty cells at its end or a comment sign at its start.
inline row_cells headings(const row_reader& rows) {
    row_cells names(rows.cells().begin() + (rows.cells()[0] == "#" ? 1 : 0),
                    rows.cells().begin() + rows.width());
    if (!names.empty() && names[0].starts_with("# ")) names[0].remove_prefix(2);
    return names;
}

/// Moves past titles to the first row with a number. Returns the header, if there is one.
inline row_cells skip_wording(row_reader& rows) {
    row_cells header;
    for (;;) {
        require(rows.next(), rows.name(), " has no rows of numbers");
        if (!is_wording(rows.cells())) return header;
        row_cells row = headings(rows);
        const bool gives_units =
            row.size() == header.size() && std::set(row.begin(), row.end()).size() < row.size();
        if (!gives_units && row.size() >= std::min<std::size_t>(header.size(), 2))
            header = std::move(row);
    }
}

/// Whether a row is 0, 1, 2, ...: the header that pandas gives to unnamed columns.
inline bool counts_columns(const row_reader& rows) {
    const index first = heads_row_numbers(rows.cells()[0]) ? 1 : 0;
    for (index c = first; c < rows.width(); ++c)
        if (rows.cells()[c] != std::to_string(c - first)) return false;
    return rows.width() >= 2;
}

/// Moves past a first row of 0, 1, 2, ..., which is a header, data, or too short to tell.
inline void read_counting_row(row_reader& rows, number_rows& found) {
    const index line = rows.line();
    const bool has_row_numbers = rows.cells()[0] != "0";
    if (has_row_numbers) found.kept.erase(found.kept.begin());
    const bool more = rows.next();
    const bool decimals_follow = std::ranges::any_of(rows.cells(), [](std::string_view each) {
        return each.find_first_of(".,") != std::string_view::npos;
    });
    const bool is_header = has_row_numbers || (decimals_follow && found.width() > 3);
    const bool is_data = !is_header && !decimals_follow && found.width() == 2;
    require(is_header || is_data, rows.name(), ", line ", line,
            ": 0, 1, ... may be a header or data; remove the line, or write its 0 as 0.0");
    if (is_data) {
        float* const row = found.append();
        row[0] = 0;
        row[1] = 1;
    }
    if (more) found.add(rows);
}

/// The header, or nothing if its width shows that it is a title above this first row of data.
inline row_cells unless_title(row_cells header, const row_reader& rows) {
    require(header.count() < 2 || header.count() + 1 != rows.width() || rows.cells()[0] != "1",
            rows.name(), ", line ", rows.line(),
            " has one value more than the header; if it is a row number, leave those out");
    const bool fits = header.count() >= rows.width() && header.count() <= rows.cells().count();
    return fits ? std::move(header) : row_cells{};
}

/// The table, and its column of times if it has one.
inline std::pair<number_table, std::optional<time_column>> read_timed_numbers(const path& file) {
    row_reader rows(file, ' ');
    const row_cells header = unless_title(skip_wording(rows), rows);
    number_rows found(header, std::max(header.count(), rows.width()));
    number_table table;
    if (!header.empty())
        for (const index c : found.kept) table.names.emplace_back(header[c]);

    if (header.empty() && counts_columns(rows))
        read_counting_row(rows, found);
    else
        found.add(rows);
    table.values = found.finish(rows);
    return {std::move(table), std::move(found.times)};
}

}  // namespace detail

/// Reads a table of numbers. Titles, row numbers and times are left out.
[[nodiscard]] inline number_table read_numbers(const path& file) {
    return detail::read_timed_numbers(file).first;
}

}  // namespace spikecube::io
