#include <spikecube/io/read_dataset.hpp>

#include "io/scratch.hpp"
#include "support/shared_data.hpp"

namespace {

sc::dataset read_made_ts(std::string_view content) {
    const support::scratch folder;
    folder.write("a.TS", content);
    return sc::io::read_dataset(folder.path() / "a.TS");
}

}  // namespace

TEST_CASE("A ts file gives samples of unequal lengths with their classes") {
    const auto data = read_made_ts("# note\r\n@classLabel true Up b\r\n@DATA\n1,2:3,4:Up\n\n5:6:b");
    CHECK(support::distance(data.samples[0], sc::series{{1, 2}, {3, 4}}) == 0);
    CHECK(data.samples[1].cols() == 1);
    CHECK(data.targets.classes == support::words{"b", "Up"});
}

TEST_CASE("A ts file may have regression targets or no labels") {
    CHECK(read_made_ts("@targetLabel true\n@data\n1,2:1\n3,4:2").targets.is_regression());
    CHECK(read_made_ts("@classLabel false\n@data\n1,2:3,4").channel_count() == 2);
}

TEST_CASE("A ts file that contradicts itself is refused") {
    CHECK_REFUSED(read_made_ts("@data\n"), "has no samples");
    CHECK_REFUSED(read_made_ts("1,2\n"), "line 1: '1,2' comes before '@data'");
    CHECK_REFUSED(read_made_ts("@data\n1,?"), "line 2: channel 1 has no value at step 2");
    CHECK_REFUSED(read_made_ts("@data\n1,2:3"), "channel 2 has 1 values, but 2");
    CHECK_REFUSED(read_made_ts("@dimensions 99999999999\n@data\n1"), "line 3 has 1 channels");
    CHECK_REFUSED(read_made_ts("@equalLength true\n@data\n1,2\n3"), "line 4: channel 1 has 1");
    CHECK_REFUSED(read_made_ts("@classLabel true a\n@data\n1:b"), "'b' is not one of the classes");
    CHECK_REFUSED(read_made_ts("@data\n1,x"), "line 2, column 2: 'x' is not a number");
}

TEST_CASE("The Japanese vowels of the UEA archive are read") {
    const auto file = support::shared("data/recordings/ts/JapaneseVowels_TRAIN.ts");
    if (!file) return;
    const auto data = sc::io::read_dataset(*file);
    CHECK(data.count() == 270);
    CHECK(data.channel_count() == 12);
    CHECK(data.targets.classes.count() == 9);
    CHECK(data.samples[0](0, 1) == 1.891651F);
}

TEST_CASE("A ts file may have even time stamps as numbers or dates") {
    const auto read = [](const std::string& line) {
        return read_made_ts("@timeStamps true\n@targetLabel true\n@data\n" + line);
    };
    for (const char* line : {"(0,1),(5,2):(0,3), (5, 4):0.5",
                             "(2007-02-28 23:59:00,1),(2007-03-01 00:00:00,2):"
                             "(2007-02-28 23:59:00,3),(2007-03-01 00:00:00,4):0.5"}) {
        const auto data = read(line);
        CHECK(support::distance(data.samples[0], sc::series{{1, 2}, {3, 4}}) == 0);
        CHECK(data.targets.values == sc::list<double>{0.5});
    }
    CHECK_REFUSED(read("(0,1),(1,2),(3,3):1"), "do not rise evenly at step 3");
    CHECK_REFUSED(read("(1,1),(0,2):1"), "do not rise evenly at step 2");
    CHECK_REFUSED(read("(0,1):(1,2):1"), "channel 2 has other time stamps");
    CHECK_REFUSED(read("(noon,1):1"), "'noon' is neither a number nor");
    CHECK_REFUSED(read("(0,1),2):1"), "'2)' does not start a pair");
    CHECK_REFUSED(read("(0,1),(1,NaN):1"), "channel 1 has no value at step 2");
}

TEST_CASE("The tags of a ts file may hold no-break spaces") {
    CHECK(read_made_ts("@classLabel\xC2\xA0true 1 2\n@data\n5:1\n6:2").channel_count() == 1);
}
