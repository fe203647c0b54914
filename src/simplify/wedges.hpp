// Chooses the original vertex for each corner that moves, so that UVs, materials and normals stay on their side.
#pragma once

#include "simplify/surface.hpp"

namespace visc::simplifier {

// Whether two corners at one point have the same material and UV.
bool same_side(const Surface& surface, uint32_t corner, uint32_t other);

// Writes a vertex at `target` for each triangle of `fan` that survives the move. Returns what the change of normals
// costs, or a negative number if a triangle's side of a seam does not reach the target.
float choose_vertices(const Surface& surface, const Fan& fan, uint32_t target, const Fan& target_fan,
                      uint32_t* vertices);

} // namespace visc::simplifier
