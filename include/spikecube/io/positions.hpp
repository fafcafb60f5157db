#pragma once

#include <algorithm>
#include <array>
#include <spikecube/core/dataset.hpp>
#include <spikecube/io/numbers.hpp>
#include <spikecube/io/table.hpp>

namespace spikecube::io {

/// Reads rows of x, y and z. A header may name them in another order.
[[nodiscard]] inline points read_points(const path& file) {
    const auto [names, values] = read_numbers(file);
    require(values.rows() == 3, file.string(), " has ", values.rows(),
            " columns, but x, y and z are expected");
    std::string axes;
    for (const std::string& name : names) axes += lower_case(name.substr(0, 1));
    if (!std::ranges::is_permutation(axes, std::string_view("xyz"))) return values;
    points ordered(3, values.cols());
    for (index n = 0; n < values.cols(); ++n)
        for (index k = 0; k < 3; ++k) ordered(axes.begin()[k] - 'x', n) = values(k, n);
    return ordered;
}

namespace detail {

/// Gives positions to the channels whose rows have them.
inline void place_channels(const std::array<const column*, 3>& axes, list<channel>& channels) {
    number_parser parse;
    for (index c = 0; c < channels.count(); ++c) {
        const auto is_blank = [&](const column* axis) {
            return is_missing(axis->cells[c].content);
        };
        if (std::ranges::all_of(axes, is_blank)) continue;
        point& position = channels[c].position.emplace(point::Zero());
        for (index k = 0; const column* axis : axes) {
            const auto& [content, at] = axis->cells[c];
            position[k++] = finite_float(parse(content, at), content, axis->file, at);
        }
    }
    parse.require_unambiguous(axes[0]->file);
}

}  // namespace detail

/// Reads a table with a row per channel and the columns `name`, or `x`, `y` and `z`, or all four.
[[nodiscard]] inline list<channel> read_channels(const path& file) {
    const table rows = read_table(file, {"name", "x", "y", "z"});
    const column* names = rows.find("name");
    const std::array axes{rows.find("x"), rows.find("y"), rows.find("z")};
    const auto absent = std::ranges::count(axes, nullptr);
    require(absent == 0 || absent == 3, file.string(),
            " needs all of the columns x, y and z, or none");
    require(names != nullptr || rows.columns.count() == 3, file.string(), " has no column 'name'");

    list<channel> channels(rows.row_count());
    if (names != nullptr)
        for (index c = 0; c < channels.count(); ++c) channels[c].name = names->cells[c].content;
    if (absent == 0) detail::place_channels(axes, channels);
    return channels;
}

}  // namespace spikecube::io
