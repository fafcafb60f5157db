#pragma once

#include <spikecube/core/csv.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/projections.hpp>

namespace spikecube::plot {

/// How a cube's synapses are drawn.
struct connection_options {
    std::string title = "Connections";
    double threshold = 0;  ///< the least absolute weight that is drawn
    index limit = 800;     ///< the most synapses that are drawn: the strongest
    bool inputs = true;    ///< whether those from inputs count; they start at their channel's site
};

namespace detail {

/// The neuron at which a synapse starts, or -1 for an input without a site.
inline unit origin_of(const network& cube, const synapse& link) {
    if (link.source < cube.neuron_count()) return link.source;
    const index channel = cube.inputs[link.source - cube.neuron_count()].channel;
    return channel >= 0 && channel < cube.sites.count() ? cube.sites[channel] : -1;
}

/// The synapses to draw, weakest first, and how many reach the threshold.
inline std::pair<list<synapse>, index> strongest(const network& cube,
                                                 const connection_options& options) {
    require_at_least("the weight threshold", options.threshold, 0);
    require_at_least("the limit of synapses", real(options.limit), 1);
    list<synapse> kept;
    list<double> sizes;
    for (const synapse& link : cube.synapses) {
        if (link.weight == 0 || std::abs(link.weight) < static_cast<float>(options.threshold))
            continue;
        if (link.source >= cube.neuron_count() && (!options.inputs || origin_of(cube, link) < 0))
            continue;
        kept.push_back(link);
        sizes.push_back(std::abs(link.weight));
    }
    list<synapse> shown = pick(kept, greatest(sizes, options.limit));
    std::ranges::reverse(shown);
    return {shown, kept.count()};
}

}  // namespace detail

/// The strongest synapses in three projections: blue if positive, red if negative.
[[nodiscard]] inline figure connections(const network& cube, const list<std::string>& names = {},
                                        const connection_options& options = {}) {
    using namespace detail;
    validate_cube(cube, names);
    const auto [shown, count] = strongest(cube, options);
    const double most = shown.empty() ? 1 : std::abs(shown.back().weight);
    const auto thickness = [&](double weight) { return 0.3 + 1.3 * std::abs(weight) / most; };
    drawing page;
    const auto views = draw_views(page, cube.neurons);
    for (const projection& view : views) {
        draw_neurons(page, view, cube.neurons, {}, 0, 0.25);
        for (const synapse& link : shown)
            page.stroke(segment(view(cube.neurons.col(origin_of(cube, link))),
                                view(cube.neurons.col(link.target))),
                        colour_of_sign(link.weight), thickness(link.weight), 0.5);
    }
    draw_sites(page, views[0], cube, names);
    const double height =
        legend(page, {{"positive", blue, 2}, {"negative", red, 2}}, views[0].y.from + 48);

    std::string csv = csv_row("source", "target", "weight");
    for (const auto& [source, target, weight] : shown) csv += csv_row(source, target, weight);
    return {options.title, page.svg(options.title, height), std::move(csv),
            shown.empty() ? "No synapse reaches the threshold."
                          : text("Thicker lines are stronger: absolute weights run from ",
                                 rounded(std::abs(shown[0].weight)), " to ", rounded(most), ".",
                                 omission(shown.count(), count, "synapses"))};
}

}  // namespace spikecube::plot
