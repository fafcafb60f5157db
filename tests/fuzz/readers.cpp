// The readers of recordings, tables and the journal.

#include <cstdlib>
#include <spikecube/io/journal_file.hpp>
#include <spikecube/io/read_dataset.hpp>
#include <spikecube/io/read_recording.hpp>

#include "io/made_edf.hpp"
#include "target.hpp"

namespace sc = spikecube;
namespace io = sc::io;
using namespace std::string_literals;
using fuzz::written;
using strings = std::vector<std::string>;

namespace {

auto these(strings seeds) {
    return [seeds = std::move(seeds)] { return seeds; };
}

/// What any recording that is read must satisfy.
void check(const sc::recording& found) {
    bool sound = found.signal.allFinite() && std::isfinite(found.rate_hz) && found.rate_hz >= 0 &&
                 (found.channels.empty() || found.channels.count() == found.signal.rows());
    for (const auto& [name, position] : found.channels)
        sound = sound && (!position || position->allFinite());
    for (const auto& [label, onset, duration] : found.events)
        sound = sound && std::isfinite(onset) && std::isfinite(duration) && duration >= 0;
    if (!sound) std::abort();
}

/// Form feeds divide the input among the files. Those for which nothing is left are absent.
void write_parts(std::string_view bytes, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        const std::string_view part = bytes.substr(0, bytes.find('\f'));
        bytes.remove_prefix(std::min(part.size() + 1, bytes.size()));
        std::filesystem::remove(name);
        if (!part.empty()) written(name, part);
    }
}

void read_labels(std::string_view bytes) {
    for (const io::column& each :
         io::read_table(written("a.csv", bytes), {"label", "fold", "group"}).columns) {
        if (each.name == "fold") static_cast<void>(io::to_folds(each));
        if (each.name == "group") static_cast<void>(io::to_groups(each));
        if (each.name == "label") static_cast<void>(io::to_targets(each));
        static_cast<void>(io::to_variable(each));
    }
}

void read_folder(std::string_view bytes) {
    std::filesystem::create_directory("d");
    write_parts(bytes, {"d/sam1.csv", "d/sam2.csv", "d/tar_class_labels.csv", "d/feature_names.txt",
                        "d/channels.csv", "d/eeg_mapping.csv", "d/brain_coordinates.csv"});
    static_cast<void>(io::read_dataset("d"));
}

std::string npy_seed(std::string_view type, std::string_view fortran, std::string_view shape) {
    const std::string header =
        sc::text("{'descr':'", type, "','fortran_order':", fortran, ",'shape':(", shape, ")}");
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
           std::string(24, '\x3F');
}

strings vision_seeds() {
    const auto seed = [](std::string_view format, std::string_view data) {
        return sc::text(
            "[Common Infos]\nDataFile=$b.eeg\nMarkerFile=a.vmrk\nNumberOfChannels=2\n"
            "SamplingInterval=4000\n",
            format,
            "\n[Channel Infos]\nCh1=A\\1B,,0.5,\xB5S\nCh2=Cz\n[Coordinates]\nCh1=1,90,90\n"
            "\f[Marker Infos]\nMk1=Stimulus,S  1,1,1,0\nMk2=R,,2\f",
            data);
    };
    return {seed("DataPoints=2\n[Binary Infos]\nBinaryFormat=INT_16", "abcdefgh"),
            seed("DataOrientation=VECTORIZED\n[Binary Infos]\nBinaryFormat=IEEE_FLOAT_32\n"
                 "UseBigEndianOrder=YES",
                 "abcdefgh"),
            seed("DataFormat=ASCII\n[ASCII Infos]\nSkipLines=1", "A Cz\n1 2\n3 4.5\n"),
            seed("DataFormat=ASCII\nDataOrientation=VECTORIZED\n[ASCII Infos]\nSkipColumns=1\n"
                 "DecimalSymbol=,",
                 "A 1,5 2\nCz 3 4\n")};
}

strings edf_seeds() {
    using support::edf_notes;
    using support::made_edf;
    return {made_edf{.signals = {{"Cz", "3"}, {"Temp", "1"}}, .records = "-1"}.bytes(),
            made_edf{.signals = {{"Cz"}, {"Status"}},
                     .records = "1",
                     .version = "\xFF"s + "BIOSEMI",
                     .data = "abcdefghijkl"}
                .bytes(),
            made_edf{.signals = {{"Cz"}, {"EDF Annotations", "16"}},
                     .kind = "EDF+D",
                     .data = "abcd" + edf_notes("+0.5||/+1~2|a|b|") + "efgh" + edf_notes("+9||")}
                .bytes()};
}

void read_edf(std::string_view bytes) {
    const io::edf_file file(written("a.edf", bytes));
    if (file.rates().empty()) check(file.read());
    for (sc::index stretch = 0; stretch < file.stretches().count(); ++stretch)
        for (const double rate : file.rates())
            check(file.read({.rate_hz = rate, .stretch = stretch}));
}

/// Reads the input as it is, and again with a valid checksum on each line.
void read_journal(std::string_view bytes) {
    std::string sealed;
    for (const std::string_view line : io::detail::words(bytes, "\n"))
        sealed += sc::text(line, ' ', sc::fingerprint{}.add(line).value, '\n');
    for (const std::string_view content : {bytes, std::string_view(sealed)})
        static_cast<void>(io::journal_file(written("journal", content)).find(7));
}

}  // namespace

fuzz::targets fuzz::reader_targets() {
    const auto recording_as = [](const char* name) {
        return [name](std::string_view bytes) { check(io::read_recording(written(name, bytes))); };
    };
    targets all;
    all["numbers"] = {
        these({"Trial\nTime (ms),C3,C4\n0,1.5,-2e1\n4,3,4\n8,5,6\n", "1,5;2\r\n3;\"4\"",
               ",0,1\n0,1.5,2\n", "# a b\n 1 2\n", "\xFF\xFE\x31\0"s,
               "a\ttimestamp\n1\t2024-02-29 23:59:59.5\n2\t2024-03-01T00:00:00Z"}),
        recording_as("a.csv")};
    all["labels"] = {
        these({"label,fold,group,age\na,0,s1,3.5\n\"b\",,s2,NA\n", "Title\n;label\n0;1,5\n1;2\n"}),
        read_labels};
    all["folder"] = {
        these({"1,2\n\f3,4\n\flabel\na\nb\fC3\nC4\f\fy,x,z\n1,2,3\n4,5,6\f1,2,3\n1,2,3",
               "a,b\n1,2\n\f3,4\n\f1,2.5\f\fname,x,y,z\na,1,2,3\nb,,,"}),
        read_folder};
    all["events"] = {these({"onset\tduration\ttrial_type\n-1.5\t2\tface\n4\tn/a\thouse\n"}),
                     [](std::string_view bytes) {
                         check({.signal = {}, .events = io::read_events(written("a.tsv", bytes))});
                     }};
    all["npy"] = {
        these({npy_seed("<f4", "False", "2,3"), npy_seed(">i2", "True", "2,3,2"),
               npy_seed("<f8", "False", "3,"), npy_seed("<f2", "True", "3L,4L")}),
        [](std::string_view bytes) { static_cast<void>(io::read_npy(written("a.npy", bytes))); }};
    all["brainvision"] = {vision_seeds, [](std::string_view bytes) {
                              write_parts(bytes, {"a.vhdr", "a.vmrk", "a.eeg"});
                              check(io::read_brainvision("a.vhdr"));
                          }};
    all["edf"] = {edf_seeds, read_edf};
    all["ts"] = {
        these({"# a\n@dimensions 2\n@equalLength true\n@seriesLength 2\n@classLabel true a b\n"
               "@data\n1,2:3,4:a\n5,6:7,8:b",
               "@timeStamps true\n@targetLabel true\n@data\n(0,1),(1,2):0.5\n"
               "(2007-01-01 00:00:00,1),(2007-01-01 00:01:00,2):3"}),
        [](std::string_view bytes) { static_cast<void>(io::read_ts(written("a.ts", bytes))); }};
    all["journal"] = {these({"spikecube-journal-1 7 0.5 -1e3 nan\nspikecube-journal-1 8\n"}),
                      read_journal};
    return all;
}
