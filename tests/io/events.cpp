#include <spikecube/io/events.hpp>

#include "io/scratch.hpp"

TEST_CASE("BIDS events have an onset and a duration and a label") {
    const support::scratch folder;
    const auto read = [&](std::string_view rows) { return sc::io::read_events(folder.file(rows)); };
    CHECK(read("onset\tduration\ttrial_type\n-1.5\t2\tface\n4\tn/a\thouse\n") ==
          sc::list<sc::event>{{"face", -1.5, 2}, {"house", 4, 0}});
    CHECK(read("onset\tduration\tvalue\n1\t0\t7\n") == sc::list<sc::event>{{"7", 1, 0}});
    CHECK(read("Onset\tDuration\tTrial Type\n1\t0\ta\n") == sc::list<sc::event>{{"a", 1, 0}});
    CHECK_REFUSED(read("onset\tvalue\n1\t7\n"), "no column 'duration'");
    CHECK_REFUSED(read("onset\tduration\nn/a\t1\n"), "line 2, column 1: the onset is missing");
    CHECK_REFUSED(read("onset\tduration\n1\t-1\n"), "the duration is negative");
}
