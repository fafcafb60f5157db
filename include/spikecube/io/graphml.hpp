#pragma once

// GraphML 1.0, which Gephi, Cytoscape, igraph and NetworkX read.

#include <spikecube/connectivity/map.hpp>
#include <spikecube/core/markup.hpp>
#include <spikecube/core/network.hpp>
#include <spikecube/core/reflection.hpp>
#include <string>

namespace spikecube::io {

enum class edges { directed, undirected };

namespace detail {

inline std::string graphml_key(std::string_view name, std::string_view owner,
                               std::string_view type) {
    return text(R"(<key id=")", name, R"(" for=")", owner, R"(" attr.name=")", name,
                R"(" attr.type=")", type, "\"/>\n");
}

inline std::string graphml_data(std::string_view key, std::string_view value) {
    return text(R"(<data key=")", key, "\">", escaped(value), "</data>");
}

inline std::string graphml_node(index number, std::string_view data) {
    return text(R"(<node id="n)", number, "\">", data, "</node>\n");
}

inline std::string graphml_edge(index source, index target, std::string_view weight) {
    return text(R"(<edge source="n)", source, R"(" target="n)", target, "\">",
                graphml_data("weight", weight), "</edge>\n");
}

inline std::string graphml_document(std::string_view node_keys, edges kind, std::string_view body) {
    return text(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
)",
                node_keys, graphml_key("weight", "edge", "double"), R"(<graph edgedefault=")",
                kind == edges::directed ? "directed" : "undirected", "\">\n", body,
                "</graph>\n</graphml>\n");
}

}  // namespace detail

/// Nodes with a `name`, and an edge with a `weight` for each strength that is not 0.
/// Undirected edges are read above the diagonal.
[[nodiscard]] inline std::string graphml(const connectivity::graph& graph,
                                         edges kind = edges::directed) {
    graph.require_named();
    std::string body;
    for (index n = 0; n < graph.names.count(); ++n)
        body += detail::graphml_node(n, detail::graphml_data("name", graph.names[n]));
    connectivity::for_each_edge(graph.names.count(), [&](index i, index j) {
        const double weight = graph.strength(i, j);
        if (weight != 0 && (kind == edges::directed || i < j))
            body += detail::graphml_edge(i, j, to_string(weight));
    });
    return detail::graphml_document(detail::graphml_key("name", "node", "string"), kind, body);
}

/// A cube: neurons with `x`, `y` and `z`, inputs with their `channel`, and every synapse.
[[nodiscard]] inline std::string graphml(const network& cube) {
    using detail::graphml_data;
    using detail::graphml_key;
    cube.validate();
    std::string body;
    for (index n = 0; n < cube.neuron_count(); ++n)
        body += detail::graphml_node(n, graphml_data("x", to_string(cube.neurons(0, n))) +
                                            graphml_data("y", to_string(cube.neurons(1, n))) +
                                            graphml_data("z", to_string(cube.neurons(2, n))));
    for (index n = cube.neuron_count(); const input& entry : cube.inputs)
        body += detail::graphml_node(n++, graphml_data("channel", to_string(entry.channel)));
    for (const auto& [source, target, weight] : cube.synapses)
        body += detail::graphml_edge(source, target, to_string(weight));
    std::string keys = graphml_key("channel", "node", "int");
    for (const char* axis : {"x", "y", "z"}) keys += graphml_key(axis, "node", "float");
    return detail::graphml_document(keys, edges::directed, body);
}

}  // namespace spikecube::io
