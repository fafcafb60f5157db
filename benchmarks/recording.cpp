// Times reading recordings of any format.
//
//   ./run bench recording FILE...

#include <cstdio>
#include <spikecube/external/read_recording.hpp>

#include "support/timing.hpp"

namespace sc = spikecube;

int main(int argc, char** argv) {
    return bench::guarded([&] {
        sc::require(argc > 1, "usage: recording FILE...");
        for (const char* file : std::span(argv + 1, argv + argc)) {
            sc::index parts = 0;
            const double seconds =
                bench::best_seconds(5, [&] { parts = sc::external::read_parts(file).count(); });
            std::printf("%s ms %.2f parts %td\n", file, 1000 * seconds, parts);
        }
    });
}
