#include <spikecube/io/read_recording.hpp>

#include "io/scratch.hpp"

TEST_CASE("A recording is read by its extension in any letter case") {
    const support::scratch folder;
    const sc::series expected{{1, 3, 5}, {2, 4, 6}};
    folder.write("a.TSV", "C3\tC4\n1\t2\n3\t4\n5\t6\n");
    const auto table = sc::io::read_recording(folder.path() / "a.TSV");
    CHECK(support::distance(table.signal, expected) == 0);
    CHECK(table.channels.at(1).name == "C4");
    sc::io::write_npy(folder.path() / "a.npy", expected);
    CHECK(support::distance(sc::io::read_recording(folder.path() / "a.npy").signal, expected) == 0);
}

TEST_CASE("A file that is not a recording is refused with advice") {
    CHECK_REFUSED(sc::io::read_recording("a.xyz"), "EDF (.edf), BDF (.bdf), BrainVision (.vhdr)");
    CHECK_REFUSED(sc::io::read_recording("a.eeg"), "open the .vhdr file");
    CHECK_REFUSED(sc::io::read_recording("a.ts"), "read_dataset");
    CHECK_REFUSED(sc::io::read_recording("absent.EDF"), "absent.EDF cannot be read");
    CHECK_REFUSED(sc::io::read_recording(""), "is needed, but it is ''");
    CHECK_REFUSED(sc::io::read_edf(""), "is needed, but it is ''");
}

TEST_CASE("An array keeps NaN, which a recording may not have") {
    const support::scratch folder;
    const auto file = folder.path() / "a.npy";
    sc::io::write_npy(file, sc::series{{1, NAN}});
    CHECK(std::isnan(sc::io::read_npy(file).values[1]));
    CHECK_REFUSED(sc::io::read_recording(file), "channel 1, step 2 is nan");
}
