#include <spikecube/plot/report.hpp>

#include "io/markup.hpp"

using support::occurrences;

TEST_CASE("All that a report is given stays text") {
    const auto names = support::awkward_names();
    const std::string words = names[0] + names[1];
    sc::plot::report page(words);
    page.heading(words);
    page.paragraph(words);
    page.add(sc::plot::table{names, {names}});
    page.add(sc::plot::figure{words, "<svg></svg>", words, words});
    page.add(support::tiny_cube(), names, {{{0, 1, -1}}, {7}});
    page.attach(words, words);
    support::check_stays_text(page.html());
    CHECK(occurrences(page.html(), R"("frames":[{"step":7,"labels":[0,1,-1]}])") == 1);
}

TEST_CASE("A report links each figure's files unless they are huge") {
    sc::plot::report page("Study");
    page.add(sc::plot::figure{"One", "<svg/>", "a,#\n"});
    page.add(sc::plot::figure{"Two", "<svg/>", std::string(8'000'001, '1')});
    const std::string html = page.html();
    CHECK(occurrences(html, R"("figure-1.csv" href="data:text/csv;charset=utf-8,a,%23%0A")") == 1);
    CHECK(occurrences(html, "CSV is left out: it has 8000001 bytes") == 1);
    CHECK(occurrences(html, "<script") == 0);
}

TEST_CASE("The view of a large cube stays small") {
    const sc::network cube{
        sc::points::Random(3, 150'000), {}, sc::list<sc::synapse>(150'000, {0, 1, 1})};
    sc::plot::report page("Study");
    page.add(cube, {"Cz"}, {{80, sc::list<sc::index>(150'000, 0)}, sc::indices(80)});
    CHECK(page.html().size() < 2'000'000);
    CHECK(occurrences(page.html(), R"("step":79)") == 1);
}

TEST_CASE("A report refuses empty figures and ragged tables and frames") {
    sc::plot::report page("Study");
    CHECK_REFUSED(page.add(sc::plot::figure{}), "has no SVG");
    CHECK_REFUSED(page.add(sc::plot::table{}), "0 rows has no columns");
    CHECK_REFUSED(page.add(sc::plot::table{{"a"}, {{}}}), "1 columns has a row of 0");
    CHECK_REFUSED(page.add(support::tiny_cube(), {}, {{}, {1}}), "0 frames, but steps for 1");
}
