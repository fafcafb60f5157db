#pragma once

#include <spikecube/connectivity/map.hpp>
#include <spikecube/core/named_matrix.hpp>
#include <spikecube/plot/figure.hpp>
#include <spikecube/plot/head_layout.hpp>
#include <spikecube/plot/legend.hpp>

namespace spikecube::plot {

/// How a network is drawn on a head.
struct head_options {
    std::string title = "Network";
    bool directed = false;  ///< if not, the strengths above the diagonal are drawn
    index limit = 40;       ///< the most edges that are drawn: the strongest
};

namespace detail {

inline constexpr double head_width = 560;
inline constexpr double head_radius = 225;

inline spot on_head(planar place) {
    return {head_width / 2 + head_radius * place.x, 262 - head_radius * place.y};
}

inline void draw_scalp(drawing& page) {
    page.stroke(text('M', px(on_head({-0.1, 0.99})), 'L', px(on_head({0, 1.11})), 'L',
                     px(on_head({0.1, 0.99}))),
                grey);
    for (const double side : {-1, 1})
        page.stroke(
            text('M', px(on_head({0.98 * side, 0.16})), 'C', px(on_head({1.1 * side, 0.24})), ' ',
                 px(on_head({1.1 * side, -0.26})), ' ', px(on_head({0.98 * side, -0.18}))),
            grey);
    page.disc(on_head({0, 0}), head_radius, "#fafafa", grey);
}

/// An edge bows to its right, so that it passes the nodes between its ends and its own reverse.
inline void draw_edge(drawing& page, planar from, planar to, double node_radius,
                      const legend_entry& style, bool directed) {
    const planar bend = (from + to) / 2 + (to - from).turned_right() * 0.16;
    const planar heading = (to - bend).direction() / head_radius;
    const double length = directed ? 6 + 1.3 * style.thickness : 0;
    const planar tip = to - heading * (directed ? node_radius : 0);
    const planar base = tip - heading * length;
    const planar wing = heading.turned_right() * length * 0.45;
    page.stroke(text('M', px(on_head(from)), 'Q', px(on_head(bend)), ' ', px(on_head(base))),
                style.paint, style.thickness, 0.75);
    if (directed)
        page.fill(
            text(segment(on_head(base + wing), on_head(tip)), 'L', px(on_head(base - wing)), 'z'),
            style.paint);
}

/// Nodes hold their names if all of these fit, and are otherwise dots.
inline double node_radius(const head_layout& layout, const list<std::string>& names) {
    constexpr double large = 12.5;
    if (names.count() > 128 || widest(names, page_width) > 31) return 3;
    for (index a = 0; a < names.count(); ++a)
        for (index b = 0; b < a; ++b)
            if ((layout.places[a] - layout.places[b]).length() * head_radius < 1.8 * large)
                return 3;
    return large;
}

/// Draws the nodes. Where they are dots, those that come first in `wanted` get the room for names.
inline void draw_nodes(drawing& page, const head_layout& layout, const list<std::string>& names,
                       double radius, const list<index>& wanted) {
    for (const planar place : layout.places)
        page.disc(on_head(place), radius, white, radius > 3 ? ink : grey);
    list<index> named;
    for (const index c : wanted) {
        const planar place = layout.places[c];
        const auto crowds = [&](index other) {
            return (layout.places[other] - place).length() * head_radius < font_size;
        };
        if (std::ranges::any_of(named, crowds)) continue;
        named.push_back(c);
        if (radius > 3) {
            page.label(on_head(place), names[c], {.size = 9.5});
        } else if (layout.shape == head_layout::kind::ring) {
            const double angle = std::atan(-place.y / place.x) * 180 / std::numbers::pi;
            page.label(on_head(place * 1.05), names[c],
                       {place.x < 0 ? "end" : "start", 84, angle, ink, 11});
        } else {
            page.tag(on_head(place + planar{0, 0.045}), names[c]);
        }
    }
}

}  // namespace detail

/// The strongest edges of (source, target) on a head: blue if positive, red if negative. Channels
/// without electrode names or positions form a ring. NaN marks a pair without a value.
[[nodiscard]] inline figure head_network(const Eigen::MatrixXd& strength,
                                         const list<channel>& channels,
                                         const head_options& options = {}) {
    using namespace detail;
    const list<std::string> names = channel_names(channels);
    named_matrix{strength, names, names}.validate();
    require(!names.empty(), "a network of no channels cannot be drawn");
    require_at_least("the limit of edges", real(options.limit), 1);
    list<std::pair<index, index>> edges;
    list<double> sizes;
    index pairs = 0;
    index missing = 0;
    std::string csv = csv_row("source", "target", "strength");
    connectivity::for_each_edge(names.count(), [&](index i, index j) {
        const double value = strength(i, j);
        if (!options.directed && i > j) return;
        require(!std::isinf(value), "the network cannot be drawn: the strength from ", names[i],
                " to ", names[j], " is ", value);
        ++pairs;
        missing += static_cast<index>(std::isnan(value));
        if (value == 0 || std::isnan(value)) return;
        edges.emplace_back(i, j);
        sizes.push_back(std::abs(value));
    });
    require(missing == 0 || missing < pairs, "the network cannot be drawn: there are ", pairs,
            " pairs, and all are nan");
    const list<index> shown = greatest(sizes, options.limit);
    const auto style_of = [&](double value) {
        return legend_entry{rounded(value), colour_of_sign(value),
                            0.4 + 4.6 * std::abs(value) / sizes[shown[0]]};
    };

    drawing page;
    const head_layout layout = lay_out(channels);
    const double radius = node_radius(layout, names);
    if (layout.shape == head_layout::kind::scalp) draw_scalp(page);
    list<index> wanted;
    extent drawn;
    for (const auto& [i, j] : pick(edges, shown)) {
        draw_edge(page, layout.places[i], layout.places[j], radius, style_of(strength(i, j)),
                  options.directed);
        csv += csv_row(printable(names[i]), printable(names[j]), strength(i, j));
        wanted.insert(wanted.end(), {i, j});
        drawn.include(strength(i, j));
    }
    if (names.count() <= 128)
        for (const index c : indices(names.count())) wanted.push_back(c);
    draw_nodes(page, layout, names, radius, wanted);

    list<legend_entry> entries;
    for (const double value : {drawn.low, drawn.low / 2})
        if (drawn.low < 0) entries.push_back(style_of(value));
    for (const double value : {drawn.high / 2, drawn.high})
        if (drawn.high > 0) entries.push_back(style_of(value));
    const double height = legend(page, entries, 520, head_width);
    std::string caption = edges.empty() ? "There are no edges." : "Thicker lines are stronger.";
    caption += omission(shown.count(), edges.count(), "edges");
    if (missing > 0) caption += text(" There is no value for ", missing, " of ", pairs, " pairs.");
    return {options.title, page.svg(options.title, height, head_width), std::move(csv),
            std::move(caption)};
}

}  // namespace spikecube::plot
