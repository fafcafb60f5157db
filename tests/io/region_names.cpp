#include <spikecube/io/region_names.hpp>

#include "scratch.hpp"

TEST_CASE("Region names are read with their values or by line") {
    const support::scratch folder;
    const auto read = [&](std::string_view text) {
        return sc::io::read_region_names(folder.file(text));
    };
    const sc::space::region_names two{{1, "Left Insula"}, {20, "Area 4"}};
    CHECK(read("1 Left Insula\r\n20 Area 4") == two);
    CHECK(read("index\tname\tcolor\n1\tLeft Insula\t#ff0000\n20\tArea 4\t#00ff00\n") == two);
    CHECK(read("id,name\n1,\"Left Insula\"\n20,Area 4\n") == two);
    CHECK(read("# colours\n\n1   Left Insula   220 20 10 0\n20  Area 4\n") == two);
    CHECK(read("none\nArea 4, left\n\n") ==
          sc::space::region_names{{0, "none"}, {1, "Area 4, left"}});

    CHECK_REFUSED(read("1 a\n1 b\n"), "line 2: the value 1 is named twice");
    CHECK_REFUSED(read("1 a\nb\n"), "line 2 does not start with a value");
    for (const char* shifted : {"a\n\nb\n", "\na\nb\n", "# list\na\n", "label\na\n", "Name\na\n"})
        CHECK_REFUSED(read(shifted), "each line's number is its value");
    CHECK_REFUSED(read(""), "has no names");
}
