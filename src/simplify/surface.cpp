#include "simplify/surface.hpp"

#include "core/cpu.hpp"
#include "core/failure.hpp"

namespace visc {

#define VISC_DECLARE(kernel, isa)                        \
    namespace isa {                                      \
    extern const simplifier::Kernels simplifier_kernels; \
    }
VISC_FOR_EACH_KERNEL(VISC_DECLARE)
#undef VISC_DECLARE

namespace simplifier {
namespace {

const Kernels& choose_kernels(visc_kernel wanted) {
    const visc_kernel chosen = resolve_kernel(wanted);
#define VISC_CHOOSE(kernel, isa) \
    if (chosen == (kernel)) return isa::simplifier_kernels;
    VISC_FOR_EACH_KERNEL(VISC_CHOOSE)
#undef VISC_CHOOSE
#if defined(VISC_KERNELS_X86)
    return avx2::simplifier_kernels; // fans are too small for wider lanes
#else
    return portable::simplifier_kernels;
#endif
}

} // namespace

void FanBuffer::grow(uint32_t triangles) {
    room_ = std::max(triangles + triangles / 2, 64u);
    const size_t each = size_t(room_) + kPadding;
    storage_.assign(3 * each, 0);
    next = storage_.data();
    previous = next + each;
    normals = previous + each;
}

Surface::Surface(const MeshView& source, const SimplifyOptions& settings, const Allocator& memory)
    : mesh(source),
      options(settings),
      allocator(memory),
      kernels(choose_kernels(settings.kernel)),
      points(memory),
      flags(memory),
      clusters(memory),
      faces(memory),
      pool(memory),
      point_vertices(memory),
      corner_vertices(memory) {
    if (mesh.triangle_count == 0) fail(VISC_ERROR_EMPTY, "the mesh has no triangles");
    weld(*this);
    clusters.resize(points.size());
    kernels.add_planes(points.data(), faces.data(), mesh.triangle_count, clusters.data());
    live_faces = mesh.triangle_count;
    for (uint32_t face = 0; face < mesh.triangle_count; ++face)
        if (faces[face].normal == 0) remove_face(face);
    if (live_faces == 0) fail(VISC_ERROR_EMPTY, "none of the mesh's %u triangles has an area", mesh.triangle_count);
    pool.resize(size_t(live_faces) * 9 / 2 + 256);
    list_corners();
    mark_edges(*this);
}

void Surface::list_corners() {
    Cluster* lists = clusters.data();
    for (Cluster& cluster : clusters) cluster.count = 0;
    for (uint32_t face = 0; face < mesh.triangle_count; ++face) {
        if (!is_live(4 * face)) continue;
        for (const uint32_t point : faces[face].points) ++lists[point].count;
    }
    pool_used = 0;
    for (Cluster& cluster : clusters) {
        cluster.first = pool_used;
        pool_used += std::exchange(cluster.count, 0);
    }
    for (uint32_t face = 0; face < mesh.triangle_count; ++face) {
        if (!is_live(4 * face)) continue;
        for (uint32_t k = 0; k < 3; ++k) {
            Cluster& cluster = lists[faces[face].points[k]];
            pool[cluster.first + cluster.count++] = 4 * face + k;
        }
    }
}

} // namespace simplifier
} // namespace visc
