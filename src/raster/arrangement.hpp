// Puts a mesh's faces in the order that they are drawn in.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/faces.hpp"

namespace visc::raster {

constexpr uint32_t kGap = UINT32_MAX;

// About how wide a connected part is. One that is narrow on screen hides next to nothing,
// unless it is long and closes a gap between other meshes.
struct Worth {
    float alone = 0, joined = 0;
};

// Tiers run from a mesh's main body down to its details, and each holds whole connected parts.
// Within a tier, a packet's faces lie close together.
struct Arrangement {
    Vector<uint32_t> order; // faces, with gaps so that each tier starts a packet
    Vector<uint32_t> tier_ends;
    Vector<Worth> worths; // for each face, that of its part
};

Arrangement arrange(const Faces& faces, const Allocator& allocator);

} // namespace visc::raster
