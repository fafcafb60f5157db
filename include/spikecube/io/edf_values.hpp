#pragma once

// From the integers of an EDF or BDF record to a signal.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <spikecube/io/edf_header.hpp>

namespace spikecube::io::detail {

/// A little-endian two's complement integer.
template <int Bytes>
int edf_integer(const char* from) {
    if constexpr (Bytes == 2 && std::endian::native == std::endian::little) {
        std::int16_t value = 0;
        std::memcpy(&value, from, Bytes);
        return value;
    }
    int value = std::bit_cast<std::int8_t>(from[Bytes - 1]) * (1 << 8 * (Bytes - 1));
    for (int b = 0; b < Bytes - 1; ++b) value += static_cast<unsigned char>(from[b]) << 8 * b;
    return value;
}

/// Whether any stored value could be too large for a float once it is scaled.
inline bool may_overflow(const edf_signal& signal) {
    return !(std::abs(signal.gain) * (1 << 23) + std::abs(signal.offset) <
             std::numeric_limits<float>::max());
}

/// Fills `out`, (channel, time), from one record. A record holds a channel's steps together and a
/// signal a step's channels, so whole tiles are scaled and turned in registers.
template <int Bytes>
void decode_record(const char* record, const list<edf_signal>& chosen, Eigen::Ref<series> out) {
    constexpr index side = 16;
    const auto value = [&](const edf_signal& each, index t) {
        const int stored = edf_integer<Bytes>(record + each.first_byte + t * Bytes) & each.mask();
        return static_cast<float>(stored * each.gain + each.offset);
    };
    Eigen::Matrix<float, side, side> tile;
    for (index first = 0; first < out.cols(); first += side) {
        const index end = std::min(first + side, out.cols());
        index c = 0;
        for (; end == first + side && c + side <= out.rows(); c += side) {
            for (index k = 0; k < side; ++k)
                for (index t = 0; t < side; ++t) tile(t, k) = value(chosen[c + k], first + t);
            tile.transposeInPlace();
            out.block<side, side>(c, first) = tile;
        }
        for (; c < out.rows(); ++c)
            for (index t = first; t < end; ++t) out(c, t) = value(chosen[c], t);
    }
}

}  // namespace spikecube::io::detail
