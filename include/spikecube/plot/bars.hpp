#pragma once

#include <spikecube/core/named_matrix.hpp>
#include <spikecube/plot/axes.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/study/ablation_table.hpp>

namespace spikecube::plot {

/// How bars are drawn.
struct bar_options {
    std::string title = "Ranking";
    std::string value_label = "score";
    index limit = 32;  ///< the most bars that are drawn: the first
};

namespace detail {

inline double row_height(index row) { return 18 + 17 * real(row); }

/// Draws a name for each row, a grid and an axis below them, and returns the scale.
inline scale draw_rows(drawing& page, const list<std::string>& names, const extent& values,
                       std::string_view title) {
    const scale x{values.rounded_out(), widest(names, 360) + 24, page_width - 36};
    const double bottom = row_height(names.count()) - 4;
    for (const double tick : x.ticks(44))
        page.stroke(segment({x(tick), 8}, {x(tick), bottom}), pale, 0.6);
    for (index r = 0; r < names.count(); ++r)
        page.label({x.from - 10, row_height(r)}, names[r], {"end", 360});
    bottom_axis(page, x, bottom, title);
    return x;
}

}  // namespace detail

/// A bar for each value, in the order given. NaN is shown as "n/a". An infinite value, such as the
/// t of classes that do not vary, is written out too.
[[nodiscard]] inline figure bars(const list<double>& values, const list<std::string>& names,
                                 const bar_options& options = {}) {
    using namespace detail;
    require(names.size() == values.size(), "there are ", values.size(), " bars, but ", names.size(),
            " names");
    const named_matrix table{
        tabulate(values.count(), 1, [&](index r, index /*column*/) { return values[r]; }),
        names,
        {options.value_label}};
    require_some("bars", values);
    require_at_least("the limit of bars", real(options.limit), 1);
    const index shown = std::min(values.count(), options.limit);
    drawing page;
    const scale x =
        draw_rows(page, pick(names, indices(shown)),
                  extent_of({values.begin(), values.begin() + shown}, {0, 0}), options.value_label);
    for (index r = 0; r < shown; ++r) {
        if (!std::isfinite(values[r]))
            page.label({x.from + 4, row_height(r)}, rounded(values[r]), {"start"});
        else
            page.fill(box({x(0), row_height(r) - 5.5}, {x(values[r]) - x(0), 11}),
                      colour_of_sign(values[r]));
    }
    return {options.title, page.svg(options.title, row_height(shown) + 42), table.csv("name"),
            omission(shown, values.count(), "bars")};
}

/// The scores of an ablation's first 100 variants, with their intervals.
[[nodiscard]] inline figure ablation_intervals(const ablation_table& table,
                                               const std::string& title = "Ablation") {
    using namespace detail;
    const index shown = std::min<index>(table.rows.count(), 100);
    list<std::string> names;
    list<double> scores;
    for (index r = 0; r < shown; ++r) {
        const auto& [mean, low, high] = table.rows[r].score;
        names.push_back(table.rows[r].name);
        for (const double value : {mean, low, high}) scores.push_back(value);
    }
    require_drawable("scores of an ablation", scores);
    drawing page;
    const scale x = draw_rows(page, names, extent_of(scores), table.metric);
    for (index r = 0; r < shown; ++r) {
        const auto& [mean, low, high] = table.rows[r].score;
        const double y = row_height(r);
        if (std::isnan(mean + low + high)) continue;
        if (r == 0) page.stroke(segment({x(mean), 8}, {x(mean), row_height(shown) - 4}), grey);
        page.stroke(segment({x(low), y}, {x(high), y}), r == 0 ? ink : blue, 1.6);
        page.disc({x(mean), y}, 3.5, r == 0 ? ink : blue);
    }
    return {title, page.svg(title, row_height(shown) + 42), printable(table.csv()),
            "Means with 95% intervals. The vertical line marks the reference, in the first row." +
                omission(shown, table.rows.count(), "variants")};
}

}  // namespace spikecube::plot
