#pragma once

// The BrainVision Core Data Format 1.0, and the other layouts that Analyzer exports.

#include <cmath>
#include <numbers>
#include <spikecube/core/recording.hpp>
#include <spikecube/io/brainvision_data.hpp>
#include <spikecube/io/ini.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

namespace detail {

/// The first fields of an entry, with their commas restored. Omitted ones are empty.
inline list<std::string> vision_fields(const ini_entry& entry) {
    list<std::string> fields;
    for (const std::string_view part : split(entry.value, ',')) {
        std::string& field = fields.emplace_back();
        for (const char c : part) {
            if (c == '1' && field.ends_with('\\'))
                field.back() = ',';
            else
                field += c;
        }
    }
    fields.resize(4);
    return fields;
}

/// The file that an entry names, which lies beside the header. `$b` stands for the header's stem.
inline path vision_companion(const path& header, const ini_entry& entry) {
    std::string name = entry.value.substr(entry.value.find_last_of("/\\") + 1);
    if (name.starts_with("$b")) name.replace(0, 2, header.stem().string());
    path file = header.parent_path() / name;
    std::error_code problem;
    require(std::filesystem::is_regular_file(file, problem), entry.at, ": ", quote(name),
            " is not beside the header; if it was renamed, correct this line");
    return file;
}

/// From a radius and two angles in degrees. A radius of 0 is unknown, and 1 is an ideal head.
inline std::optional<point> vision_position(const ini_entry& entry) {
    constexpr double degree = std::numbers::pi / 180;
    constexpr double head_mm = 85;
    const auto fields = vision_fields(entry);
    const double radius = entry.number(fields[0]);
    if (radius == 0) return std::nullopt;
    const double theta = entry.number(fields[1]) * degree;
    const double phi = entry.number(fields[2]) * degree;
    const auto scaled = [&](double part) {
        return static_cast<float>((radius == 1 ? head_mm : radius) * part);
    };
    return point(scaled(std::sin(theta) * std::cos(phi)), scaled(std::sin(theta) * std::sin(phi)),
                 scaled(std::cos(theta)));
}

inline list<event> read_vision_markers(const path& file, double rate_hz) {
    const std::string content = read_device_text(file);
    require(lower_case(content).find("marker") != std::string::npos, file.string(),
            " is not a BrainVision marker file");
    const ini_section markers = read_ini_section(file, content, "[Marker Infos]");
    list<event> events;
    for (const auto& [key, entry] : markers.entries) {
        const auto fields = vision_fields(entry);
        require(!fields[2].empty(), entry.at, ": the marker ", quote(entry.value),
                " has no position in its third field");
        const double steps = fields[3].empty() ? 0 : entry.number(fields[3]);
        require(steps >= 0, entry.at, ": the marker's size is negative");
        events.push_back({fields[0] + '/' + fields[1], (entry.number(fields[2]) - 1) / rate_hz,
                          steps / rate_hz});
    }
    return in_time_order(events);
}

}  // namespace detail

/// Reads a `.vhdr` header, with the data and the markers that it names.
[[nodiscard]] inline recording read_brainvision(const path& file) {
    const std::string content = read_device_text(file);
    const auto section = [&](std::string_view heading) {
        return detail::read_ini_section(file, content, heading);
    };
    const auto common = section("[Common Infos]");
    const auto infos = section("[Channel Infos]");
    const auto coordinates = section("[Coordinates]");
    common.require_one_of("DataType", {"timedomain"});
    const auto count = common.at("NumberOfChannels").positive<index>();
    require(std::ssize(infos.entries) == count, infos.name, " lists ", infos.entries.size(),
            " channels, but NumberOfChannels is ", count);

    recording found;
    detail::vision_layout layout{
        common.choice("DataOrientation", {"multiplexed", "vectorized"}) == "multiplexed", {}};
    for (index c = 1; c <= count; ++c) {
        const detail::ini_entry& entry = infos.at(text("Ch", c));
        const detail::ini_entry* position = coordinates.find(text("Ch", c));
        const auto fields = detail::vision_fields(entry);
        require(!detail::plain_number(fields[3]), entry.at, ": the unit ", detail::quote(fields[3]),
                " is a number; write the resolution with a decimal point");
        found.channels.push_back(
            {fields[0], position != nullptr ? detail::vision_position(*position) : std::nullopt});
        layout.resolutions.push_back(fields[2].empty() ? 1 : entry.number(fields[2]));
        found.units.push_back(fields[3].empty() ? "\xC2\xB5V" : fields[3]);
    }
    found.rate_hz = 1e6 / common.at("SamplingInterval").positive<double>();
    const path data = detail::vision_companion(file, common.at("DataFile"));
    found.signal = common.choice("DataFormat", {"binary", "ascii"}) == "binary"
                       ? detail::read_vision_binary(data, section("[Binary Infos]"), layout)
                       : detail::read_vision_text(data, section("[ASCII Infos]"), layout);
    if (const detail::ini_entry* points = common.find("DataPoints"))
        require(points->number<index>(points->value) == found.signal.cols(), points->at, ": ",
                points->value, " steps are declared, but ", data.string(), " holds ",
                found.signal.cols());
    validate_signal(found.signal, count, data.string(), found.channels);
    if (const auto* name = common.find("MarkerFile"); name != nullptr && !name->value.empty())
        found.events =
            detail::read_vision_markers(detail::vision_companion(file, *name), found.rate_hz);
    return found;
}

}  // namespace spikecube::io
