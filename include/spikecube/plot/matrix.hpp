#pragma once

#include <spikecube/core/named_matrix.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/legend.hpp>
#include <spikecube/study/confusion.hpp>

namespace spikecube::plot {

/// How a matrix is drawn.
struct matrix_options {
    std::string title = "Matrix";
    std::string row_label = "source";
    std::string column_label = "target";
    std::string value_label = "value";
};

namespace detail {

/// At most 128 x 128 blocks, each with the value of its cell that is farthest from 0.
inline Eigen::MatrixXd pooled(const Eigen::MatrixXd& values) {
    Eigen::MatrixXd blocks = Eigen::MatrixXd::Constant(std::min<index>(values.rows(), 128),
                                                       std::min<index>(values.cols(), 128), NAN);
    for (index c = 0; c < values.cols(); ++c)
        for (index r = 0; r < values.rows(); ++r) {
            double& block =
                blocks(r * blocks.rows() / values.rows(), c * blocks.cols() / values.cols());
            if (std::isnan(block) || std::abs(values(r, c)) > std::abs(block)) block = values(r, c);
        }
    return blocks;
}

/// Shades the cells within the scales, and writes the `numbers` in them if there is room.
inline void draw_cells(drawing& page, const Eigen::MatrixXd& shares, const Eigen::MatrixXd& numbers,
                       const scale& x, const scale& y) {
    const Eigen::MatrixXd blocks = pooled(shares);
    const spot size{(x.to - x.from) / real(blocks.cols()), (y.to - y.from) / real(blocks.rows())};
    std::map<colour, std::string> paths;
    for (index r = 0; r < blocks.rows(); ++r)
        for (index c = 0; c < blocks.cols(); ++c)
            paths[shade(blocks(r, c))] +=
                box({x.from + real(c) * size.x, y.from + real(r) * size.y},
                    {size.x + 0.1, size.y + 0.1});
    page.tiles(paths);
    page.stroke(box({x.from, y.from}, {x.to - x.from, y.to - y.from}), grey);
    const auto fits = [&](double value) { return width_of(rounded(value)) + 4 < size.x; };
    if (std::min(size.x, size.y) < 20 || !std::ranges::all_of(span_of(numbers), fits)) return;
    for (index r = 0; r < blocks.rows(); ++r)
        for (index c = 0; c < blocks.cols(); ++c)
            page.label({x(real(c)), y(real(r))}, rounded(numbers(r, c)),
                       {.fill = std::abs(blocks(r, c)) > 0.65 ? white : ink});
}

/// A matrix shaded by `depth`, within the colour bar's `range`.
inline figure shaded_matrix(const named_matrix& matrix, const Eigen::MatrixXd& depth, extent range,
                            const matrix_options& options) {
    matrix.validate();
    require(depth.size() > 0, "a matrix of ", depth.rows(), " x ", depth.cols(), " is empty");
    const auto along = [](index count, double from) {
        const double side = std::min(real(count) * 80, count > 36 ? 590.0 : 480.0);
        return scale{{-0.5, real(count) - 0.5}, from, from + side};
    };
    const scale x = along(depth.cols(), widest(matrix.rows, 130) + 38);
    const scale y = along(depth.rows(), 14);
    drawing page;
    draw_cells(page, depth / range.high, matrix.values, x, y);

    // Up to 64 names all show, in small letters if need be; of more, some are skipped.
    const auto stride = [](index count) { return count <= 64 ? 1 : (count + 39) / 40; };
    const auto size = [](index count) { return count > 44 && count <= 64 ? 8.5 : font_size; };
    for (index r = 0; r < depth.rows(); r += stride(depth.rows()))
        page.label({x.from - 6, y(real(r))}, matrix.rows[r],
                   {"end", 130, 0, ink, size(depth.rows())});
    const double room = widest(matrix.columns, 130);
    const bool level = room + 6 < (x.to - x.from) / real(depth.cols());
    for (index c = 0; c < depth.cols(); c += stride(depth.cols()))
        page.label({x(real(c)), y.to + (level ? 13 : 6)}, matrix.columns[c],
                   {level ? "middle" : "end", 130, level ? 0.0 : -90.0, ink, size(depth.cols())});
    const double bottom = y.to + (level ? 14 : room) + 20;
    page.label({x.middle(), bottom}, options.column_label, {.width = x.to - x.from + 60});
    page.label({14, y.middle()}, options.row_label, {.width = y.to - y.from + 20, .angle = -90});
    colour_bar(page, {range, std::min(y.to, 274.0), y.from}, x.to + 16, options.value_label);

    const bool gaps = sum_over(depth.size(), [&](index i) { return std::isnan(depth(i)); }) > 0;
    std::string caption = gaps ? "Grey cells have no value." : "";
    if (std::max(depth.rows(), depth.cols()) > 128)
        caption += " Each block shows its cell that is farthest from 0.";
    return {options.title, page.svg(options.title, bottom + 14, x.to + 112),
            matrix.csv(options.row_label), caption};
}

}  // namespace detail

/// A matrix in shades: blue if positive, red if negative, grey for NaN.
[[nodiscard]] inline figure heat_map(const named_matrix& matrix,
                                     const matrix_options& options = {}) {
    return detail::shaded_matrix(matrix, matrix.values,
                                 detail::shaded_extent(detail::extent_of(span_of(matrix.values))),
                                 options);
}

/// The counts of (true class, predicted class), shaded by their share of the true class.
[[nodiscard]] inline figure confusion_matrix(const confusion& table,
                                             const list<std::string>& classes,
                                             const std::string& title = "Confusion matrix") {
    const Eigen::MatrixXd counts = tabulate(table.counts.rows(), table.counts.cols(),
                                            [&](index r, index c) { return table.counts(r, c); });
    for (const double count : span_of(counts))
        require_at_least("a count of a confusion matrix", count, 0);
    const Eigen::ArrayXd totals = tabulate(counts.rows(), [&](index r) {
        return sum_over(counts.cols(), [&](index c) { return counts(r, c); });
    });
    const Eigen::MatrixXd shares = tabulate(
        counts.rows(), counts.cols(), [&](index r, index c) { return counts(r, c) / totals[r]; });
    return detail::shaded_matrix(
        {counts, classes, classes}, shares, {0, 1},
        {title, "true class", "predicted class", "share of the true class"});
}

}  // namespace spikecube::plot
