#include <spikecube/io/graphml.hpp>

#include "io/markup.hpp"

using support::occurrences;

TEST_CASE("Only control characters and stray bytes are replaced in text") {
    CHECK(sc::printable("µV\t脳\n🧠") == "µV\t脳\n🧠");
    CHECK(sc::printable("a\x1B-\xC3<\xED\xA0\x80\xEF\xBF\xBF\xE2") == "a�-�<�����");
    CHECK(sc::printable(std::string(1, '\0')) == "�");
}

TEST_CASE("GraphML of a graph has each edge once and names that stay text") {
    sc::connectivity::graph graph{support::awkward_names(), Eigen::MatrixXd{{0, 0.5}, {-2, 0}}};
    const std::string directed = sc::io::graphml(graph);
    support::check_stays_text(directed);
    CHECK(occurrences(directed, R"(<graph edgedefault="directed">)") == 1);
    CHECK(occurrences(directed, R"(<edge source="n1" target="n0"><data key="weight">-2<)") == 1);
    CHECK(occurrences(directed, "<edge ") == 2);
    CHECK(occurrences(sc::io::graphml(graph, sc::io::edges::undirected), "<edge ") == 1);
    graph.strength = Eigen::MatrixXd{{0, NAN}, {0, 0}};
    CHECK_REFUSED(sc::io::graphml(graph), "value 3 of 4 is nan");
    CHECK_REFUSED(sc::io::graphml({{}, Eigen::MatrixXd::Ones(2, 2)}), "2 nodes has no names");
}

TEST_CASE("GraphML of a cube has its neurons and inputs and synapses") {
    const std::string xml = sc::io::graphml(support::tiny_cube());
    CHECK(occurrences(xml, R"(<key id="x" for="node" attr.name="x" attr.type="float"/>)") == 1);
    CHECK(occurrences(xml, R"(<node id="n1"><data key="x">10</data><data key="y">0<)") == 1);
    CHECK(occurrences(xml, R"(<node id="n3"><data key="channel">1<)") == 1);
    CHECK(occurrences(xml, R"(<edge source="n3" target="n0"><data key="weight">0.125<)") == 1);
}
