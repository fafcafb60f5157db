#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <memory>

namespace spikecube {

/// A hint about memory that is still untouched. Filling it then takes far fewer page faults.
inline void prefer_large_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t page = std::size_t{1} << 21U;
    if (std::align(page, page, start, bytes) != nullptr)
        madvise(start, bytes - bytes % page, MADV_HUGEPAGE);
#endif
}

}  // namespace spikecube
