// The batch types of the instruction set being compiled. For kernel sources alone.
#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

#if XSIMD_WITH_NEON64 && !XSIMD_WITH_EMULATED
// On NEON xsimd divides by an estimated reciprocal, which would round differently from every other kernel.
namespace xsimd {
template <>
inline batch<float, best_arch>& batch<float, best_arch>::operator/=(const batch<float, best_arch>& other) noexcept {
    return *this = batch<float, best_arch>(vdivq_f32(*this, other));
}
} // namespace xsimd
#endif

namespace visc::VISC_ISA {

#if XSIMD_WITH_EMULATED
using Arch = xsimd::emulated<128>;
#else
using Arch = xsimd::best_arch;
#endif

using Floats = xsimd::batch<float, Arch>;
using Ints = xsimd::batch<int32_t, Arch>;
using Uints = xsimd::batch<uint32_t, Arch>;
using FloatMask = xsimd::batch_bool<float, Arch>;
using IntMask = xsimd::batch_bool<int32_t, Arch>;

constexpr int kLanes = int(Floats::size);

// Correctly rounded, which xsimd::sqrt is not on NEON.
inline Floats exact_sqrt(Floats value) {
#if XSIMD_WITH_NEON64 && !XSIMD_WITH_EMULATED
    return Floats(vsqrtq_f32(value));
#else
    return xsimd::sqrt(value);
#endif
}

} // namespace visc::VISC_ISA
