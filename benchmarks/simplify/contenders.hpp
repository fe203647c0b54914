// The simplifiers that are compared.
#pragma once

#include <vector>

#include "simplify/whole_mesh.hpp"

namespace visc::benchmarks {

struct Output {
    uint32_t target = 0;           // triangles
    std::vector<uint32_t> indices; // as long as the mesh's, so that no call is timed while it grows
    size_t triangles = 0;
};

struct Contender {
    const char* name;
    void (*simplify)(const test::WholeMesh& mesh, std::vector<Output>& levels);
};

// visc comes first.
std::vector<Contender> contenders();

void simplify_with_visc(const visc_mesh_data& mesh, const visc_simplify_options& options, std::vector<Output>& levels);

} // namespace visc::benchmarks
