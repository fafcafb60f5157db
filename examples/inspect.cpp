// Says what a recording holds. A file with several rates, gaps or samples is described in parts.

#include <iomanip>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <spikecube/external/read_recording.hpp>

#include "support/command_line.hpp"
#include "support/value_summary.hpp"

#ifdef SPIKECUBE_HAS_NIFTI
#include "support/inspect_image.hpp"
#endif

namespace sc = spikecube;
using json = nlohmann::ordered_json;

namespace {

struct channel_summary {
    std::string name;
    std::string unit;
    example::value_summary values;
};

sc::list<channel_summary> summarise(const sc::recording& part) {
    const sc::index count = part.signal.rows();
    sc::list<example::value_summary> values(count);
    for (const auto step : part.signal.colwise())
        for (sc::index c = 0; c < count; ++c) values[c].add(step[c]);
    sc::list<channel_summary> channels;
    for (sc::index c = 0; c < count; ++c)
        channels.push_back({part.channels.empty() ? sc::text(c + 1) : part.channels[c].name,
                            part.units.empty() ? "" : part.units[c], values[c]});
    return channels;
}

json to_json(const sc::recording& part) {
    json found{{"steps", part.signal.cols()}, {"rate_hz", part.rate_hz}};
    for (const char* key : {"names", "units", "min", "mean", "max", "bad_channels", "events"})
        found[key] = json::array();
    for (const auto& [name, unit, values] : summarise(part)) {
        found["names"].push_back(name);
        found["units"].push_back(unit);
        found["min"].push_back(values.min());
        found["mean"].push_back(values.mean());
        found["max"].push_back(values.max());
        if (values.not_finite() > 0) found["bad_channels"].push_back(name);
    }
    for (const auto& [label, onset, duration] : part.events)
        found["events"].push_back({{"label", label}, {"onset", onset}, {"duration", duration}});
    return found;
}

/// The first part, and under "parts" all of them if there are several.
json to_json(const sc::list<sc::recording>& parts) {
    json found = to_json(parts[0]);
    if (parts.count() > 1)
        for (const sc::recording& part : parts) found["parts"].push_back(to_json(part));
    return found;
}

void print(const sc::recording& part) {
    std::cout << part.signal.rows() << " channels, " << part.signal.cols() << " steps"
              << (part.rate_hz > 0 ? sc::text(" at ", part.rate_hz, " Hz, ") : ", ")
              << part.events.count() << " events\n";
    const auto row = [](const auto& name, const auto& unit, const auto&... values) {
        std::cout << "  " << std::left << std::setw(18) << name << std::right;
        (..., (std::cout << std::setw(14) << values)) << "  " << unit << '\n';
    };
    if (part.signal.size() > 0) row("channel", "unit", "min", "mean", "max");
    for (const auto& [name, unit, values] : summarise(part)) {
        const sc::index bad = values.not_finite();
        row(name, bad == 0 ? unit : sc::text(unit, "  BAD: ", bad, " values are NaN or infinite"),
            values.min(), values.mean(), values.max());
    }
    std::map<std::string, int> counts;
    for (const sc::event& each : part.events) ++counts[each.label];
    for (const auto& [label, count] : counts) std::cout << "  " << count << " x " << label << '\n';
}

void inspect(const example::arguments& given) {
    sc::require(!given.data.empty(),
                "inspect needs a file, such as an .edf, a .snirf or a .nii.gz");
    sc::require(given.report.empty(), "inspect writes no report");
#ifdef SPIKECUBE_HAS_NIFTI
    if (sc::external::is_nifti(given.data)) {
        example::inspect_image(given);
        return;
    }
#endif
    const sc::list<sc::recording> parts = sc::external::read_parts(given.data);
    if (given.json) {
        std::cout << to_json(parts) << '\n';
        return;
    }
    for (sc::index p = 0; p < parts.count(); ++p) {
        if (parts.count() > 1) std::cout << "part " << p + 1 << " of " << parts.count() << ": ";
        print(parts[p]);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return example::run(argc, argv, "Says what a recording holds.", {}, inspect,
                        example::input::own_data);
}
