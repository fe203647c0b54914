// Which kernels this build holds and this CPU runs.
#pragma once

#include "visc.h"

namespace visc {

bool kernel_supported(visc_kernel kernel);
visc_kernel best_kernel();
// Null for a number that names no kernel.
const char* kernel_name(visc_kernel kernel);
// Turns VISC_KERNEL_AUTO into a real kernel, and throws for one that cannot run here.
visc_kernel resolve_kernel(visc_kernel wanted);

} // namespace visc

// Calls X(kernel, isa) for each kernel in this build; `isa` is the namespace that its code is in.
#if defined(VISC_KERNELS_X86)
#define VISC_FOR_EACH_SIMD_KERNEL(X) X(VISC_KERNEL_SSE42, sse42) X(VISC_KERNEL_AVX2, avx2)
#elif defined(VISC_KERNELS_NEON)
#define VISC_FOR_EACH_SIMD_KERNEL(X) X(VISC_KERNEL_NEON, neon)
#elif defined(VISC_KERNELS_WASM)
#define VISC_FOR_EACH_SIMD_KERNEL(X) X(VISC_KERNEL_WASM, wasm)
#else
#define VISC_FOR_EACH_SIMD_KERNEL(X)
#endif
// Only the rasterizer has these. Other parts use the widest that they have instead.
#if defined(VISC_KERNELS_X86)
#define VISC_FOR_EACH_WIDE_KERNEL(X) X(VISC_KERNEL_AVX512, avx512)
#else
#define VISC_FOR_EACH_WIDE_KERNEL(X)
#endif
#define VISC_FOR_EACH_KERNEL(X) X(VISC_KERNEL_PORTABLE, portable) VISC_FOR_EACH_SIMD_KERNEL(X)
