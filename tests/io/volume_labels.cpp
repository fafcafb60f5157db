#include <spikecube/io/volume_labels.hpp>

#include "scratch.hpp"

TEST_CASE("A label and a run are read for each volume") {
    const support::scratch folder;
    const auto read = [&](std::string_view text) {
        return sc::io::read_volume_labels(folder.file(text), 2);
    };
    for (const char* text : {"rest 0\nface 11\n", "labels chunks\r\nrest  0.0\r\nface 11.0",
                             "label,run\nrest,0\nface,11\n"}) {
        CHECK(read(text).labels == support::words{"rest", "face"});
        CHECK(read(text).runs == sc::list<sc::index>{0, 11});
    }
    CHECK_REFUSED(read("rest 0\n"), "has 1 labels, but there are 2 volumes");
    CHECK_REFUSED(read("rest 0\nface\n"), "line 2 should have a label and a run");
    CHECK_REFUSED(read("rest 0\nface 1.5\n"), "'1.5' is not the number of a run");
}
