#pragma once

#include <spikecube/core/recording.hpp>
#include <spikecube/core/transposed.hpp>
#include <spikecube/io/brainvision.hpp>
#include <spikecube/io/edf.hpp>
#include <spikecube/io/events.hpp>
#include <spikecube/io/npy.hpp>
#include <spikecube/io/numbers.hpp>
#include <string>

namespace spikecube::io {

namespace detail {

inline recording read_text_recording(const path& file) {
    auto [table, times] = read_timed_numbers(file);
    recording found{std::move(table.values)};
    for (const std::string& name : table.names) found.channels.push_back({name});
    if (times) found.rate_hz = times->rate_hz(file.string());
    return found;
}

inline recording read_array_recording(const path& file) {
    const auto [shape, values] = read_npy(file);
    require(shape.count() == 2, file.string(), " has ", shape.count(),
            " dimensions, but a recording is (channel, time)");
    recording found{transposed(series::Map(values.data(), shape[1], shape[0]))};
    validate_signal(found.signal, shape[0], file.string());
    return found;
}

}  // namespace detail

/// Reads one continuous signal in the format that the extension names, in any letter case.
[[nodiscard]] inline recording read_recording(const path& file) {
    const std::string type = lower_case(file.extension().string());
    if (type == ".edf" || type == ".bdf") return read_edf(file);
    if (type == ".vhdr") return read_brainvision(file);
    if (type == ".csv" || type == ".tsv" || type == ".txt")
        return detail::read_text_recording(file);
    if (type == ".npy") return detail::read_array_recording(file);
    require(type != ".eeg" && type != ".vmrk", file.string(),
            " is one part of a BrainVision recording: open the .vhdr file");
    require(type != ".ts", file.string(), " holds many samples: open it with read_dataset");
    fail(detail::name_of_path(file),
         " is not in a supported format: those are EDF (.edf), BDF (.bdf),",
         " BrainVision (.vhdr), text (.csv, .tsv, .txt) and NumPy (.npy); external::read_recording "
         "adds",
         " SNIRF (.snirf), Homer (.nirs), EEGLAB (.set) and NIfTI (.nii, .nii.gz)");
}

}  // namespace spikecube::io
