#include <spikecube/io/brainvision.hpp>

#include "io/scratch.hpp"
#include "support/shared_data.hpp"

namespace {

/// Reads a recording of two channels, after replacing `from` by `to` in its header.
sc::recording read_made_vision(const std::string& data, const std::string& from = "",
                               const std::string& to = "",
                               const std::string& marker = "Response,R,251,125,0") {
    std::string header =
        "Brain Vision Data Exchange Header File Version 1.0\r\n[Common Infos]\r\n; note\r\n"
        "DataFile=$b.eeg\nMarkerFile=a.vmrk\nDataFormat=BINARY\nDataOrientation=MULTIPLEXED\n"
        "NumberOfChannels=2\nSamplingInterval=4000\n[Binary Infos]\nBinaryFormat=INT_16\n"
        "[Channel Infos]\nCh1=A\\1B,,0.5,\xB5S\nCh2=Cz\n[Coordinates]\nCh1=1,90,90\nCh2=0,0,0\n"
        "[Comment]\nfree text";
    header.replace(header.find(from), from.size(), to);
    const support::scratch folder;
    folder.write("a.vhdr", header);
    folder.write("a.vmrk", "[Marker Infos]\nMk9=Stimulus,S  1,1,1,0\nMk10=" + marker);
    folder.write("a.eeg", data);
    return sc::io::read_brainvision(folder.path() / "a.vhdr");
}

std::string vision_shorts() { return {"\2\0\4\0\xFE\xFF\0\1", 8}; }

sc::series read_vision_ascii(const std::string& data, const std::string& orientation,
                             const std::string& infos) {
    return read_made_vision(data, "BINARY\nDataOrientation=MULTIPLEXED",
                            "ASCII\nDataOrientation=" + orientation + "\n[ASCII Infos]\n" + infos +
                                "\n[Common Infos]")
        .signal;
}

}  // namespace

TEST_CASE("BrainVision gives scaled values with names and units and markers and positions") {
    const auto found = read_made_vision(vision_shorts());
    CHECK(support::distance(found.signal, sc::series{{1, -1}, {4, 256}}) == 0);
    CHECK(found.rate_hz == 250);
    CHECK(found.channels[0].name == "A,B");
    CHECK(found.units == support::words{"\xC2\xB5S", "\xC2\xB5V"});
    CHECK(support::distance(found.channels[0].position.value(), sc::point(0, 85, 0)) < 1e-4);
    CHECK(!found.channels[1].position);
    CHECK(found.events == sc::list<sc::event>{{"Stimulus/S  1", 0, 0.004}, {"Response/R", 1, 0.5}});
}

TEST_CASE("BrainVision data may be vectorised or big-endian or of 32 bits") {
    CHECK(support::distance(read_made_vision(vision_shorts(), "MULTIPLEXED", "VECTORIZED").signal,
                            sc::series{{1, 2}, {-2, 256}}) == 0);
    CHECK(read_made_vision(vision_shorts(), "_16", "_16\nUseBigEndianOrder=YES").signal(1, 1) == 1);
    CHECK(read_made_vision(vision_shorts(), "INT_16", "INT_32").signal(0, 0) == 131073);
    CHECK(read_made_vision({"\0\0\0\0\0\0\xC0\x3F", 8}, "INT_16", "IEEE_FLOAT_32").signal(1, 0) ==
          1.5F);
}

TEST_CASE("Damaged BrainVision files are refused") {
    const std::string data = vision_shorts();
    CHECK_REFUSED(read_made_vision(data.substr(0, 6)), "a.eeg is truncated");
    CHECK_REFUSED(read_made_vision(""), "a.eeg is empty");
    CHECK_REFUSED(read_made_vision(data, "; note", "DataPoints=3"), "line 3: 3 steps are declared");
    CHECK_REFUSED(read_made_vision(data, "s=2", "s=99999999999"), "lists 2 channels");
    CHECK_REFUSED(read_made_vision(data, "=4000", "=0"), "line 9: '0' must be above 0");
    CHECK_REFUSED(read_made_vision(data, "BINARY", "XML"), "'XML' is not supported");
    CHECK_REFUSED(read_made_vision(data, "$b", "old"), "'old.eeg' is not beside the header");
    CHECK_REFUSED(read_made_vision(data, "Ch2", "Ch1"), "'Ch1' is given twice");
    CHECK_REFUSED(read_made_vision(data, "0.5", "0,5"), "with a decimal point");
}

TEST_CASE("A file from BrainVision Recorder is read") {
    const auto file = support::shared("data/recordings/brainvision/test.vhdr");
    if (!file) return;
    const auto found = sc::io::read_brainvision(*file);
    CHECK(found.signal.rows() == 32);
    CHECK(found.signal.cols() == 7900);
    CHECK(found.events.at(1) == sc::event{"Stimulus/S253", 0.486, 0});
}

TEST_CASE("BrainVision data may be unsigned") {
    CHECK(read_made_vision(vision_shorts(), "INT_16", "UINT_16").signal(0, 1) == 32767);
}

TEST_CASE("BrainVision data may be text in either orientation") {
    const sc::series expected{{0.75F, 1.5F, 2.5F}, {-2, 4, 6}};
    for (const auto& found :
         {read_vision_ascii("A Cz\r\n 1.5  -2\r\n3\t4\r\n5 6\r\n", "MULTIPLEXED", "SkipLines=1"),
          read_vision_ascii("1.5,-2\n3,4\n5,6", "MULTIPLEXED", "DecimalSymbol=."),
          read_vision_ascii("A 1,5 3 5\nCz -2 4 6\n", "VECTORIZED",
                            "DecimalSymbol=,\nSkipColumns=1")})
        CHECK(support::distance(found, expected) == 0);
    CHECK_REFUSED(read_vision_ascii("1 2\n3", "MULTIPLEXED", ""), "line 2 has 1 values, but 2");
    CHECK_REFUSED(read_vision_ascii("1,5 2,5", "MULTIPLEXED", ""), "line 1 has 4 values, but 2");
    CHECK_REFUSED(read_vision_ascii("A Cz\n1 2", "MULTIPLEXED", ""), "'A' is not a number");
    CHECK_REFUSED(read_vision_ascii("1 2 3", "VECTORIZED", ""), "has 1 lines of values");
    CHECK_REFUSED(read_vision_ascii("", "MULTIPLEXED", ""), "a.eeg is empty");
}

TEST_CASE("A BrainVision entry in quotes is read without them") {
    CHECK(read_made_vision(vision_shorts(), "=4000", "=\"4000\"", "\"Response,R,251,125,0\"")
              .events.at(1) == sc::event{"Response/R", 1, 0.5});
}

TEST_CASE("BrainVision numbers that would give an endless rate or time or position are refused") {
    const std::string data = vision_shorts();
    CHECK_REFUSED(read_made_vision(data, "=4000", "=1e-310"), "'1e-310' is out of range");
    CHECK_REFUSED(read_made_vision(data, "=1,90", "=1e99,90"), "'1e99' is out of range");
    CHECK_REFUSED(read_made_vision(data, "", "", "Response,R,1,-5"), "size is negative");
    CHECK_REFUSED(read_made_vision(data, "", "", "Response"), "has no position");
}
