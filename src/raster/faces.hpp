// Turns a triangle list into convex faces that know their neighbours.
#pragma once

#include <cstdint>

#include "core/math.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "raster/layout.hpp"

namespace visc::raster {

// The way from a face to its neighbour. It is relative, so it holds wherever a mesh's faces are numbered from.
struct Link {
    // Faces that run the same way along their edge are opposed: they continue each other when one shows its back.
    static Link between(uint32_t face, uint32_t neighbour, bool opposed) {
        return {int32_t(neighbour - face) * 4 + (opposed ? 3 : 0)};
    }
    // No face is opposed to itself, so a side with this link is always open.
    static Link none() { return between(0, 0, true); }

    uint32_t from(uint32_t face) const { return face + uint32_t(bits >> 2); }
    Link back() const { return {2 * (bits & 3) - bits}; }
    bool opposed() const { return (bits & 3) != 0; }
    bool leads_nowhere() const { return bits == none().bits; }

    int32_t bits;
};

// Side s runs from corner s to the next. Links are always mutual. A triangle's side 2 has no
// length, and leads back to the triangle.
struct Links {
    Link across[4];
};

struct Face {
    uint32_t corners[4]; // counter-clockwise; a triangle repeats its third
    Links links;
};

inline size_t packets_for(size_t faces) { return (faces + kPacketFaces - 1) / kPacketFaces; }

struct Faces {
    Vector<Vec3f> positions;
    Vector<Face> faces;
};

// Welds equal positions, drops triangles that have no area or are repeated, and joins nearly flat pairs into quads.
Faces find_faces(const MeshView& mesh, const Allocator& allocator);

} // namespace visc::raster
