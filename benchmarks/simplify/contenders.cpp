#include "contenders.hpp"

#include <cfloat>

#include "support/errors.hpp"

#if defined(VISC_HAS_MESHOPTIMIZER)
#include <meshoptimizer.h>
#endif

namespace visc::benchmarks {
namespace {

void run_visc(const test::WholeMesh& mesh, std::vector<Output>& levels) {
    visc_simplify_options options;
    visc_simplify_options_init(&options, sizeof options);
    if (!mesh.parts.empty() && mesh.parts.front() != mesh.parts.back()) options.materials = mesh.parts.data();
    simplify_with_visc(tools::mesh_data(mesh), options, levels);
}

#if defined(VISC_HAS_MESHOPTIMIZER) && MESHOPTIMIZER_VERSION >= 200

// Each level is made from the original, with no limit on the error. With no attributes this is meshopt_simplify.
void run_meshopt(const test::WholeMesh& mesh, std::vector<Output>& levels) {
    const float weights[3] = {0.5f, 0.5f, 0.5f};
    const size_t attributes = mesh.normals.empty() ? 0 : 3;
    for (Output& level : levels) {
        level.triangles = meshopt_simplifyWithAttributes(level.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                                         &mesh.positions[0].x, mesh.positions.size(), sizeof(glm::vec3),
                                                         reinterpret_cast<const float*>(mesh.normals.data()),
                                                         sizeof(glm::vec3), weights, attributes, nullptr,
                                                         size_t{3} * level.target, FLT_MAX, 0, nullptr) /
                          3;
    }
}

void run_sloppy(const test::WholeMesh& mesh, std::vector<Output>& levels) {
    for (Output& level : levels) {
        level.triangles = meshopt_simplifySloppy(level.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                                 &mesh.positions[0].x, mesh.positions.size(), sizeof(glm::vec3),
                                                 size_t{3} * level.target, FLT_MAX, nullptr) /
                          3;
    }
}

#endif

} // namespace

void simplify_with_visc(const visc_mesh_data& mesh, const visc_simplify_options& options, std::vector<Output>& levels) {
    std::vector<visc_simplify_level> requests(levels.size());
    for (size_t i = 0; i < levels.size(); ++i) {
        requests[i].target_triangles = levels[i].target;
        requests[i].capacity = static_cast<uint32_t>(levels[i].indices.size() / 3);
        requests[i].indices = levels[i].indices.data();
    }
    tools::checked(visc_simplify, &mesh, &options, requests.data(), static_cast<uint32_t>(requests.size()),
                   uint32_t{sizeof requests[0]});
    for (size_t i = 0; i < levels.size(); ++i) {
        levels[i].triangles = requests[i].triangle_count;
    }
}

std::vector<Contender> contenders() {
#if defined(VISC_HAS_MESHOPTIMIZER) && MESHOPTIMIZER_VERSION >= 200
    return {{"visc", run_visc}, {"meshopt_simplify", run_meshopt}, {"meshopt_simplifySloppy", run_sloppy}};
#else
    return {{"visc", run_visc}};
#endif
}

} // namespace visc::benchmarks
