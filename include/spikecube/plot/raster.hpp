#pragma once

#include <spikecube/core/csv.hpp>
#include <spikecube/core/raster.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/legend.hpp>

namespace spikecube::plot {

namespace detail {

/// Spikes per neuron and step, in a grid of at most 150 groups of neurons by 190 groups of steps.
inline Eigen::MatrixXd binned_rates(const raster& spikes) {
    const index rows = std::min<index>(spikes.neurons(), 150);
    const index columns = std::min<index>(spikes.steps(), 190);
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(rows, columns);
    for (index t = 0; t < spikes.steps(); ++t)
        for (const unit n : spikes.neurons_at(t))
            ++counts(n * rows / spikes.neurons(), t * columns / spikes.steps());
    const auto size = [](index bin, index bins, index count) {
        return real(first_in_bin(bin + 1, bins, count) - first_in_bin(bin, bins, count));
    };
    return tabulate(rows, columns, [&](index r, index c) {
        return counts(r, c) / size(r, rows, spikes.neurons()) / size(c, columns, spikes.steps());
    });
}

/// Draws a mark for each spike, and returns them as CSV.
inline std::string draw_marks(drawing& page, const raster& spikes, const scale& x, const scale& y) {
    const spot size{std::clamp(x(0.8) - x(0), 1.0, 3.0), std::clamp(y(0) - y(0.8), 1.0, 10.0)};
    std::string csv = csv_row("step", "neuron");
    std::string path;
    for (index t = 0; t < spikes.steps(); ++t)
        for (const unit n : spikes.neurons_at(t)) {
            path += box({x(real(t)) - size.x / 2, y(n) - size.y / 2}, size);
            csv += csv_row(t, n);
        }
    page.fill(path, ink);
    return csv;
}

/// Draws the binned rates with their colour bar, and returns them as CSV.
inline std::string draw_rates(drawing& page, const raster& spikes, const scale& x, const scale& y) {
    const Eigen::MatrixXd rates = binned_rates(spikes);
    const scale bar{shaded_extent(extent_of(span_of(rates))), y.from, y.to};
    const spot size{(x.to - x.from) / real(rates.cols()), (y.to - y.from) / real(rates.rows())};
    std::string csv = csv_row("first step", "first neuron", "spikes per neuron and step");
    std::map<colour, std::string> paths;
    for (index c = 0; c < rates.cols(); ++c)
        for (index r = 0; r < rates.rows(); ++r) {
            if (rates(r, c) == 0) continue;
            paths[shade(rates(r, c) / bar.values.high)] +=
                box({x.from + real(c) * size.x, y.from + real(r) * size.y},
                    {size.x + 0.1, size.y - 0.1});
            csv += csv_row(first_in_bin(c, rates.cols(), spikes.steps()),
                           first_in_bin(r, rates.rows(), spikes.neurons()), rates(r, c));
        }
    page.tiles(paths);
    colour_bar(page, bar, x.to + 14, "spikes per neuron and step");
    return csv;
}

}  // namespace detail

/// When each neuron fired. More than 20,000 spikes are shown as rates.
[[nodiscard]] inline figure spike_raster(const raster& spikes,
                                         const std::string& title = "Spikes in the cube") {
    using namespace detail;
    require(spikes.neurons() > 0 && spikes.steps() > 0, "a raster of ", spikes.neurons(),
            " neurons and ", spikes.steps(), " steps cannot be drawn");
    for (index t = 0; t < spikes.steps(); ++t)
        for (const unit n : spikes.neurons_at(t))
            require(n >= 0 && n < spikes.neurons(), "a raster of ", spikes.neurons(),
                    " neurons has a spike of neuron ", n);
    const bool each = spikes.spike_count() <= 20'000;
    const scale x = step_scale(spikes.steps(), 90, page_width - (each ? 36 : 104));
    const scale y = step_scale(spikes.neurons(), 320, 14);
    drawing page;
    std::string csv = each ? draw_marks(page, spikes, x, y) : draw_rates(page, spikes, x, y);
    bottom_axis(page, x, y.from + 6, "step");
    side_axis(page, y, x.from - 6, "neuron");
    return {title, page.svg(title, y.from + 52), std::move(csv),
            text(spikes.spike_count(), " spikes of ", spikes.neurons(), " neurons",
                 each ? "." : ", pooled over neighbouring neurons and steps.")};
}

}  // namespace spikecube::plot
