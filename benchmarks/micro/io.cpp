#include <spikecube/io/events.hpp>
#include <spikecube/io/journal_file.hpp>
#include <spikecube/io/read_dataset.hpp>
#include <spikecube/io/read_recording.hpp>
#include <spikecube/io/region_names.hpp>
#include <spikecube/io/volume_labels.hpp>

#include "io/made_edf.hpp"
#include "support/files.hpp"

namespace {

using bench::stored;

std::string text_of(const sc::series& rows, const char* comma = ",", const char* end = "\n") {
    return sc::text(rows.format({6, Eigen::DontAlignCols, comma, end}));
}

/// A line for each step.
std::string lines(const stored& x, std::string all, const auto& line) {
    for (sc::index t = 0; t < x.signal.cols(); ++t) all += line(t);
    return all;
}

bench::job edf(const stored& x) {
    support::made_edf made{.signals = {}, .records = sc::text(x.signal.cols() / 250), .data = ""};
    for (const std::string& name : bench::names(64)) made.signals.push_back({name, "250"});
    for (sc::index t = 0; t < x.signal.cols(); t += 250)
        made.data += bench::bytes_of<short>(x.signal.middleCols(t, 250).transpose().cast<short>());
    return x.reading(".edf", made.bytes(), sc::io::read_recording);
}

bench::job brainvision(const stored& x) {
    sc::io::write_text(x.named(".eeg"), bench::bytes_of<short>(x.signal.cast<short>()));
    sc::io::write_text(bench::file("none.vmrk"),
                       "Brain Vision Data Exchange Marker File, Version 1.0\n[Marker Infos]\n");
    std::string header =
        sc::text("Brain Vision Data Exchange Header File Version 1.0\n[Common Infos]\nDataFile=",
                 x.signal.cols(),
                 ".eeg\nMarkerFile=none.vmrk\n"
                 "DataFormat=BINARY\nDataOrientation=MULTIPLEXED\nNumberOfChannels=64\n"
                 "SamplingInterval=4000\n[Binary Infos]\nBinaryFormat=INT_16\n[Channel Infos]\n");
    for (int c = 1; c <= 64; ++c) header += sc::text("Ch", c, "=c", c, ",,0.5,uV\n");
    return x.reading(".vhdr", header, sc::io::read_brainvision);
}

/// Samples of 100 steps, as a .ts file or a folder of CSV files.
bench::job samples(const stored& x, bool as_folder) {
    std::string all = "@classLabel true a\n@data\n";
    const sc::io::path name = x.named(as_folder ? "-samples" : ".ts");
    if (as_folder) std::filesystem::create_directory(name);
    for (sc::index i = 0; i < x.signal.cols() / 100; ++i) {
        const sc::series sample = x.signal.middleCols(100 * i, 100);
        if (as_folder)
            sc::io::write_text(name / sc::text("sam", i + 1, ".csv"), text_of(sample.transpose()));
        else
            all += text_of(sample, ",", ":") + ":a\n";
    }
    if (!as_folder) sc::io::write_text(name, all);
    return [=] { return sc::io::read_dataset(name); };
}

const bench::registration files([] {
    using namespace sc::io;
    bench::file_table()
        .prepare("read_edf", edf)
        .prepare("read_brainvision", brainvision)
        .prepare("read_ts", [](const stored& x) { return samples(x, false); })
        .prepare("read_dataset", [](const stored& x) { return samples(x, true); })
        .prepare("read_numbers",
                 [](const stored& x) {
                     return x.reading(".csv", text_of(x.signal.transpose()), read_numbers);
                 })
        .prepare("read_npy",
                 [](const stored& x) {
                     write_npy(x.named(".npy"), x.signal);
                     return [&x] { return read_npy(x.named(".npy")); };
                 })
        .TIME("write_npy", write_npy(x.named(".npy"), x.signal))
        .prepare("write_csv",
                 [](const stored& x) {
                     return [&x, all = sc::named_matrix{x.signal.cast<double>(), bench::names(64),
                                                        bench::names(x.signal.cols())}] {
                         write_csv(x.named("-out.csv"), all);
                     };
                 })
        .per("rows")
        .prepare("read_points",
                 [](const stored& x) {
                     return x.reading(".xyz", text_of(x.signal.topRows(3).transpose()),
                                      read_points);
                 })
        .prepare("read_events",
                 [](const stored& x) {
                     const auto line = [](sc::index t) { return sc::text(t, "\t0.5\tcue\n"); };
                     return x.reading(".tsv", lines(x, "onset\tduration\ttrial_type\n", line),
                                      read_events);
                 })
        .prepare("read_region_names",
                 [](const stored& x) {
                     const auto line = [](sc::index t) { return sc::text(t, " area", t, '\n'); };
                     return x.reading(".lut", lines(x, "", line), read_region_names);
                 })
        .prepare("read_volume_labels",
                 [](const stored& x) {
                     const auto line = [](sc::index t) { return sc::text("face ", t / 100, '\n'); };
                     return x.reading(".txt", lines(x, "", line), [&x](const path& name) {
                         return read_volume_labels(name, x.signal.cols());
                     });
                 })
        .time("journal_file", [](const stored& x) {
            std::filesystem::remove(x.named(".journal"));
            journal_file notes(x.named(".journal"));
            for (sc::index t = 0; t < x.signal.cols(); ++t)
                notes.add(static_cast<std::uint64_t>(t), {x.signal(0, t)});
        });
});

}  // namespace
