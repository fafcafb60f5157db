#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>

namespace spikecube {

/// The value that some bytes hold in the given order.
template <class T>
[[nodiscard]] T from_bytes(const char* from, std::endian order) {
    std::array<char, sizeof(T)> bytes{};
    std::copy_n(from, sizeof(T), bytes.begin());
    if (order != std::endian::native) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

/// Changes only A to Z, whatever the locale.
[[nodiscard]] inline std::string lower_case(std::string_view words) {
    std::string lower(words);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

}  // namespace spikecube
