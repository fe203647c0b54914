// Fails the build if an instruction set's flags did not reach its kernels.
#include "core/simd.hpp"

static_assert(visc::VISC_ISA::kLanes == VISC_LANES, "the compiler chose another instruction set");
