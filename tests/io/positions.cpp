#include <spikecube/io/positions.hpp>
#include <spikecube/space/shapes.hpp>

#include "io/scratch.hpp"

TEST_CASE("Points follow the order of the axes in their header") {
    const support::scratch dir;
    for (const char* content : {"1,2,3\n", "Z (mm),X (mm),Y (mm)\n3,1,2\n"})
        CHECK(support::distance(sc::io::read_points(dir.file(content)), sc::point(1, 2, 3)) == 0);
    CHECK_REFUSED(sc::io::read_points(dir.file("1,2\n")), "has 2 columns");
}

TEST_CASE("Of repeated points the first is kept") {
    const sc::points all{{5, 0, 5, -0.0F, 1}, {0, 0, 0, 0, 0}, {2, 2, 2, 2, 2}};
    const sc::points kept{{5, 0, 1}, {0, 0, 0}, {2, 2, 2}};
    CHECK(support::distance(sc::space::distinct(all), kept) == 0);
}

TEST_CASE("A channel has all of a position or none") {
    const support::scratch dir;
    const auto channels = sc::io::read_channels(dir.file("Name,z,y,x\nCz,,,\nv1,3,2,1\n"));
    REQUIRE(channels.count() == 2);
    CHECK(channels[0].name == "Cz");
    CHECK_FALSE(channels[0].position.has_value());
    CHECK(channels[1].position == sc::point(1, 2, 3));
    CHECK_REFUSED(sc::io::read_channels(dir.file("name,x,y,z\nv,1,,3\n")),
                  "column 3: a value is missing");
    CHECK_REFUSED(sc::io::read_channels(dir.file("name,x,y\nv,1,2\n")), "x, y and z, or none");
}
