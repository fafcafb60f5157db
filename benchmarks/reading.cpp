// Writes a CSV file of 100 MB and an EDF file of one hour, both of 64 channels, and times reading
// them. With a folder they are kept there, so that other readers can be timed on them.
//
//   ./run bench reading [FOLDER]

#include <array>
#include <charconv>
#include <cstdio>
#include <random>
#include <spikecube/core/random.hpp>
#include <spikecube/io/read_recording.hpp>
#include <spikecube/io/write.hpp>

#include "support/timing.hpp"

namespace sc = spikecube;

namespace {

constexpr int channels = 64;

/// Microvolts to four decimals, below a header.
std::string csv_bytes() {
    sc::generator random(1);
    std::string bytes;
    for (int c = 1; c <= channels; ++c) bytes += sc::text('E', c, c < channels ? ',' : '\n');
    std::array<char, 32> digits{};
    while (bytes.size() < 100'000'000) {
        const sc::series step = 50 * random.normal(channels, 1);
        for (const float value : step.reshaped()) {
            const auto end =
                std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 4);
            bytes.append(digits.begin(), end.ptr).push_back(',');
        }
        bytes.back() = '\n';
    }
    return bytes;
}

/// Records of one second, at 256 Hz.
std::string edf_bytes() {
    constexpr int records = 3600;
    constexpr int rate_hz = 256;
    std::string bytes;
    const auto put = [&](const auto& value, std::size_t width, int copies = 1) {
        std::string field = sc::text(value);
        field.resize(width, ' ');
        while (copies-- > 0) bytes += field;
    };
    put(0, 168);
    put("01.01.2000.00.00", 16);
    put(256 * (channels + 1), 52);
    put(records, 8);
    put(1, 8);
    put(channels, 4);
    for (int c = 1; c <= channels; ++c) put(sc::text('E', c), 16);
    put("", 80, channels);
    put("uV", 8, channels);
    for (const int limit : {-500, 500, -32768, 32767}) put(limit, 8, channels);
    put("", 80, channels);
    put(rate_hz, 8, channels);
    put("", 32, channels);
    sc::generator random(1);
    for (int k = 0; k < 2 * records * rate_hz * channels; ++k)
        bytes += static_cast<char>(random.below(256));
    return bytes;
}

void time_reading(const char* name, const sc::io::path& file, std::string_view bytes) {
    sc::io::write_text(file, bytes);
    sc::index values = 0;
    const double seconds =
        bench::best_seconds(5, [&] { values = sc::io::read_recording(file).signal.size(); });
    std::printf("%s seconds %.3f megabytes %.0f values %td\n", name, seconds,
                static_cast<double>(bytes.size()) / 1e6, values);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::guarded([&] {
        const sc::io::path folder = argc > 1 ? argv[1]
                                             : std::filesystem::temp_directory_path() /
                                                   sc::text("spikecube-", std::random_device{}());
        std::filesystem::create_directories(folder);
        time_reading("csv", folder / "signal.csv", csv_bytes());
        time_reading("edf", folder / "signal.edf", edf_bytes());
        if (argc == 1) std::filesystem::remove_all(folder);
    });
}
