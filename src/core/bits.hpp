// Bit scans for baseline code.
#pragma once

#include <cstdint>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

namespace visc {

// `bits` must not be 0. Static, so that kernels may use it too.
static inline uint32_t lowest_bit(uint32_t bits) {
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#else
    return uint32_t(__builtin_ctz(bits));
#endif
}

} // namespace visc
