#pragma once

#include <spikecube/core/named_matrix.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/legend.hpp>

namespace spikecube::plot {

/// How a signal is drawn.
struct signal_options {
    std::string title = "A signal and its spikes";
    list<index> channels{};  ///< those to draw; if empty, four from first to last
};

namespace detail {

/// A channel's lines as rows of marks in the 24 pixels below `top`, darker for more spikes. Steps
/// that share a mark are summed.
inline void draw_spikes(drawing& page, const Eigen::MatrixXd& lines, const scale& x, double top) {
    const list<index> shown = spread(lines.rows(), 24);
    const index cells = std::min<index>(lines.cols(), 320);
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(shown.count(), cells);
    for (index row = 0; row < sums.rows(); ++row)
        for (index t = 0; t < lines.cols(); ++t)
            sums(row, t * cells / lines.cols()) += lines(shown[row], t);
    const double most = extent_of(sums.cwiseAbs()).high;
    const double pitch = 24 / real(shown.count());
    const double width = std::clamp((x.to - x.from) / real(cells) * 0.6, 1.2, 3.0);
    std::map<colour, std::string> paths;
    for (index row = 0; row < sums.rows(); ++row)
        for (index cell = 0; cell < cells; ++cell)
            if (const double sum = sums(row, cell); sum != 0)
                paths[shade(std::copysign(0.2, sum) + 0.65 * sum / most)] +=
                    box({x(real(first_in_bin(cell, cells, lines.cols()))) - width / 2,
                         top + real(row) * pitch},
                        {width, std::min(pitch, 14.0)});
    for (const auto& [paint, path] : paths) page.fill(path, paint);
}

inline void add_column(named_matrix& table, std::string name, const Eigen::VectorXd& values) {
    table.values.conservativeResize(values.size(), table.values.cols() + 1);
    table.values.rightCols<1>() = values;
    table.columns.push_back(std::move(name));
}

}  // namespace detail

/// Some channels of a signal, each above the spike trains that encode it.
[[nodiscard]] inline figure signal_with_spikes(const series& signal, const spike_trains& spikes,
                                               const list<std::string>& names,
                                               const signal_options& options = {}) {
    using namespace detail;
    const index count = signal.rows();
    require(signal.size() > 0 && names.count() == count, "a signal of ", count, " channels and ",
            signal.cols(), " steps cannot be drawn with ", names.count(), " names");
    require(spikes.rows() % count == 0, spikes.rows(), " spike trains cannot encode ", count,
            " channels");
    const list<index> shown = options.channels.empty() ? spread(count, 4) : options.channels;
    const index steps = std::max(signal.cols(), spikes.cols());
    const Eigen::VectorXd times = Eigen::VectorXd::LinSpaced(steps, 0, real(steps - 1));
    const scale x = step_scale(steps, 90, page_width - 36);
    drawing page;
    named_matrix table;
    for (index t = 0; t < steps; ++t) table.rows.push_back(to_string(t));
    double top = 12;
    for (const index c : shown) {
        require_within("a channel to draw", real(c), 0, real(count - 1));
        // An encoder may take more or fewer steps than the signal has.
        Eigen::MatrixXd own = Eigen::MatrixXd::Constant(1 + spikes.rows() / count, steps, NAN);
        own.row(0).head(signal.cols()) = signal.row(c).cast<double>();
        add_column(table, names[c], own.row(0));
        for (index k = 1; k < own.rows(); ++k) {
            own.row(k).head(spikes.cols()) = spikes.row((k - 1) * count + c).cast<double>();
            add_column(table, text(names[c], " line ", k), own.row(k));
        }
        const scale y{extent_of(own.row(0)).rounded_out(), top + 64, top};
        page.stroke(trace(times, own.row(0), x, y), ink, 1.1);
        side_axis(page, y, x.from - 6, names[c]);
        draw_spikes(page, own.bottomLeftCorner(own.rows() - 1, spikes.cols()), x, top + 69);
        top += 108;
    }
    bottom_axis(page, x, top - 10, "step");
    const double height = legend(page, {{"on spike", blue}, {"off spike", red}}, top + 34);
    return {options.title, page.svg(options.title, height), table.csv("step"),
            "Below each channel, a row of marks for each line of its encoder; darker marks are "
            "more spikes." +
                omission(shown.count(), count, "channels")};
}

}  // namespace spikecube::plot
