// Mesh simplification by vertex clustering. docs/simplification.md describes the method.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "visc.h"

namespace visc {

constexpr float kDefaultHardEdgeDegrees = 120;

struct SimplifyOptions {
    bool lock_borders = false;
    Strided<uint8_t> locks;      // optional, 1 a vertex
    Strided<uint32_t> materials; // optional, 1 a triangle
    float hard_edge_degrees = kDefaultHardEdgeDegrees;
    visc_kernel kernel = VISC_KERNEL_AUTO;
};

// As in visc_simplify_level: a share or a count, an error limit, or a size and a limit. The rest is 0.
struct SimplifyTarget {
    float keep = 0;
    uint32_t triangles = 0;
    float max_error = 0;
};

struct SimplifiedLevel {
    explicit SimplifiedLevel(const Allocator& allocator) : indices(allocator), sources(allocator) {}

    Vector<uint32_t> indices; // 3 a triangle, into the original vertices; never empty
    Vector<uint32_t> sources; // the original triangle of each, ascending
    float error = 0;          // in the mesh's units
    visc_miss miss = VISC_MISS_NONE;
};

// Gives one level for each target, in the targets' order. Throws for a target or option that makes
// no sense, and VISC_ERROR_EMPTY if no triangle has an area.
Vector<SimplifiedLevel> simplify(const MeshView& mesh, const SimplifyOptions& options, const SimplifyTarget* targets,
                                 uint32_t target_count, const Allocator& allocator);

} // namespace visc
