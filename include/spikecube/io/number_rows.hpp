#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <spikecube/io/rows.hpp>
#include <spikecube/io/table.hpp>
#include <spikecube/io/time_column.hpp>
#include <string_view>

namespace spikecube::io::detail {

using row_cells = list<std::string_view>;

/// A cell's number, checked to be a finite float.
inline float finite_float(std::optional<double> value, std::string_view content,
                          std::string_view file, place at) {
    if (value && std::abs(*value) <= std::numeric_limits<float>::max())
        return static_cast<float>(*value);
    require(!content.empty(), file, ", ", at, ": a value is missing");
    require(value.has_value(), file, ", ", at, ": ", quote(content), " is not a number");
    fail(file, ", ", at, ": ", quote(content),
         std::isfinite(*value) ? " is too large for a float" : " is not finite");
}

/// Gathers the signal, and any times, from rows of equal width.
class number_rows {
public:
    list<index> kept;  ///< the columns that hold the signal
    std::optional<time_column> times;

    /// Leaves out leading columns of row numbers, and columns of times.
    number_rows(const row_cells& header, index width) : row_(width) {
        for (index c = 0; c < width; ++c) {
            const time_heading heading(header.empty() ? "" : header[c]);
            const bool leads = kept.empty() && !header.empty();
            const bool is_last_chance = kept.empty() && c + 1 == width;
            const bool is_step =
                heading.is_plain() || (leads && (heading.is_time || heads_row_numbers(header[c])));
            if (is_last_chance || !is_step)
                kept.push_back(c);
            else if (heading.is_plain() && !times)
                times.emplace(c, heading);
        }
    }

    [[nodiscard]] index width() const { return row_.count(); }

    /// Room for the values of one more row.
    [[nodiscard]] float* append() {
        if (count_ == values_.cols()) values_.conservativeResize(kept.count(), 2 * count_ + 1);
        return values_.col(count_++).data();
    }

    /// Takes the current row.
    void add(const row_reader& rows) {
        require_width(rows, width());
        for (float* out = append(); const index c : kept) {
            const std::string_view content = rows.cells()[c];
            const place at{rows.line(), c + 1};
            *out++ = finite_float(parse_(content, at), content, rows.name(), at);
        }
        if (times) times->add(rows.cells()[times->column()], rows.line());
    }

    /// Takes all further rows, and returns (column, row).
    [[nodiscard]] Eigen::MatrixXf finish(row_reader& rows) {
        for (;;) {
            while (rows.next_plain(row_, parse_.has_seen_point() ? width() : kept[0])) {
                for (float* out = append(); const index c : kept)
                    *out++ = static_cast<float>(row_[c]);
                if (times) times->add(row_[times->column()], rows.line());
            }
            if (!rows.next()) break;
            add(rows);
        }
        parse_.require_unambiguous(rows.name());
        require(count_ > 0, rows.name(), " has no rows of numbers");
        values_.conservativeResize(kept.count(), count_);
        return std::move(values_);
    }

private:
    list<double> row_;
    Eigen::MatrixXf values_;
    index count_ = 0;
    number_parser parse_;
};

}  // namespace spikecube::io::detail
