#pragma once

// The header of EDF (Kemp et al. 1992), EDF+ (Kemp and Olivan 2003) and BioSemi's 24-bit BDF.

#include <algorithm>
#include <cmath>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/file.hpp>
#include <string>
#include <string_view>

namespace spikecube::io::detail {

/// One signal's share of every data record.
struct edf_signal {
    std::string label;
    std::string unit;
    index first_byte = 0;
    index steps = 0;
    double gain = 1;
    double offset = 0;
    bool is_status = false;  ///< BioSemi's channel of triggers and flags, which has no scale

    /// The bits of a stored value that count. Higher ones of the status are the amplifier's state.
    [[nodiscard]] int mask() const { return is_status ? (1 << 17) - 1 : ~0; }
};

struct edf_header {
    index value_bytes = 2;
    index record_bytes = 0;
    index records = 0;
    double record_seconds = 0;
    bool may_have_gaps = false;
    list<edf_signal> channels{};
    list<edf_signal> annotations{};
};

/// Text in fields of fixed width, where each field is repeated for `count` signals.
struct edf_fields {
    std::string bytes;
    std::string at;  ///< the file, and the signal if any
    index count = 1;
    index signal = 0;

    /// `start` is the total width of the fields before this one.
    [[nodiscard]] std::string word(index start, index width) const {
        const std::string_view field(bytes.data() + start * count + signal * width,
                                     static_cast<std::size_t>(width));
        return device_text(trimmed(field.substr(0, field.find('\0'))));
    }

    [[nodiscard]] double number(index start, index width, std::string_view what) const {
        const auto value = typed_number(word(start, width));
        require(value && std::isfinite(*value), at, ": the ", what, ' ', quote(word(start, width)),
                " is not a number");
        return *value;
    }

    [[nodiscard]] index whole(index start, index width, std::string_view what, index low) const {
        const double value = number(start, width, what);
        require(value == std::floor(value) && value >= static_cast<double>(low) && value < 1e8, at,
                ": the ", what, " cannot be ", value);
        return static_cast<index>(value);
    }
};

inline void calibrate(edf_signal& signal, const edf_fields& fields) {
    const double physical_min = fields.number(104, 8, "physical minimum");
    const double physical_max = fields.number(112, 8, "physical maximum");
    const double digital_min = fields.number(120, 8, "digital minimum");
    const double digital_max = fields.number(128, 8, "digital maximum");
    require(digital_min != digital_max, fields.at, " has no scale: its digital minimum and maximum",
            " are both ", digital_min);
    signal.gain = (physical_max - physical_min) / (digital_max - digital_min);
    signal.offset = physical_min - signal.gain * digital_min;
}

inline void add_edf_signal(const edf_fields& fields, edf_header& header) {
    edf_signal signal{fields.word(0, 16), fields.word(96, 8), header.record_bytes,
                      fields.whole(216, 8, "number of samples per record", 1)};
    header.record_bytes += signal.steps * header.value_bytes;
    if (is_one_of(signal.label, {"edf annotations", "bdf annotations"})) {
        header.annotations.push_back(std::move(signal));
        return;
    }
    signal.is_status = header.value_bytes == 3 && is_one_of(signal.label, {"status"});
    if (!signal.is_status) calibrate(signal, fields);
    header.channels.push_back(std::move(signal));
}

/// Reads the header, and checks that the rest of the file is the records that it declares.
inline edf_header read_edf_header(input_file& input) {
    const std::string& name = input.name();
    const edf_fields file{input.read(256), name};
    const bool is_bdf = file.bytes.starts_with('\xFF');
    require(is_bdf ? file.word(1, 7) == "BIOSEMI" : file.word(0, 8) == "0", name,
            " is not an EDF or BDF file: it starts with neither '0' nor 'BIOSEMI'");
    edf_header header{.value_bytes = is_bdf ? 3 : 2,
                      .records = file.whole(236, 8, "number of records", -1),
                      .record_seconds = file.number(244, 8, "duration of a record"),
                      .may_have_gaps = file.word(193, 4) == "DF+D"};
    const index count = file.whole(252, 4, "number of signals", 1);
    require(file.whole(184, 8, "size of the header", 0) == 256 * (count + 1), name,
            " is damaged: the size of its header does not match its ", count, " signals");
    for (edf_fields fields{input.read(256 * count), "", count}; fields.signal < count;
         ++fields.signal) {
        fields.at = text(name, ", signal ", fields.signal + 1);
        add_edf_signal(fields, header);
    }
    require(
        (header.record_seconds >= 1e-9 && header.record_seconds < 1e9) || header.channels.empty(),
        name, ": the duration of a record cannot be ", header.record_seconds);

    const index held = input.remaining() / header.record_bytes;
    if (header.records == -1) header.records = held;
    require(held > 0, name, " is truncated: it has no whole record of ", header.record_bytes,
            " bytes");
    require(held == header.records, name, held < header.records ? " is truncated" : " is damaged",
            ": its header declares ", header.records, " records, but it holds ", held);
    return header;
}

}  // namespace spikecube::io::detail
