// Simplifies the parts of one mesh together, so that no crack opens between its materials.
#pragma once

#include <visc.h>

#include <string>
#include <vector>

#include "level/level.hpp"

namespace visc::tools {

struct SimplifySettings {
    std::vector<float> keep; // for each level; 0 if only the error is limited
    float max_error = 0;
    bool lock_borders = false;
    bool ignore_seams = false;
};

struct LevelOutcome {
    uint32_t triangles = 0;
    float error = 0;
    visc_miss miss = VISC_MISS_NONE;
};

struct MeshOutcome {
    std::string name;
    uint64_t triangles = 0;
    std::vector<LevelOutcome> levels;
    std::string left_alone; // why it has no levels
};

struct MeshLevels {
    MeshOutcome outcome;
    std::vector<std::vector<std::vector<uint32_t>>> indices; // by level and part, into the part's own vertices
};

MeshLevels simplify_parts(const std::string& name, const std::vector<Mesh>& parts, const SimplifySettings& settings);

// visc only asks whether two UVs are equal. This stirs another attribute into them, so that its seams are kept too.
void add_seams(Mesh& mesh, const float* values, size_t components);

// Renumbers `indices`, and returns the old number of each vertex that they use.
std::vector<uint32_t> compact(std::vector<uint32_t>& indices, size_t vertex_count);

} // namespace visc::tools
