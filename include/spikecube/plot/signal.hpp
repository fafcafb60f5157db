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
    const extent seen = extent_of(span_of(sums));
    const double most = std::max(seen.high, -seen.low);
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
    const auto times = tabulate<Eigen::VectorXd>(steps, real);
    const scale x = step_scale(steps, 90, page_width - 36);
    drawing page;
    const index lines = spikes.rows() / count;
    // An encoder may take more or fewer steps than the signal has.
    named_matrix table{Eigen::MatrixXd::Constant(steps, shown.count() * (1 + lines), NAN), {}, {}};
    for (index t = 0; t < steps; ++t) table.rows.push_back(to_string(t));
    double top = 12;
    for (const index c : shown) {
        require_within("a channel to draw", real(c), 0, real(count - 1));
        const index first = table.columns.count();
        table.columns.push_back(names[c]);
        for (index t = 0; t < signal.cols(); ++t) table.values(t, first) = signal(c, t);
        const Eigen::MatrixXd own = tabulate(
            lines, spikes.cols(), [&](index k, index t) { return spikes(k * count + c, t); });
        for (index k = 0; k < lines; ++k) {
            table.columns.push_back(text(names[c], " line ", k + 1));
            for (index t = 0; t < own.cols(); ++t) table.values(t, first + 1 + k) = own(k, t);
        }
        const scale y{extent_of(span_of(table.values, first)).rounded_out(), top + 64, top};
        page.stroke(trace(times, table.values.col(first), x, y), ink, 1.1);
        side_axis(page, y, x.from - 6, names[c]);
        draw_spikes(page, own, x, top + 69);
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
