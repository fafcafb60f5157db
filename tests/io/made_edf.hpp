#pragma once

#include <algorithm>
#include <spikecube/core/types.hpp>
#include <string>

namespace support {

struct made_signal {
    std::string label;
    std::string steps = "2";
    std::string physical_min = "-50";
    std::string physical_max = "50";
};

/// A file whose digital range is -100 to 100, so that the gain is 0.5 unless it is changed.
struct made_edf {
    spikecube::list<made_signal> signals{{"Cz"}};
    std::string records = "2";
    std::string seconds = "1";
    std::string kind{};
    std::string version = "0";
    std::string data = std::string("\2\0\4\0\xFE\xFF\0\1", 8);

    [[nodiscard]] std::string bytes() const {
        std::string all;
        const auto put = [&](std::string field, std::size_t width) {
            field.resize(width, ' ');
            all += field;
        };
        put(version, 184);
        put(spikecube::text(256 * (signals.count() + 1)), 8);
        put(kind, 44);
        put(records, 8);
        put(seconds, 8);
        put(spikecube::text(signals.count()), 4);
        const auto put_same = [&](const std::string& field, std::size_t width) {
            for (spikecube::index s = 0; s < signals.count(); ++s) put(field, width);
        };
        for (const auto& each : signals) put(each.label, 16);
        put_same("", 80);
        put_same("\xB5V", 8);
        for (const auto& each : signals) put(each.physical_min, 8);
        for (const auto& each : signals) put(each.physical_max, 8);
        put_same("-100", 8);
        put_same("100", 8);
        put_same("", 80);
        for (const auto& each : signals) put(each.steps, 8);
        put_same("", 32);
        return all + data;
    }
};

/// 32 bytes of annotations, written with | for byte 20, ~ for byte 21 and / for byte 0.
inline std::string edf_notes(std::string notes) {
    std::ranges::replace(notes, '|', '\x14');
    std::ranges::replace(notes, '~', '\x15');
    std::ranges::replace(notes, '/', '\0');
    notes.resize(32);
    return notes;
}

}  // namespace support
