#pragma once

#include <spikecube/plot/connections.hpp>

namespace spikecube::plot {

/// The clusters of a cube over time.
struct cluster_frames {
    list<list<index>> labels{};  ///< per frame and neuron: a channel's number, or -1
    list<index> steps{};         ///< per frame: its time
};

namespace detail {

inline constexpr index max_view_neurons = 8000;
inline constexpr index max_view_synapses = 6000;
inline constexpr index max_view_frames = 60;

/// A JSON array of what `item` gives for each position.
inline std::string json_array(const list<index>& positions, const auto& item) {
    std::string items;
    for (const index i : positions) items.append(items.empty() ? "" : ",").append(item(i));
    return text('[', items, ']');
}

/// What the script draws. It holds only numbers and colours: the script reads names from the page.
inline std::string view_data(const network& cube, const list<synapse>& links, index clusters,
                             const cluster_frames& frames) {
    const bounds hull = bounds_of(cube.neurons);
    const point centre = per_axis([&](index a) { return hull.low[a] / 2 + hull.high[a] / 2; });
    float radius = 1e-30F;
    for (index n = 0; n < cube.neuron_count(); ++n)
        radius = std::max(radius, distance(cube.neurons.col(n), centre));
    const auto place = [&](index n) {
        const point at =
            per_axis([&](index a) { return (cube.neurons(a, n) - centre[a]) / radius * 1000; });
        return text('[', std::lround(at.x()), ',', std::lround(at.y()), ',', std::lround(at.z()),
                    ']');
    };
    const auto link = [&](index s) {
        return text('[', place(origin_of(cube, links[s])), ',', place(links[s].target), ',',
                    links[s].weight, ']');
    };
    const list<index> neurons = spread(cube.neuron_count(), max_view_neurons);
    const auto frame = [&](index f) {
        return text(R"({"step":)", frames.steps[f], R"(,"labels":)",
                    json_array(neurons, [&](index n) { return to_string(frames.labels[f][n]); }),
                    '}');
    };
    const auto site = [&](index c) { return place(cube.sites[c]); };
    const auto paint = [&](index c) { return text('"', category(c, clusters), '"'); };
    return text(R"({"neurons":)", json_array(neurons, place), R"(,"synapses":)",
                json_array(indices(links.count()), link), R"(,"sites":)",
                json_array(indices(cube.sites.count()), site), R"(,"colours":)",
                json_array(indices(clusters), paint), R"(,"frames":)",
                json_array(spread(frames.steps.count(), max_view_frames), frame), '}');
}

inline std::string view_key(std::string_view kind, std::string_view paint, std::string_view name) {
    return text(R"(<li class=")", kind, R"("><i style="background:)", paint, R"("></i>)",
                escaped(shortened(name, 160)), "</li>");
}

/// The HTML that `cube_script` brings to life.
inline std::string cube_view(const network& cube, const list<std::string>& names,
                             const cluster_frames& frames) {
    validate_cube(cube, names);
    require(frames.labels.count() == frames.steps.count(), "there are labels for ",
            frames.labels.count(), " frames, but steps for ", frames.steps.count());
    for (const list<index>& labels : frames.labels)
        validate_labels(labels, cube.neuron_count(), names.count());
    const auto [links, count] = strongest(cube, {.limit = max_view_synapses});
    std::string keys = view_key("sign", blue, "positive") + view_key("sign", red, "negative");
    for (const legend_entry& entry : categories(names))
        keys += view_key("channel", entry.paint, entry.name);
    return text(R"(<figure class="cube">
<canvas tabindex="0" role="img" aria-label="The cube, which dragging or the arrow keys turn"></canvas>
<label class="threshold">Weight threshold <input type="range" min="0"><output></output></label>
<label class="time">Time <input type="range" min="0"><output></output></label>
<ul>)",
                keys, "</ul>\n<figcaption><strong>The cube.</strong> Drag to turn it.",
                omission(max_view_neurons, cube.neuron_count(), "neurons"),
                count > links.count()
                    ? text(" It holds the strongest ", links.count(), " of ", count, " synapses.")
                    : "",
                "</figcaption>\n<script type=\"application/json\">",
                view_data(cube, links, names.count(), frames), "</script>\n</figure>\n");
}

}  // namespace detail
}  // namespace spikecube::plot
