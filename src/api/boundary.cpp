#include "api/boundary.hpp"

#include <cstddef>

namespace visc::api {

void check_struct_size(uint32_t size, size_t least, const char* name) {
    constexpr uint32_t kLargestStruct = 4096;
    if (size < least || size > kLargestStruct || size % 4 != 0)
        fail(VISC_ERROR_ARGUMENT, "%s.size is %u; set it to sizeof the struct", name, size);
}

void check_unknown_fields(const void* data, uint32_t size, size_t known, const char* name) {
    const auto* bytes = static_cast<const unsigned char*>(data);
    for (size_t i = known; i < size; ++i)
        if (bytes[i] != 0)
            fail(VISC_ERROR_UNSUPPORTED, "%s uses a field at byte %zu that this version of visc does not know", name,
                 i);
}

void check_array(const void* array, uint32_t count, uint32_t stride, size_t element, const char* name) {
    check_struct_array(array, count, stride ? stride : uint32_t(element), element, name);
}

void check_struct_array(const void* array, uint32_t count, uint32_t stride, size_t least, const char* name) {
    if (count == 0) return;
    if (!array) fail(VISC_ERROR_NULL, "%s is null, but its count is %u", name, count);
    if (stride < least)
        fail(VISC_ERROR_ARGUMENT, "the stride of %s is %u, which is too small: pass the size of one element", name,
             stride);
}

Allocator read_allocator(const visc_allocator* allocator) {
    if (!allocator) return {};
    const auto callbacks = read_struct(allocator, visc_allocator{}, "allocator");
    if (!callbacks.allocate) fail(VISC_ERROR_NULL, "allocator.allocate is null");
    if (!callbacks.release) fail(VISC_ERROR_NULL, "allocator.release is null");
    return Allocator(callbacks);
}

Jobs read_jobs(const visc_jobs* jobs) {
    if (!jobs) return {};
    const auto callbacks = read_struct(jobs, visc_jobs{}, "jobs");
    if (!callbacks.run) fail(VISC_ERROR_NULL, "jobs.run is null");
    return Jobs(callbacks);
}

MeshView read_mesh(const visc_mesh_data* mesh) {
    return MeshView(read_struct(&require(mesh, "mesh"), visc_mesh_data{}, "mesh", offsetof(visc_mesh_data, normals)));
}

View read_view(const visc_view* view) {
    constexpr size_t kThroughProjection = offsetof(visc_view, projection) + sizeof(visc_view::projection);
    return interpret_view(read_struct(&require(view, "view"), visc_view{}, "view", kThroughProjection));
}

} // namespace visc::api
