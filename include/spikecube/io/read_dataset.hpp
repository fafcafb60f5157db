#pragma once

#include <algorithm>
#include <set>
#include <spikecube/core/dataset.hpp>
#include <spikecube/core/transposed.hpp>
#include <spikecube/io/folder.hpp>
#include <spikecube/io/labels.hpp>
#include <spikecube/io/npy.hpp>
#include <spikecube/io/numbers.hpp>
#include <spikecube/io/positions.hpp>
#include <spikecube/io/table.hpp>
#include <spikecube/io/ts.hpp>
#include <spikecube/space/shapes.hpp>
#include <string>

namespace spikecube::io {

/// How a data folder is read.
struct read_options {
    io::task task = io::task::automatic;
};

/// The most samples that one array may hold.
inline constexpr index max_samples = 10'000'000;

namespace detail {

inline list<series> read_array_samples(const path& file) {
    const auto [shape, values] = read_npy(file);
    require(shape.count() == 2 || shape.count() == 3, file.string(), " has ", shape.count(),
            " dimensions, but (sample, channel, time) or (channel, time) is expected");
    const index count = shape.count() == 3 ? shape[0] : 1;
    require(count <= max_samples, file.string(), " has ", count, " samples, but the limit is ",
            max_samples);
    const index channels = shape[shape.count() - 2];
    const index steps = shape.back();
    list<series> samples(count);
    for (index i = 0; i < count; ++i)
        samples[i] =
            transposed(Eigen::Map<const series>(&values[i * channels * steps], steps, channels));
    return samples;
}

/// Checks that a file's header has the names that earlier files gave, or takes them as the first.
inline void match_header(const path& file, const list<std::string>& names,
                         list<channel>& channels) {
    if (channels.empty())
        for (const std::string& name : names) channels.push_back({name});
    for (index c = 0; c < names.count(); ++c)
        if (lower_case(names[c]) != lower_case(channels[c].name))
            fail(file.string(), ": channel ", c + 1, " is ", quote(names[c]), ", but is ",
                 quote(channels[c].name), " in the samples before it");
}

inline dataset read_text_samples(const list<path>& files) {
    dataset data;
    for (const path& file : files) {
        auto [names, values] = read_numbers(file);
        require(data.samples.empty() || values.rows() == data.channel_count(), file.string(),
                " has ", values.rows(), " columns, but ", files[0].filename().string(), " has ",
                data.channel_count(), " (a sample file is time x channel)");
        if (values.rows() > 1) match_header(file, names, data.channels);  // else it may be a title
        data.samples.push_back(std::move(values));
    }
    return data;
}

inline void require_one_each(const path& file, index found, std::string_view entries,
                             index expected, std::string_view things) {
    require(found == expected, file.string(), " has ", found, ' ', entries, ", but there are ",
            expected, ' ', things);
}

/// The same for a list, saying where it was taken to start.
inline void require_one_each(const column& found, std::string_view entries, index expected,
                             std::string_view things) {
    const std::string heading = found.name.empty() ? "" : " after the heading " + quote(found.name);
    const std::string first =
        found.cells.empty() ? "" : " starting with " + quote(found.cells[0].content);
    require_one_each(found.file, found.cells.count(),
                     text(entries, heading.empty() ? first : heading), expected, things);
}

/// Replaces the names that the samples' headers gave, unless that would swap channels.
inline void rename_channels(const path& file, list<channel> named, dataset& data) {
    require_one_each(file, named.count(), "names", data.channel_count(), "channels");
    std::set<std::string> headed;
    for (const channel& each : data.channels) headed.insert(lower_case(each.name));
    for (index c = 0; c < data.channels.count(); ++c) {
        if (named[c].name.empty()) named[c].name = data.channels[c].name;
        const std::string name = lower_case(named[c].name);
        if (headed.contains(name) && name != lower_case(data.channels[c].name))
            fail(file.string(), ": channel ", c + 1, " is ", quote(named[c].name), ", but is ",
                 quote(data.channels[c].name), " in the samples' headers");
    }
    data.channels = std::move(named);
}

inline void describe_channels(const folder& files, dataset& data) {
    if (const auto file = files.find("feature_names*", ".txt")) {
        const column names = read_list(*file);
        require_one_each(names, "names", data.channel_count(), "channels");
        list<channel> named;
        for (const cell& name : names.cells) named.push_back({name.content});
        rename_channels(*file, std::move(named), data);
    }
    if (const auto file = files.find("channels", ".csv"))
        rename_channels(*file, read_channels(*file), data);
    if (const auto file = files.find("eeg_mapping", ".csv")) {
        const points positions = read_points(*file);
        require_one_each(*file, positions.cols(), "positions", data.channel_count(), "channels");
        data.channels.resize(data.channel_count());
        for (index c = 0; c < positions.cols(); ++c) {
            require(!data.channels[c].position, file->string(),
                    " and channels.csv both give positions; keep one");
            data.channels[c].position = positions.col(c);
        }
    }
}

inline void read_sample_table(const path& file, task wanted, dataset& data) {
    const table rows = read_table(file, {"label", "fold", "group"});
    require_one_each(file, rows.row_count(), "rows", data.count(), "samples");
    for (const column& each : rows.columns) {
        const std::string name = lower_case(each.name);
        if (name == "label")
            data.targets = to_targets(each, wanted);
        else if (name == "fold")
            data.folds = to_folds(each);
        else if (name == "group")
            data.groups = to_groups(each);
        else
            data.variables.push_back(to_variable(each));
    }
}

inline void describe_samples(const folder& files, task wanted, dataset& data) {
    if (const auto file = files.find("samples", ".csv")) read_sample_table(*file, wanted, data);
    if (const auto file = files.find("tar_class_labels", ".csv")) {
        require(data.targets.count() == 0, file->string(),
                " and samples.csv both give labels; keep one");
        const column labels = read_list(*file);
        require_one_each(labels, "labels", data.count(), "samples");
        data.targets = to_targets(labels, wanted);
    }
}

}  // namespace detail

/// Reads a folder that holds `signals.npy` or NeuCube's `samN_*.csv`, with the files that describe
/// them, or a `.ts` file. The result is valid. docs/formats.md has the details.
[[nodiscard]] inline dataset read_dataset(const path& where, const read_options& options = {}) {
    if (detail::is_one_of(where.extension().string(), {".ts"})) return read_ts(where, options.task);
    const folder files(where);
    const auto array = files.find("signals", ".npy");
    const list<path> sample_files = files.sample_files();
    require(array || !sample_files.empty(), files.name(),
            " holds neither signals.npy nor sample files such as sam1_eeg.csv");
    require(!array || sample_files.empty(), files.name(),
            " holds both signals.npy and sample files; keep one kind");

    dataset data = array ? dataset{detail::read_array_samples(*array)}
                         : detail::read_text_samples(sample_files);
    detail::describe_channels(files, data);
    detail::describe_samples(files, options.task, data);
    if (const auto file = files.find("brain_coordinates", ".csv"))
        data.neurons = space::distinct(read_points(*file));
    with_place([&] { data.validate(); }, array.value_or(where).string());
    return data;
}

}  // namespace spikecube::io
