#pragma once

// The only header that knows instruction sets and xsimd's versions.

#if defined(__AVX512F__) && defined(__GNUC__) && !defined(__clang__)
// GCC bug 105593: its own intrinsics raise false warnings.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <xsimd/xsimd.hpp>

namespace spikecube::simd {

#if XSIMD_WITH_AVX512F
using arch = xsimd::avx512f;  // xsimd 8's AVX512BW kernels do not compile without optimisation
#else
using arch = xsimd::default_arch;
#endif
template <class T>
using lanes_of = xsimd::batch<T, arch>;
using floats = lanes_of<float>;
using ints = lanes_of<std::int32_t>;
using doubles = lanes_of<double>;

/// How many neurons one instruction updates.
inline constexpr int width = static_cast<int>(floats::size);

/// How many packs the processor can hold.
inline constexpr int registers = width == 16 || XSIMD_WITH_NEON64 ? 32 : 16;

template <class T>
using allocator = xsimd::aligned_allocator<T, 64>;

/// One truth value per lane: what comparing packs gives.
struct mask {
    floats::batch_bool_type lanes;

    friend mask operator&&(mask a, mask b) { return {a.lanes & b.lanes}; }
    friend mask operator||(mask a, mask b) { return {a.lanes | b.lanes}; }
    friend mask operator!(mask a) { return {~a.lanes}; }
};

namespace detail {

// On NEON, xsimd 8 only estimates these, and packs must agree with floats to the last bit.
#if XSIMD_WITH_NEON64
inline floats quotient(floats a, floats b) { return vdivq_f32(a, b); }
inline floats root(floats a) { return vsqrtq_f32(a); }
#else
inline floats quotient(floats a, floats b) { return a / b; }
inline floats root(floats a) { return xsimd::sqrt(a); }
#endif

}  // namespace detail

/// `width` floats that behave like one. Policies are instantiated for this and for `float`.
struct pack {
    floats lanes = floats(0.0F);

    pack() = default;
    pack(float value) : lanes(value) {}     // NOLINT(*-explicit-*): constants mix with packs
    pack(floats values) : lanes(values) {}  // NOLINT(*-explicit-*)

    static pack load(const float* from) { return floats::load_unaligned(from); }
    void store(float* to) const { lanes.store_unaligned(to); }

    // Compilers vectorise these plain loops better than xsimd 8 converts.
    static pack load(const std::int8_t* from) {
#if XSIMD_WITH_AVX512F
        return xsimd::to_float(
            ints(_mm512_cvtepi8_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)))));
#else
        std::array<std::int32_t, floats::size> wide{};
        for (std::size_t i = 0; i < wide.size(); ++i)
            wide[i] = from[i];  // NOLINT(*-signed-char-*,cert-str34-c)
        return xsimd::to_float(ints::load_unaligned(wide.data()));
#endif
    }
    /// Rounds towards zero.
    void store(std::int8_t* to) const {
#if XSIMD_WITH_AVX512F
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                         _mm512_cvtepi32_epi8(xsimd::to_int(lanes)));
#else
        std::array<std::int32_t, floats::size> wide{};
        xsimd::to_int(lanes).store_unaligned(wide.data());
        for (std::size_t i = 0; i < wide.size(); ++i) to[i] = static_cast<std::int8_t>(wide[i]);
#endif
    }

    [[nodiscard]] const float* data() const { return reinterpret_cast<const float*>(&lanes); }
    [[nodiscard]] float* data() { return reinterpret_cast<float*>(&lanes); }

    [[nodiscard]] float lane(int i) const {
        std::array<float, floats::size> values{};
        store(values.data());
        return values[static_cast<std::size_t>(i)];
    }

    friend pack operator-(pack a) { return -a.lanes; }
    friend pack operator+(pack a, pack b) { return a.lanes + b.lanes; }
    friend pack operator-(pack a, pack b) { return a.lanes - b.lanes; }
    friend pack operator*(pack a, pack b) { return a.lanes * b.lanes; }
    friend pack operator/(pack a, pack b) { return detail::quotient(a.lanes, b.lanes); }
    pack& operator+=(pack b) { return *this = *this + b; }
    pack& operator-=(pack b) { return *this = *this - b; }
    pack& operator*=(pack b) { return *this = *this * b; }
    pack& operator/=(pack b) { return *this = *this / b; }

    friend mask operator<(pack a, pack b) { return {a.lanes < b.lanes}; }
    friend mask operator<=(pack a, pack b) { return {a.lanes <= b.lanes}; }
    friend mask operator>(pack a, pack b) { return b < a; }
    friend mask operator>=(pack a, pack b) { return b <= a; }
    friend mask operator==(pack a, pack b) { return {a.lanes == b.lanes}; }
    friend mask operator!=(pack a, pack b) { return !(a == b); }
};

// What policies use in place of branches and <cmath>, each for a float and for a pack.
inline float select(bool when, float then, float otherwise) { return when ? then : otherwise; }
inline pack select(mask when, pack then, pack otherwise) {
    return xsimd::select(when.lanes, then.lanes, otherwise.lanes);
}
inline float min(float a, float b) { return a < b ? a : b; }
inline pack min(pack a, pack b) { return xsimd::min(a.lanes, b.lanes); }
inline float max(float a, float b) { return a > b ? a : b; }
inline pack max(pack a, pack b) { return xsimd::max(a.lanes, b.lanes); }
inline float abs(float a) { return std::abs(a); }
inline pack abs(pack a) { return xsimd::abs(a.lanes); }
inline float sqrt(float a) { return std::sqrt(a); }
inline pack sqrt(pack a) { return detail::root(a.lanes); }
inline float exp(float a) { return std::exp(a); }
inline pack exp(pack a) { return xsimd::exp(a.lanes); }
inline float log(float a) { return std::log(a); }
inline pack log(pack a) { return xsimd::log(a.lanes); }
inline float tanh(float a) { return std::tanh(a); }
inline pack tanh(pack a) { return xsimd::tanh(a.lanes); }

/// The sum of the lanes.
template <class Real>
Real total(lanes_of<Real> a) {
#if XSIMD_VERSION_MAJOR < 9
    return xsimd::hadd(a);
#else
    return xsimd::reduce_add(a);
#endif
}
inline float sum(pack a) { return total<float>(a.lanes); }

/// The largest lane.
inline float largest(pack a) {
    std::array<float, floats::size> values{};
    a.store(values.data());
#pragma GCC unroll 4
    for (std::size_t half = values.size() / 2; half > 0; half /= 2)
        for (std::size_t i = 0; i < half; ++i) values[i] = max(values[i], values[i + half]);
    return values[0];
}

/// a * b + c, in one instruction where the processor has it.
template <class Real>
lanes_of<Real> fused(lanes_of<Real> a, lanes_of<Real> b, lanes_of<Real> c) {
#if XSIMD_WITH_AVX512F && XSIMD_VERSION_MAJOR < 9
    if constexpr (sizeof(Real) == 4)
        return _mm512_fmadd_ps(a, b, c);
    else
        return _mm512_fmadd_pd(a, b, c);
#else
    return xsimd::fma(a, b, c);
#endif
}
inline pack fma(pack a, pack b, pack c) { return fused(a.lanes, b.lanes, c.lanes); }

/// As many floats as there are lanes of doubles. Compilers convert them a few at a time.
inline doubles load_widened(const float* from) {
#if XSIMD_WITH_AVX512F
    return _mm512_cvtps_pd(_mm256_loadu_ps(from));
#elif XSIMD_WITH_AVX
    return _mm256_cvtps_pd(_mm_loadu_ps(from));
#elif XSIMD_WITH_SSE2
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from))));
#else
    return doubles::load_unaligned(from);
#endif
}

inline void store_narrowed(doubles values, float* to) {
#if XSIMD_WITH_AVX512F
    _mm256_storeu_ps(to, _mm512_cvtpd_ps(values));
#elif XSIMD_WITH_AVX
    _mm_storeu_ps(to, _mm256_cvtpd_ps(values));
#elif XSIMD_WITH_SSE2
    _mm_storel_epi64(reinterpret_cast<__m128i*>(to), _mm_castps_si128(_mm_cvtpd_ps(values)));
#else
    values.store_unaligned(to);
#endif
}

/// The same value, which g++ can no longer fuse into a later sum. Two kernels that must agree to
/// the last bit, under any flags, pass their products through this.
inline pack rounded(pack value) {
    floats::register_type lanes = value.lanes;
#if XSIMD_WITH_SSE2
    asm("" : "+v"(lanes));  // NOLINT(*-no-assembler)
#elif XSIMD_WITH_NEON
    asm("" : "+w"(lanes));  // NOLINT(*-no-assembler)
#endif
    return floats(lanes);
}

namespace detail {

/// Row m lists the set bits of the byte m, lowest first, and then their number.
alignas(64) inline constexpr auto set_bits = [] {
    std::array<std::array<std::int32_t, 16>, 256> table{};
    for (unsigned m = 0; m < table.size(); ++m)
        for (unsigned rest = m; rest != 0; rest &= rest - 1)
            table[m][static_cast<std::size_t>(table[m][8]++)] = std::countr_zero(rest);
    return table;
}();

inline constexpr std::array<std::int32_t, 16> ramp{0, 1, 2,  3,  4,  5,  6,  7,
                                                   8, 9, 10, 11, 12, 13, 14, 15};

}  // namespace detail

/// The same bits as another type.
inline ints as_ints(pack values) { return std::bit_cast<ints>(values.lanes); }
inline pack as_floats(ints values) { return std::bit_cast<floats>(values); }

/// Takes a comparison of `ints`.
inline mask as_mask(ints::batch_bool_type truths) {
#if XSIMD_VERSION_MAJOR < 9
    return {xsimd::bool_cast(truths)};
#else
    return {xsimd::batch_bool_cast<float>(truths)};
#endif
}

/// 0, 1, 2, ...
inline ints lane_numbers() { return ints::load_unaligned(detail::ramp.data()); }

/// Bit i is lane i.
inline unsigned bits(mask m) {
#if XSIMD_VERSION_MAJOR >= 9
    return static_cast<unsigned>(m.lanes.mask());
#elif XSIMD_WITH_AVX512F
    return m.lanes.data;
#elif XSIMD_WITH_AVX
    return static_cast<unsigned>(_mm256_movemask_ps(m.lanes));
#elif XSIMD_WITH_SSE2
    return static_cast<unsigned>(_mm_movemask_ps(m.lanes));
#else
    const ints powers = ints(1) << lane_numbers();
    return static_cast<unsigned>(sum(select(m, xsimd::to_float(powers), 0.0F)));
#endif
}

/// Writes `first + i` for each set bit i and returns the end. Needs room for 64 values.
inline std::int32_t* append_set_bits(std::uint64_t set, std::int32_t first, std::int32_t* out) {
#if defined(__AVX512VBMI2__) && defined(__AVX512BW__)
    const __m512i all = _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928,
                                         0x2726252423222120, 0x1F1E1D1C1B1A1918, 0x1716151413121110,
                                         0x0F0E0D0C0B0A0908, 0x0706050403020100);
    __m512i chosen = _mm512_maskz_compress_epi8(set, all);
    std::int32_t* const end = out + std::popcount(set);
    do {
        (ints(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(chosen))) + first).store_unaligned(out);
        chosen = _mm512_alignr_epi32(chosen, chosen, 4);
        out += width;
    } while (out < end);
    return end;
#elif XSIMD_WITH_AVX512F
    for (std::int32_t shift = 0; shift < 64; shift += width) {
        const auto part = static_cast<__mmask16>(set >> shift);
        (ints(_mm512_maskz_compress_epi32(part, lane_numbers())) + (first + shift))
            .store_unaligned(out);
        out += std::popcount(part);
    }
    return out;
#else
    ints offset(first);
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; ++byte, set >>= 8U, offset += 8) {
        const std::int32_t* const row = detail::set_bits[set & 0xFFU].data();
        const std::int32_t count = row[8];
        for (int k = 0; k < 8; k += width)
            (ints::load_unaligned(row + k) + offset).store_unaligned(out + k);
        out += count;
    }
    return out;
#endif
}

/// The lanes that hold anything but negative zero.
inline mask not_negative_zero(pack values) { return as_mask(as_ints(values) != ints(INT32_MIN)); }

/// A block is the part of a pack that goes to one place in memory. Sums of 16 floats wait four
/// times as long for an earlier store as sums of 8, and more of their lanes are empty.
inline constexpr int block_width = width < 8 ? width : 8;
inline constexpr int blocks_per_pack = width / block_width;

/// Where each block of a pack is, from some base.
using spread = std::array<std::size_t, blocks_per_pack>;

inline pack load_blocks(const float* base, spread at) {
#if XSIMD_WITH_AVX512F
    const __m256d low = _mm256_castps_pd(_mm256_loadu_ps(base + at[0]));
    const __m256d high = _mm256_castps_pd(_mm256_loadu_ps(base + at[1]));
    return floats(_mm512_castpd_ps(_mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1)));
#else
    return pack::load(base + at[0]);
#endif
}

inline void add_to_blocks(float* base, spread at, pack values) {
#if XSIMD_WITH_AVX512F
    const auto add = [](float* to, __m256d half) {
        _mm256_storeu_ps(to, _mm256_add_ps(_mm256_loadu_ps(to), _mm256_castpd_ps(half)));
    };
    add(base + at[0], _mm512_castpd512_pd256(_mm512_castps_pd(values.lanes)));
    add(base + at[1], _mm512_extractf64x4_pd(_mm512_castps_pd(values.lanes), 1));
#else
    (load_blocks(base, at) + values).store(base + at[0]);
#endif
}

/// Writes a block of the numbers from `first` upwards.
inline void store_ramp(std::int32_t first, std::int32_t* to) {
    const ints ramp = lane_numbers() + ints(first);
#if XSIMD_WITH_AVX512F
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm512_castsi512_si256(ramp));
#else
    ramp.store_unaligned(to);
#endif
}

/// Starts to bring memory into the cache.
inline void prefetch(const void* address) { __builtin_prefetch(address); }

/// While it lives, this thread rounds denormal results to zero: decaying values otherwise reach
/// them on long recordings, and arithmetic on them is slow.
class flush_denormals {
public:
    flush_denormals() {
        if ((before_ & flush_bit) == 0) write(before_ | flush_bit);
    }
    ~flush_denormals() {
        if ((before_ & flush_bit) == 0) write(before_);
    }
    flush_denormals(const flush_denormals&) = delete;
    flush_denormals& operator=(const flush_denormals&) = delete;

private:
#if XSIMD_WITH_SSE2
    static constexpr unsigned flush_bit = 1U << 15U;
    static unsigned read() { return _mm_getcsr(); }
    static void write(unsigned control) { _mm_setcsr(control); }
#else
    // Other processors handle denormals at full speed.
    static constexpr unsigned flush_bit = 0;
    static unsigned read() { return 0; }
    static void write(unsigned /*control*/) {}
#endif
    unsigned before_ = read();
};

}  // namespace spikecube::simd
