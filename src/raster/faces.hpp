// Turns a triangle list into convex faces that know their neighbours.
#pragma once

#include <cstdint>

#include "core/math.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"

namespace visc {

constexpr uint32_t kNoFace = 0x7fffffff;
// Set in a link when both faces run the same way along their edge, so that one shows its back.
constexpr uint32_t kOpposed = 0x80000000;

// The face across each side, where side s runs from corner s to the next. Links are always mutual.
// A triangle's side 2 has no length, and links to the triangle itself.
struct Links {
    uint32_t across[4];
};

struct Face {
    uint32_t corners[4]; // counter-clockwise; a triangle repeats its third
    Links links;
};

struct Faces {
    Vector<Vec3f> positions;
    Vector<Face> faces;
};

// Welds equal positions, drops triangles that have no area or are repeated, and joins flat pairs into quads.
Faces find_faces(const MeshView& mesh, const Allocator& allocator);

} // namespace visc
