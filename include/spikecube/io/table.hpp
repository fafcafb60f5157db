#pragma once

#include <algorithm>
#include <set>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/rows.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// The most cells that a table of text may have. Tables of numbers have no such limit.
inline constexpr index max_text_cells = 20'000'000;

/// One column of a table of text.
struct column {
    std::string file;
    std::string name;
    list<cell> cells{};

    /// Throws an `error` about one of the cells.
    template <class... Parts>
    [[noreturn]] void fail_at(index row, const Parts&... parts) const {
        fail(file, ", ", cells[row].at, ": ", parts...);
    }
};

/// Named columns of equal length.
struct table {
    list<column> columns;

    [[nodiscard]] index row_count() const { return columns.empty() ? 0 : columns[0].cells.count(); }

    /// The column with a lower-case name, however the file capitalises it, and with or without
    /// spaces for underscores; or null.
    [[nodiscard]] const column* find(std::string_view name) const {
        const auto same = [](char written, char wanted) {
            return written == wanted || (written == ' ' && wanted == '_');
        };
        const auto found = std::ranges::find_if(columns, [&](const column& each) {
            return std::ranges::equal(lower_case(each.name), name, same);
        });
        return found == columns.end() ? nullptr : &*found;
    }
};

namespace detail {

/// Whether a heading is what pandas or R writes above row numbers.
inline bool heads_row_numbers(std::string_view heading) {
    return is_one_of(heading, {"", "index"}) || lower_case(heading).starts_with("unnamed: ");
}

inline void require_width(const row_reader& rows, index width) {
    require(rows.cells().count() >= width && rows.width() <= width, rows.name(), ", line ",
            rows.line(), " should have ", width, " columns like the lines above, but has ",
            rows.width());
}

inline void require_few_cells(const row_reader& rows, index count) {
    require(count <= max_text_cells, rows.name(), " has more cells than the limit of ",
            max_text_cells);
}

/// Moves to the first row that has one of the names, and returns its columns.
inline list<column> read_header(row_reader& rows, std::initializer_list<std::string_view> names) {
    const auto is_known = [&](std::string_view heading) { return is_one_of(heading, names); };
    do {
        require(rows.next(), rows.name(), " has no header: no row names a column such as '",
                *names.begin(), "'");
    } while (std::ranges::none_of(rows.cells(), is_known));

    list<column> columns;
    std::set<std::string> seen;
    for (index c = 0; c < rows.width(); ++c) {
        const auto [name, at] = rows.cell_at(c);
        require(name.empty() || seen.insert(lower_case(name)).second, rows.name(), ", ", at,
                ": a second column is named ", quote(name));
        columns.push_back({rows.name(), name});
    }
    return columns;
}

inline bool is_value(const cell& each) {
    return typed_number(each.content) || is_missing(each.content);
}

/// Where the entries of a list start: after a heading that does not recur, or after the words
/// above a list of numbers.
inline index first_entry(const list<cell>& cells) {
    const auto is_heading = [](const cell& each) {
        return is_one_of(each.content, {"label", "labels", "class", "classes", "target", "targets",
                                        "name", "names", "channel", "channels", "feature",
                                        "features", "electrode", "electrodes"});
    };
    if (std::ranges::count_if(cells, is_heading) == 1)
        return std::ranges::find_if(cells, is_heading) - cells.begin() + 1;
    const auto first = std::ranges::find_if(cells, is_value);
    const index words = first - cells.begin();
    const bool rest_are_values = std::all_of(first, cells.end(), is_value);
    return rest_are_values && words < cells.count() - words ? words : 0;
}

/// The cells of a file that is one column or one row, without any row numbers.
inline list<cell> read_line_of_cells(row_reader rows) {
    list<cell> cells;
    index first_column = 0;
    index row_count = 0;
    index wide_line = 0;
    for (; rows.next(); ++row_count) {
        if (row_count == 0 && rows.width() == 2 && heads_row_numbers(rows.cells()[0])) {
            first_column = 1;
            continue;
        }
        if (wide_line == 0 && rows.width() > first_column + 1) wide_line = rows.line();
        const bool is_only_row = wide_line == rows.line() && std::ranges::none_of(cells, is_value);
        require(wide_line == 0 || is_only_row, rows.name(), ", line ", wide_line,
                " has several values, but the file must be one column or one row",
                " (write decimals with a point)");
        for (index c = first_column; c < rows.width(); ++c) cells.push_back(rows.cell_at(c));
        require_few_cells(rows, cells.count());
    }
    return cells;
}

}  // namespace detail

/// Reads a table whose header has at least one of the lower-case names. Rows above the header are
/// titles; they, and columns of row numbers, are left out.
[[nodiscard]] inline table read_table(const path& file,
                                      std::initializer_list<std::string_view> names) {
    row_reader rows(file);
    list<column> columns = detail::read_header(rows, names);
    const index width = columns.count();
    while (rows.next()) {
        detail::require_width(rows, width);
        for (index c = 0; c < width; ++c) columns[c].cells.push_back(rows.cell_at(c));
        detail::require_few_cells(rows, width * columns[0].cells.count());
    }
    std::erase_if(columns, [](const column& each) { return detail::heads_row_numbers(each.name); });
    return {std::move(columns)};
}

/// Reads labels or names, written as one column or one row, with or without a heading.
[[nodiscard]] inline column read_list(const path& file) {
    list<cell> cells = detail::read_line_of_cells(row_reader(file));
    const index first = detail::first_entry(cells);
    std::string heading = first > 0 ? cells[first - 1].content : "";
    cells.erase(cells.begin(), cells.begin() + first);
    return {file.string(), std::move(heading), std::move(cells)};
}

}  // namespace spikecube::io
