// One libFuzzer program for all parsers. SPIKECUBE_FUZZ names the target; without it they are
// listed. The program works in the current folder, and writes the target's seeds to ./seeds.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <spikecube/core/error.hpp>

#include "target.hpp"

namespace {

fuzz::target chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, concurrency-mt-unsafe)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    fuzz::targets all = fuzz::reader_targets();
    all.merge(fuzz::storage_targets());
    all.merge(fuzz::image_targets());
    const char* const name = std::getenv("SPIKECUBE_FUZZ");
    if (name == nullptr || !all.contains(name)) {
        for (const auto& [known, target] : all) std::cout << known << '\n';
        std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    chosen = all.at(name);
    std::filesystem::create_directory("seeds");
    for (int number = 0; const std::string& seed : chosen.seeds()) {
        chosen.run(seed);  // a seed must be accepted, or the fuzzer would start outside the format
        fuzz::written(spikecube::text("seeds/", number++), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    chosen.run({reinterpret_cast<const char*>(data), size});
    return 0;
} catch (const spikecube::error&) {
    return 0;
}
// NOLINTEND(readability-identifier-naming, concurrency-mt-unsafe)
