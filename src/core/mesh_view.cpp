#include "core/mesh_view.hpp"

#include "core/failure.hpp"

namespace visc {
namespace {

void check_stride(const char* name, const void* array, uint32_t stride, uint32_t element) {
    if (array && stride != 0 && stride < element)
        fail(VISC_ERROR_ARGUMENT, "mesh.%s is %u, less than the %u bytes of one element", name, stride, element);
}

void check_layout(const visc_mesh_data& data) {
    if (data.flags & ~uint32_t(VISC_MESH_DOUBLE_SIDED | VISC_MESH_CLOCKWISE))
        fail(VISC_ERROR_ARGUMENT, "mesh.flags 0x%x holds unknown bits", data.flags);
    if (data.reserved) fail(VISC_ERROR_ARGUMENT, "mesh.reserved is not 0");
    if (data.triangle_count > VISC_MAX_MESH_TRIANGLES)
        fail(VISC_ERROR_LIMIT, "the mesh has %u triangles; the limit is %u", data.triangle_count,
             VISC_MAX_MESH_TRIANGLES);
    if (data.vertex_count > VISC_MAX_MESH_VERTICES)
        fail(VISC_ERROR_LIMIT, "the mesh has %u vertices; the limit is %u", data.vertex_count, VISC_MAX_MESH_VERTICES);
    if (!data.positions && data.vertex_count) fail(VISC_ERROR_NULL, "mesh.positions is null");
    if (data.index_size != 0 && data.index_size != 2 && data.index_size != 4)
        fail(VISC_ERROR_ARGUMENT, "mesh.index_size is %u; an index has 2 or 4 bytes", data.index_size);
    if (!data.indices && data.vertex_count < 3 * data.triangle_count)
        fail(VISC_ERROR_INDEX, "mesh.indices is null, so %u triangles need %u vertices, but there are %u",
             data.triangle_count, 3 * data.triangle_count, data.vertex_count);
    check_stride("position_stride", data.positions, data.position_stride, sizeof(Vec3f));
    check_stride("normal_stride", data.normals, data.normal_stride, sizeof(Vec3f));
    check_stride("uv_stride", data.uvs, data.uv_stride, sizeof(Uv));
    check_stride("index_stride", data.indices, data.index_stride, data.index_size == 2 ? 2 : 4);
}

} // namespace

MeshView::MeshView(const visc_mesh_data& data)
    : vertex_count(data.vertex_count),
      triangle_count(data.triangle_count),
      double_sided((data.flags & VISC_MESH_DOUBLE_SIDED) != 0),
      clockwise((data.flags & VISC_MESH_CLOCKWISE) != 0),
      positions(data.positions, data.position_stride),
      normals(data.normals, data.normal_stride),
      uvs(data.uvs, data.uv_stride),
      short_indices_(data.index_size == 2 ? data.indices : nullptr, data.index_stride),
      long_indices_(data.index_size == 2 ? nullptr : data.indices, data.index_stride) {
    check_layout(data);
    check_contents();
}

void MeshView::check_contents() const {
    // Vertices are fewer than corners, so one pass over them usually spares a look-up for each corner.
    bool all_finite = vertex_count / 3 <= triangle_count;
    for (uint32_t v = 0; all_finite && v < vertex_count; ++v) all_finite = is_finite(positions[v]);
    if (all_finite && long_indices_.stride() == sizeof(uint32_t) && long_indices_) {
        // The usual mesh, in a loop without branches that the compiler can vectorise.
        const Strided<uint32_t> packed(long_indices_.address(0), sizeof(uint32_t));
        uint32_t out_of_range = 0;
        for (size_t corner = 0; corner < size_t(3) * triangle_count; ++corner)
            out_of_range |= uint32_t(packed[corner] >= vertex_count);
        if (!out_of_range) return;
    }
    for (size_t corner = 0; corner < size_t(3) * triangle_count; ++corner) {
        const uint32_t vertex = index(corner);
        if (vertex >= vertex_count)
            fail(VISC_ERROR_INDEX, "triangle %u has index %u, out of range for %u vertices", uint32_t(corner / 3),
                 vertex, vertex_count);
        if (!all_finite && !is_finite(positions[vertex]))
            fail(VISC_ERROR_NOT_FINITE, "the position of vertex %u is not finite", vertex);
    }
}

} // namespace visc
