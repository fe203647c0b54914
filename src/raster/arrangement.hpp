// Puts a mesh's faces in the order that they are drawn in.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/faces.hpp"

namespace visc::raster {

constexpr uint32_t kGap = UINT32_MAX;

// Tiers run from a mesh's main body down to its details, and each holds whole connected parts.
// Within a tier, a packet's faces lie close together.
struct Arrangement {
    Vector<uint32_t> order; // faces, with gaps so that each tier starts a packet
    Vector<uint32_t> tier_ends;
    // For each face, about how wide its part is. A part that is narrow on screen hides next to nothing.
    Vector<float> worths;
};

Arrangement arrange(const Faces& faces, const Allocator& allocator);

} // namespace visc::raster
