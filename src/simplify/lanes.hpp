// Three-vectors across SIMD lanes, and the moves between lanes and rows. For kernel sources alone.
#pragma once

#include "core/simd.hpp"
#include "simplify/kernels.hpp"

namespace visc::VISC_ISA {

struct Vectors {
    Floats x, y, z;

    friend Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vectors operator*(const Vectors& a, Floats s) { return {a.x * s, a.y * s, a.z * s}; }
};

inline Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vectors spread(const simplifier::Point& p) { return {Floats(p.x), Floats(p.y), Floats(p.z)}; }

inline Ints load_ints(const uint32_t* values) { return xsimd::bitwise_cast<int32_t>(Uints::load_unaligned(values)); }

inline Ints lane_numbers() {
    static constexpr int32_t kNumbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return Ints::load_unaligned(kNumbers);
}

// `mask` is not 0.
inline uint32_t lowest_bit(uint32_t mask) {
#if defined(__GNUC__)
    return uint32_t(__builtin_ctz(mask));
#else
    uint32_t bit = 0;
    while (!(mask >> bit & 1)) ++bit;
    return bit;
#endif
}

#if XSIMD_WITH_AVX2 && !XSIMD_WITH_EMULATED

// Row loads and shuffles beat the gather instructions, and xsimd has no transpose within each half.
using Quad = xsimd::batch<float, xsimd::sse4_2>;

inline void transpose_halves(Floats* rows) {
    const __m256 low01 = _mm256_unpacklo_ps(rows[0], rows[1]), high01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    const __m256 low23 = _mm256_unpacklo_ps(rows[2], rows[3]), high23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    rows[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    rows[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    rows[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

inline Vectors load_points(const simplifier::Point* points, const uint32_t* indices, int step) {
    const auto row = [&](int lane) {
        return Floats(_mm256_loadu2_m128(&points[indices[(lane + 4) * step]].x, &points[indices[lane * step]].x));
    };
    Floats rows[4] = {row(0), row(1), row(2), row(3)};
    transpose_halves(rows);
    return {rows[0], rows[1], rows[2]};
}

inline void store_rows(Floats a, Floats b, Floats c, Floats d, Quad* rows) {
    Floats columns[4] = {a, b, c, d};
    transpose_halves(columns);
    for (int lane = 0; lane < 4; ++lane) {
        rows[lane] = _mm256_castps256_ps128(columns[lane]);
        rows[lane + 4] = _mm256_extractf128_ps(columns[lane], 1);
    }
}

#else

using Quad = Floats;

inline Vectors load_points(const simplifier::Point* points, const uint32_t* indices, int step) {
    const auto row = [&](int lane) {
        return Floats::load_unaligned(reinterpret_cast<const float*>(points + indices[lane * step]));
    };
    Floats rows[4] = {row(0), row(1), row(2), row(3)};
    xsimd::transpose(rows, rows + 4);
    return {rows[0], rows[1], rows[2]};
}

inline void store_rows(Floats a, Floats b, Floats c, Floats d, Quad* rows) {
    rows[0] = a;
    rows[1] = b;
    rows[2] = c;
    rows[3] = d;
    xsimd::transpose(rows, rows + 4);
}

#endif

} // namespace visc::VISC_ISA
