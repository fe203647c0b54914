// A caller's mesh, checked once and then read in place.
#pragma once

#include <cstdint>

#include "core/math.hpp"
#include "core/strided.hpp"
#include "visc.h"

namespace visc {

struct Uv {
    float u = 0, v = 0;
};

class MeshView {
public:
    // Throws unless every index is in range and every position that a triangle uses is finite.
    // Unused vertices, normals and UVs may hold anything.
    explicit MeshView(const visc_mesh_data& data);

    // The vertex at a corner: triangle t has corners 3t to 3t + 2.
    uint32_t index(size_t corner) const {
        return long_indices_ ? long_indices_[corner] : short_indices_ ? short_indices_[corner] : uint32_t(corner);
    }

    uint32_t vertex_count;
    uint32_t triangle_count;
    bool double_sided;
    bool clockwise;
    Strided<Vec3f> positions;
    Strided<Vec3f> normals;
    Strided<Uv> uvs;

private:
    void check_contents() const;

    Strided<uint16_t> short_indices_;
    Strided<uint32_t> long_indices_;
};

} // namespace visc
