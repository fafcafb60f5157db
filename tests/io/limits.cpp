#include <spikecube/io/read_dataset.hpp>
#include <spikecube/io/read_recording.hpp>

#include "io/confined.hpp"
#include "io/made_edf.hpp"
#include "io/scratch.hpp"

namespace {

/// Whether reading the file, with 1 GB of memory, gives an error that has the words.
bool is_refused_in_cap(std::string_view name, std::string_view bytes, std::string_view words) {
    const support::scratch folder;
    folder.write(name, bytes);
    folder.write("a.eeg", "123456");
    const auto file = folder.path() / name;
    return support::holds_in_one_gigabyte([&] {
        return support::error_of([&] {
                   if (name.ends_with(".ts"))
                       static_cast<void>(sc::io::read_dataset(file));
                   else
                       static_cast<void>(sc::io::read_recording(file));
               }).find(words) != std::string::npos;
    });
}

}  // namespace

TEST_CASE("The memory cap of the tests bites") {
    if (!support::can_cap_memory()) return;
    CHECK(support::holds_in_one_gigabyte([] {
        void* volatile block = std::malloc(1'500'000'000);
        return block == nullptr;
    }));
}

TEST_CASE("An EDF that is cut short or claims absurd sizes is refused within 1 GB") {
    if (!support::can_cap_memory()) return;
    using support::made_edf;
    const std::string whole = made_edf{}.bytes();
    for (const std::string& bytes :
         {made_edf{.records = "99999999"}.bytes(),
          made_edf{.signals = {{"Cz", "99999999"}}}.bytes(),
          made_edf{.signals = sc::list<support::made_signal>(9999, {"Cz", "99999999"}),
                   .records = "99999999"}
              .bytes(),
          whole.substr(0, 300), whole.substr(0, whole.size() - 1)})
        CHECK(is_refused_in_cap("a.edf", bytes, "is truncated"));
    CHECK(is_refused_in_cap("a.edf", std::string(whole).replace(252, 4, "9999"), "9999 signals"));
}

TEST_CASE("An array that is cut short or claims absurd sizes is refused within 1 GB") {
    if (!support::can_cap_memory()) return;
    const auto with_shape = [](std::string_view shape) {
        const auto header = sc::text("{'descr':'<f4','fortran_order':False,'shape':(", shape, ")}");
        return sc::text("\x93NUMPY\1", '\0', static_cast<char>(header.size()), '\0', header,
                        "1234");
    };
    CHECK(is_refused_in_cap("a.npy", with_shape("1,2"), "is truncated"));
    CHECK(is_refused_in_cap("a.npy", with_shape("60000,60000"), "is truncated"));
    CHECK(is_refused_in_cap("a.npy", with_shape("4294967296,4294967296"), "has the shape"));
    CHECK(is_refused_in_cap("a.npy", "\x93NUMPY\2\1\xFF\xFF\xFF\xFF", "claims 4294967295 bytes"));
}

TEST_CASE(
    "A BrainVision recording that is cut short or claims absurd sizes is refused within 1 GB") {
    if (!support::can_cap_memory()) return;
    const auto header = [](std::string_view common, std::string_view more_channels = "") {
        return sc::text("[Common Infos]\nDataFile=a.eeg\nSamplingInterval=1000\n", common,
                        "\n[Binary Infos]\nBinaryFormat=INT_16\n[Channel Infos]\nCh1=Cz\n",
                        more_channels);
    };
    CHECK(is_refused_in_cap("a.vhdr", header("NumberOfChannels=2", "Ch2=Pz"), "is truncated"));
    CHECK(is_refused_in_cap("a.vhdr", header("NumberOfChannels=2000000000"), "lists 1 channels"));
    for (const char* format : {"BINARY", "ASCII"})
        CHECK(is_refused_in_cap(
            "a.vhdr",
            header(sc::text("NumberOfChannels=1\nDataPoints=2000000000\nDataFormat=", format)),
            "2000000000 steps are declared"));
}

TEST_CASE("A ts file that is cut short or claims absurd sizes is refused within 1 GB") {
    if (!support::can_cap_memory()) return;
    CHECK(is_refused_in_cap("a.ts", "@dimensions 2000000000\n@data\n1", "has 1 channels"));
    CHECK(is_refused_in_cap("a.ts", "@equalLength true\n@seriesLength 2000000000\n@data\n1",
                            "has 1 values"));
    CHECK(is_refused_in_cap("a.ts", "@classLabel true a\n@data\n1,2:a\n3,4", "has no label"));
}
