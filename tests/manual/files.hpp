#pragma once

// Small stand-ins for the files that the manual's code reads.

#include <spikecube/spikecube.hpp>

#include "external/made_mat.hpp"
#include "external/made_nifti.hpp"
#include "external/made_snirf.hpp"
#include "io/made_edf.hpp"

namespace manual {

inline sc::list<double> noise(sc::index count, float mean, sc::seed_type seed = 1) {
    sc::generator random(seed);
    sc::list<double> values(count);
    for (double& value : values) value = mean + random.normal();
    return values;
}

inline std::string rows_of(const Eigen::MatrixXf& values) {
    return sc::text(values.transpose().format({6, Eigen::DontAlignCols, ","}), '\n');
}

/// A folder in NeuCube's layout, with a cube that is small enough for an unoptimised build.
inline void write_dataset(const support::scratch& folder, const std::string& name) {
    const sc::dataset eeg = sc::synthetic::generate(sc::synthetic::eeg{
        .class_sizes = {8, 8}, .electrodes = {"Fz", "Cz", "Pz", "Oz"}, .steps = 24, .rate_hz = 50});
    std::filesystem::create_directory(folder.path() / name);
    std::string facts = "label,age,sex\n";
    for (sc::index i = 0; i < eeg.count(); ++i) {
        folder.write(sc::text(name, "/sam", i + 1, ".csv"), rows_of(eeg.samples[i]));
        facts += sc::text(eeg.targets.values[i], ',', 30 + i * 7 % 20,
                          i % 2 == 0 ? ",female\n" : ",male\n");
    }
    folder.write(name + "/samples.csv", facts);
    folder.write(name + "/brain_coordinates.csv", rows_of(sc::space::box(4, 4, 4)));
}

/// Noise at 160 Hz, with a cue every 4 s, as in PhysioNet's motor imagery runs.
inline std::string edf_with(const support::words& channels) {
    constexpr int cues = 6;
    support::made_edf file{{}, sc::text(cues), "4", "EDF+C", "0", ""};
    for (const std::string& name : channels) file.signals.push_back({name, "640"});
    file.signals.push_back({"EDF Annotations", "16"});
    sc::generator random(1);
    for (int cue = 0; cue < cues; ++cue) {
        for (sc::index k = 0; k < 640 * channels.count(); ++k)
            file.data += {static_cast<char>(random.below(100)), '\0'};
        file.data +=
            support::edf_notes(sc::text('+', 4 * cue, "||/+", 4 * cue, "~4|T", 1 + cue % 2, "|/"));
    }
    return file.bytes();
}

inline void write_fmri(const support::scratch& folder) {
    const auto write_image = [&](const std::string& name, const sc::list<double>& values) {
        const support::made_nifti image{.shape = {4, 4, 4, values.count() / 64}, .datatype = 64};
        folder.write(name, support::gzipped(image.header() + image.stored(values)));
    };
    write_image("mask.nii.gz", sc::list<double>(64, 1));
    write_image("talairach.nii.gz", sc::list<double>(64, 1));
    folder.write("labels.txt",
                 "*.*.*.*.*\nLeft Cerebrum.Frontal Lobe.*.Gray Matter.Brodmann area 46\n");
    for (const sc::seed_type run : {1U, 2U, 3U}) {
        write_image(sc::text("run-", run, "_bold.nii.gz"), noise(sc::index{64} * 26, 100, run));
        folder.write(sc::text("run-", run, "_events.tsv"),
                     "onset\tduration\ttrial_type\n0\t22.5\tface\n30\t22.5\thouse\n");
    }
}

/// One pair of optodes, whose two wavelengths share a pulse.
inline void write_snirf(const std::filesystem::path& file) {
    sc::list<double> light;
    for (int t = 0; t < 200; ++t)
        for (const double level : {50, 80}) light.push_back(level + std::sin(0.7 * t));
    support::made_snirf made;
    made.numbers("data1/dataTimeSeries", {200, 2}, light);
    made.numbers("data1/time", {2}, {0, 0.1});
    std::filesystem::copy_file(made.save(), file);
}

inline void write_matlab(const std::filesystem::path& folder) {
    using namespace support::mat;
    const auto cue = [](double latency, double epoch) {
        return fields{
            {"type", word(u"go")}, {"latency", number(latency)}, {"epoch", number(epoch)}};
    };
    fields eeg{{"nbchan", number(2)}, {"pnts", number(6)}, {"trials", number(1)},
               {"srate", number(10)}, {"xmin", number(0)}, {"data", array({2, 6}, noise(12, 0))}};
    save(folder / "continuous.set", eeg);
    eeg["pnts"] = number(3);
    eeg["trials"] = number(2);
    eeg["data"] = array({2, 3, 2}, noise(12, 0));
    eeg["event"] = structs({cue(1, 1), cue(4, 2)});
    save(folder / "epoched.set", eeg);

    save(folder / "data-starplus-04847-v7.mat",
         {{"info", structs({{{"cond", number(2)}, {"firstStimulus", word(u"P")}}})},
          {"data", cells({array({54, 1}, noise(54, 0))})},
          {"meta", structs({{{"colToCoord", array({1, 3}, {10, 20, 1})},
                             {"colToROI", cells({word(u"CALC")})}}})}});
}

inline void write_files(const support::scratch& folder) {
    for (const char* name : {"wrist_eeg", "patients"}) write_dataset(folder, name);
    folder.write("S001R04.edf", edf_with({"C3..", "Cz..", "C4..", "T7.."}));
    folder.write("sleep.edf", edf_with({"EEG Fpz-Cz", "EEG Pz-Oz", "EOG"}));
    write_fmri(folder);
    write_snirf(folder.path() / "subject.snirf");
    write_matlab(folder.path());
}

}  // namespace manual
