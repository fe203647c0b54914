// Fails the build if an instruction set's flags did not reach its kernels.
#include "core/simd.hpp"

static_assert(visc::VISC_ISA::kLanes == 4 || visc::VISC_ISA::kLanes == 8, "kernels are written for 4 or 8 lanes");
