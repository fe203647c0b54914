#include "core/cpu.hpp"

#include <cstdint>
#include <iterator>

#include "core/failure.hpp"

#if defined(VISC_KERNELS_X86) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace visc {
namespace {

#if defined(VISC_KERNELS_X86) && defined(_MSC_VER)
bool has_bits(int leaf, int word, uint32_t bits) {
    int words[4];
    __cpuid(words, 0);
    if (words[0] < leaf) return false;
    __cpuidex(words, leaf, 0);
    return (uint32_t(words[word]) & bits) == bits;
}

bool has_sse42() { return has_bits(1, 2, 1U << 20 | 1U << 23); }

bool has_avx2() {
    constexpr uint32_t kFmaXsaveAvx = 1U << 12 | 1U << 27 | 1U << 28;
    constexpr uint32_t kBmiAvx2Bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    return has_bits(1, 2, kFmaXsaveAvx) && (_xgetbv(0) & 6) == 6 && has_bits(7, 1, kBmiAvx2Bmi2);
}

bool has_avx512() {
    constexpr uint32_t kFoundationDqCdBwVl = 1U << 16 | 1U << 17 | 1U << 28 | 1U << 30 | 1U << 31;
    return has_avx2() && (_xgetbv(0) & 0xe0) == 0xe0 && has_bits(7, 1, kFoundationDqCdBwVl);
}
#elif defined(VISC_KERNELS_X86)
bool has_sse42() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
}

bool has_avx2() {
    return has_sse42() && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

bool has_avx512() {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
}
#endif

} // namespace

bool kernel_supported(visc_kernel kernel) {
#if defined(VISC_KERNELS_X86)
    if (kernel == VISC_KERNEL_SSE42) return has_sse42();
    if (kernel == VISC_KERNEL_AVX2) return has_avx2();
    if (kernel == VISC_KERNEL_AVX512) return has_avx512();
#elif defined(VISC_KERNELS_NEON)
    if (kernel == VISC_KERNEL_NEON) return true;
#elif defined(VISC_KERNELS_WASM)
    if (kernel == VISC_KERNEL_WASM) return true;
#endif
    return kernel == VISC_KERNEL_AUTO || kernel == VISC_KERNEL_PORTABLE;
}

visc_kernel best_kernel() {
    constexpr visc_kernel kFastestFirst[] = {VISC_KERNEL_AVX512, VISC_KERNEL_AVX2, VISC_KERNEL_SSE42, VISC_KERNEL_NEON,
                                             VISC_KERNEL_WASM};
    for (const visc_kernel kernel : kFastestFirst)
        if (kernel_supported(kernel)) return kernel;
    return VISC_KERNEL_PORTABLE;
}

const char* kernel_name(visc_kernel kernel) {
    static constexpr const char* kNames[] = {"auto", "portable", "sse42", "avx2", "neon", "wasm", "avx512"};
    return kernel < std::size(kNames) ? kNames[kernel] : nullptr;
}

visc_kernel resolve_kernel(visc_kernel wanted) {
    if (wanted == VISC_KERNEL_AUTO) return best_kernel();
    if (!kernel_name(wanted)) fail(VISC_ERROR_ARGUMENT, "%u names no kernel", wanted);
    if (!kernel_supported(wanted))
        fail(VISC_ERROR_UNSUPPORTED, "the %s kernel cannot run on this CPU, or is not in this build",
             kernel_name(wanted));
    return wanted;
}

} // namespace visc
