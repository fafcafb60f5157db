#pragma once

// The data file of a BrainVision recording: binary or text, multiplexed or vectorised.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/io/ini.hpp>
#include <spikecube/io/numbers.hpp>
#include <string>
#include <string_view>

namespace spikecube::io::detail {

/// How the values of a data file are arranged and scaled.
struct vision_layout {
    bool multiplexed = true;   ///< whether the channels of one step lie together
    list<double> resolutions;  ///< per channel
};

template <class Stored>
series read_vision_values(input_file input, std::endian order, const vision_layout& layout) {
    constexpr index size = sizeof(Stored);
    const index channels = layout.resolutions.count();
    const index steps = input.remaining() / (channels * size);
    require(input.remaining() == steps * channels * size, input.name(), " is truncated: its ",
            input.remaining(), " bytes are not whole steps of ", channels, " channels");

    series signal = room_for_signal(channels, steps);
    const auto decode = [&](const std::string& bytes, index i, index c) {
        return static_cast<float>(
            static_cast<double>(from_bytes<Stored>(bytes.data() + i * size, order)) *
            layout.resolutions[c]);
    };
    if (layout.multiplexed) {
        for (index t = 0; t < steps; ++t) {
            const std::string bytes = input.read(channels * size);
            for (index c = 0; c < channels; ++c) signal(c, t) = decode(bytes, c, c);
        }
    } else {
        for (index c = 0; c < channels; ++c) {
            const std::string bytes = input.read(steps * size);
            for (index t = 0; t < steps; ++t) signal(c, t) = decode(bytes, t, c);
        }
    }
    return signal;
}

inline series read_vision_binary(const path& file, const ini_section& binary,
                                 const vision_layout& layout) {
    for (const std::string_view key : {"DataOffset", "TrailerSize", "SegmentHeaderSize"})
        binary.require_one_of(key, {"0"});
    const auto order = binary.choice("UseBigEndianOrder", {"no", "yes"}) == "yes"
                           ? std::endian::big
                           : std::endian::little;
    const auto read = [&]<class Stored>(Stored) {
        return read_vision_values<Stored>(input_file(file), order, layout);
    };
    const ini_entry& format = binary.at("BinaryFormat");
    if (is_one_of(format.value, {"int_16"})) return read(std::int16_t{});
    if (is_one_of(format.value, {"uint_16"})) return read(std::uint16_t{});
    if (is_one_of(format.value, {"int_32"})) return read(std::int32_t{});
    if (is_one_of(format.value, {"ieee_float_32"})) return read(float{});
    fail(format.at, ": ", quote(format.value), " is not INT_16, UINT_16, INT_32 or IEEE_FLOAT_32");
}

/// Blanks and semicolons separate values, and so do commas unless they mark decimals.
inline series read_vision_text(const path& file, const ini_section& ascii,
                               const vision_layout& layout) {
    const auto skipped = [&](std::string_view key) {
        const ini_entry* entry = ascii.find(key);
        return entry != nullptr ? entry->number<int>(entry->value) : 0;
    };
    const index first_line = index{skipped("SkipLines")} + 1;
    const index first_column = std::max(skipped("SkipColumns"), 0);
    const bool has_commas = ascii.choice("DecimalSymbol", {".", ","}) == ",";
    const std::string name = file.string();
    const index channels = layout.resolutions.count();

    list<float> values;
    index width = layout.multiplexed ? channels : 0;
    index lines = 0;
    for_each_line(read_device_text(file), [&](std::string_view line, index number) {
        if (number < first_line) return;
        const auto cells = words(line, has_commas ? " \t;" : " \t;,");
        const index count = std::max<index>(cells.count() - first_column, 0);
        if (width == 0) width = std::max<index>(count, 1);
        require(count == width, name, ", line ", number, " has ", count, " values, but ", width,
                " are expected");
        for (index c = first_column; c < cells.count(); ++c)
            values.push_back(finite_float(typed_number(cells[c]), cells[c], name, {number, c + 1}));
        ++lines;
    });
    require(layout.multiplexed || lines == channels, name, " has ", lines,
            " lines of values, but the header declares ", channels, " channels");

    const index steps = layout.multiplexed ? lines : width;
    return tabulate<series>(channels, steps, [&](index c, index t) {
        const float stored = values[layout.multiplexed ? c + t * channels : t + c * steps];
        return static_cast<double>(stored) * layout.resolutions[c];
    });
}

}  // namespace spikecube::io::detail
