#include <spikecube/io/edf.hpp>

#include "io/made_edf.hpp"
#include "io/scratch.hpp"
#include "support/shared_data.hpp"

namespace {

using support::edf_notes;
using support::made_edf;

sc::recording read_made(const made_edf& file, const sc::io::edf_options& options = {}) {
    return sc::io::read_edf(support::scratch().file(file.bytes()), options);
}

made_edf interrupted_edf(const std::string& second_notes) {
    return {.signals = {{"Cz"}, {"EDF Annotations", "16"}},
            .kind = "EDF+D",
            .data = std::string("\2\0\4\0", 4) + edf_notes("+0.5||/+1~2|a|b|") +
                    std::string("\6\0\10\0", 4) + edf_notes(second_notes)};
}

}  // namespace

TEST_CASE("EDF values are scaled and the rate follows the duration of a record") {
    const auto found = read_made(made_edf{.seconds = "2"});
    CHECK(support::distance(found.signal, sc::series{{1, 2, -1, 128}}) == 0);
    CHECK(found.rate_hz == 1);
    CHECK(found.channels[0].name == "Cz");
    CHECK(found.units == support::words{"\xC2\xB5V"});
}

TEST_CASE("An unknown EDF record count is taken from the size") {
    CHECK(read_made(made_edf{.records = "-1"}).signal.cols() == 4);
}

TEST_CASE("An EDF physical minimum above the maximum is a negative gain") {
    CHECK(read_made(made_edf{.signals = {{"Cz", "2", "50", "-50"}}}).signal(0, 1) == -2);
}

TEST_CASE("BDF values have 24 bits and its status channel is not scaled") {
    const made_edf file{.signals = {{"Cz"}, {"Status"}},
                        .records = "1",
                        .version = std::string("\xFF") + "BIOSEMI",
                        .data = std::string("\0\0\1\xFE\xFF\xFF\7\0\x98\0\0\x98", 12)};
    CHECK(support::distance(read_made(file).signal, sc::series{{32768, -1}, {7, 0}}) == 0);
}

TEST_CASE("EDF channels of different rates are picked and never resampled") {
    const made_edf file{.signals = {{"Cz", "3"}, {"Temp", "1"}}, .records = "1"};
    CHECK_REFUSED(read_made(file), "'Cz' is at 3 Hz, but 'Temp' at 1 Hz");
    CHECK(read_made(file, {.channels = {"Temp"}}).signal(0, 0) == 128);
    CHECK(read_made(file, {.rate_hz = 3}).signal.cols() == 3);
    CHECK_REFUSED(read_made(file, {.rate_hz = 2}), "no such channel at 2 Hz");
    CHECK_REFUSED(read_made(file, {.channels = {"Pz"}}),
                  "0 channels named 'Pz'; it names 'Cz', 'Temp'");
}

TEST_CASE("An EDF channel is picked by its name however the file writes it") {
    const made_edf file{.signals = {{"C3.."}, {"EEG Fp1-REF"}}, .records = "1"};
    CHECK(sc::channel_names(read_made(file, {.channels = {"fp1", "C3"}}).channels) ==
          sc::list<std::string>{"EEG Fp1-REF", "C3.."});
    CHECK_REFUSED(read_made(file, {.channels = {"C3", "C3.."}}), "'C3..' is listed twice");
}

TEST_CASE("Repeated EDF labels stay separate channels") {
    const made_edf file{.signals = {{"Cz"}, {"Cz"}}, .records = "1"};
    CHECK(support::distance(read_made(file).signal, sc::series{{1, 2}, {-1, 128}}) == 0);
    CHECK_REFUSED(read_made(file, {.channels = {"Cz"}}), "2 channels named 'Cz'");
}

TEST_CASE("Stretches of a discontinuous EDF are never joined") {
    const made_edf file = interrupted_edf("+9||/+9.5|c|");
    CHECK_REFUSED(read_made(file), "gap from 1.5 s to 9 s");
    CHECK(read_made(file, {.stretch = 0}).events ==
          sc::list<sc::event>{{"a", 0.5, 2}, {"b", 0.5, 2}});
    CHECK(read_made(file, {.stretch = 1}).events == sc::list<sc::event>{{"c", 0.5, 0}});
    CHECK(support::distance(read_made(file, {.stretch = 1}).signal, sc::series{{3, 4}}) == 0);
    CHECK_REFUSED(read_made(file, {.stretch = 2}), "stretches 0 to 1");
    CHECK(read_made(interrupted_edf("+1.5||")).signal.cols() == 4);
    CHECK_REFUSED(read_made(interrupted_edf("+0||")), "record 2 starts before");
    CHECK_REFUSED(read_made(interrupted_edf("")), "record 2 has no start time");
    CHECK_REFUSED(read_made(interrupted_edf("+9||/+9~-1|a|")), "has a negative duration");
    CHECK_REFUSED(read_made(interrupted_edf("+x||")), "record 2: the annotation time '+x'");
}

TEST_CASE("An EDF of annotations alone gives events and no signal") {
    const auto found = read_made(made_edf{.signals = {{"EDF Annotations", "16"}},
                                          .records = "1",
                                          .seconds = "0",
                                          .data = edf_notes("+0||/+30~60|Sleep|")});
    CHECK(found.signal.size() == 0);
    CHECK(found.events == sc::list<sc::event>{{"Sleep", 30, 60}});
}

TEST_CASE("Damaged and truncated EDF files are refused") {
    CHECK_REFUSED(read_made(made_edf{.records = "99999999"}), "is truncated");
    CHECK_REFUSED(read_made(made_edf{.records = "1"}), "declares 1 records, but it holds 2");
    CHECK_REFUSED((read_made(made_edf{.signals = {{"Cz", "99999999"}}})), "is truncated");
    CHECK_REFUSED((read_made(made_edf{.signals = {{"Cz", "2", "low"}}})), "signal 1: the physical");
    CHECK_REFUSED(read_made(made_edf{.seconds = "0"}), "duration of a record cannot be 0");
    CHECK_REFUSED(read_made(made_edf{.version = "PK"}), "is not an EDF or BDF file");
    const std::string whole = made_edf{}.bytes();
    const support::scratch folder;
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK_REFUSED(sc::io::read_edf(folder.file(whole.substr(0, size))), "is truncated");
}

TEST_CASE("A PhysioNet motor imagery run is read with its annotations") {
    const auto file = support::shared("data/recordings/edf/S001R04.edf");
    if (!file) return;
    const auto found = sc::io::read_edf(*file);
    CHECK(found.signal.rows() == 64);
    CHECK(found.signal.cols() == 20000);
    CHECK(found.rate_hz == 160);
    REQUIRE(found.events.count() == 30);
    CHECK(found.events[1] == sc::event{"T2", 4.2, 4.1});
}

TEST_CASE("BDF triggers are events wherever their code rises") {
    std::string status;
    for (const int code : {2, 0, 5, 5, 7, 3, 0x10003, 0x980100})
        status +=
            {static_cast<char>(code), static_cast<char>(code >> 8), static_cast<char>(code >> 16)};
    const made_edf file{.signals = {{"Cz", "1"}, {"Status", "4"}},
                        .version = std::string("\xFF") + "BIOSEMI",
                        .data = "abc" + status.substr(0, 12) + "def" + status.substr(12)};
    CHECK(read_made(file, {.channels = {"Cz"}}).events ==
          sc::list<sc::event>{{"5", 0.5, 0.5}, {"7", 1, 0.25}, {"256", 1.75, 0.25}});
}

TEST_CASE("Every value of a wide EDF or BDF lands at its channel and step") {
    constexpr int channels = 35;
    constexpr int steps = 37;
    for (const int bytes : {2, 3}) {
        made_edf file{.signals = sc::list<support::made_signal>(channels, {"E", sc::text(steps)}),
                      .version = bytes == 2 ? "0" : std::string("\xFF") + "BIOSEMI",
                      .data = ""};
        sc::series expected(channels, 2 * steps);
        for (int k = 0; k < expected.size(); ++k) {
            const int stored = (k - 1000) * (bytes == 2 ? 1 : 1000);
            expected(k / steps % channels, k / (steps * channels) * steps + k % steps) =
                static_cast<float>(stored) / 2;
            for (int b = 0; b < bytes; ++b) file.data += static_cast<char>(stored >> 8 * b);
        }
        CHECK(support::distance(read_made(file).signal, expected) == 0);
    }
}

TEST_CASE("An EDF whose scale overflows a float is refused") {
    CHECK_REFUSED(read_made(made_edf{.signals = {{"Cz", "2", "-1e50", "1e50"}}}), "(Cz), step 1");
}
