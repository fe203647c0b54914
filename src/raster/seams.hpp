// Finds the edges at which placed meshes meet.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/occluder.hpp"

namespace visc::raster {

// A side of one member that coincides with a side of another. Sides are numbered 4 * face + side.
// While both members are drawn, the two are linked, and their twins in their own meshes are left open.
// A side with no twin is its own. No side is in two seams, as a twin or otherwise.
struct Seam {
    uint32_t side, twin;
    uint32_t other_side, other_twin;
    bool opposed;
};

struct MemberSeam {
    uint32_t owner, other;
    Seam seam;
};

// Lists each seam once. Looks at a bounded number of edges; any seam past that stays open.
Vector<MemberSeam> find_seams(const Placement* placements, uint32_t count, const Allocator& allocator);

} // namespace visc::raster
