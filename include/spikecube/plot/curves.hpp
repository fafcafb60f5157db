#pragma once

#include <spikecube/core/named_matrix.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/legend.hpp>

namespace spikecube::plot {

/// How curves are drawn.
struct curve_options {
    std::string title = "Curves";
    std::string x_label = "step";
    std::string y_label = "value";
    list<double> x{};  ///< ascending, one per column; 0, 1, ... if empty
};

/// A line for each row of (name, time), with gaps at NaN. Of more than 64, the highest are drawn.
[[nodiscard]] inline figure curves(const Eigen::MatrixXd& values, const list<std::string>& names,
                                   const curve_options& options = {}) {
    using namespace detail;
    require(names.count() == values.rows(), "there are ", values.rows(), " curves, but ",
            names.size(), " names");
    require(options.x.empty() || options.x.count() == values.cols(), "the curves have ",
            values.cols(), " points, but there are ", options.x.count(), " values of x");
    require_finite("the curves' x", options.x);
    Eigen::VectorXd xs(values.cols());
    named_matrix table{values.transpose(), {}, names};
    for (index t = 0; t < xs.size(); ++t) {
        xs[t] = options.x.empty() ? real(t) : options.x[t];
        if (t > 0)
            require(xs[t] >= xs[t - 1], "the curves' x must ascend, but ", xs[t], " follows ",
                    xs[t - 1]);
        table.rows.push_back(to_string(xs[t]));
    }
    require_drawable("curves", span_of(values));

    list<double> peaks;
    for (index r = 0; r < values.rows(); ++r)
        peaks.push_back(extent_of(span_of(table.values, r)).high);
    list<index> shown = greatest(peaks, max_legend_entries);
    std::ranges::sort(shown);

    drawing page;
    const scale x{extent_of(span_of(xs)).widened(), 90, page_width - 36, options.x.empty()};
    const scale y{extent_of(span_of(values)).rounded_out(), 290, 14};
    for (const double tick : y.ticks(26))
        page.stroke(segment({x.from, y(tick)}, {x.to, y(tick)}), pale, 0.6);
    for (const index r : shown)
        page.stroke(trace(xs, table.values.col(r), x, y), category(r, names.count()), 1.5);
    bottom_axis(page, x, y.from, options.x_label);
    side_axis(page, y, x.from, options.y_label);
    const double height = legend(page, pick(categories(names), shown), y.from + 46);
    return {options.title, page.svg(options.title, height), table.csv(options.x_label),
            omission(shown.count(), names.count(), "curves")};
}

}  // namespace spikecube::plot
