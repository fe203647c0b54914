#include "level/level.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "support/errors.hpp"

namespace visc::tools {
namespace {

visc_box box_of(glm::vec3 low, glm::vec3 high) { return {{low.x, low.y, low.z}, {high.x, high.y, high.z}}; }

} // namespace

visc_mesh_data mesh_data(const Mesh& mesh, bool double_sided) {
    visc_mesh_data data{};
    data.size = sizeof data;
    data.flags = double_sided ? VISC_MESH_DOUBLE_SIDED : 0;
    data.vertex_count = static_cast<uint32_t>(mesh.positions.size());
    data.triangle_count = mesh.triangle_count();
    data.positions = mesh.positions.data();
    data.normals = mesh.normals.empty() ? nullptr : mesh.normals.data();
    data.uvs = mesh.uvs.empty() ? nullptr : mesh.uvs.data();
    data.indices = mesh.indices.data();
    return data;
}

void check_finite(const Mesh& mesh) {
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 position = mesh.positions[i];
        if (!std::isfinite(position.x) || !std::isfinite(position.y) || !std::isfinite(position.z))
            throw InputError("vertex " + std::to_string(i) + " is not finite");
    }
}

visc_box bounds(const Mesh& mesh) {
    if (mesh.indices.empty()) return {};
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const uint32_t index : mesh.indices) {
        low = glm::min(low, mesh.positions[index]);
        high = glm::max(high, mesh.positions[index]);
    }
    return box_of(low, high);
}

visc_box transformed(const visc_box& box, const glm::mat4& transform) {
    glm::dvec3 low(transform[3]);
    glm::dvec3 high = low;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 from_min = glm::dvec3(transform[axis]) * double{box.min[axis]};
        const glm::dvec3 from_max = glm::dvec3(transform[axis]) * double{box.max[axis]};
        low += glm::min(from_min, from_max);
        high += glm::max(from_min, from_max);
    }
    const double largest = std::numeric_limits<float>::max();
    return box_of(glm::clamp(low, -largest, largest), glm::clamp(high, -largest, largest));
}

std::vector<glm::mat4> world_transforms(const Level& level) {
    std::vector<glm::mat4> worlds;
    worlds.reserve(level.nodes.size());
    for (const Node& node : level.nodes)
        worlds.push_back(node.parent == kNone ? node.transform : worlds[node.parent] * node.transform);
    return worlds;
}

std::vector<visc_box> world_boxes(const Level& level) {
    std::vector<visc_box> local;
    local.reserve(level.meshes.size());
    for (const Mesh& mesh : level.meshes) local.push_back(bounds(mesh));
    const std::vector<glm::mat4> worlds = world_transforms(level);
    std::vector<visc_box> boxes(level.nodes.size());
    for (size_t i = 0; i < boxes.size(); ++i)
        if (level.nodes[i].mesh != kNone) boxes[i] = transformed(local[level.nodes[i].mesh], worlds[i]);
    return boxes;
}

uint64_t instanced_triangles(const Level& level) {
    uint64_t triangles = 0;
    for (const Node& node : level.nodes)
        if (node.mesh != kNone) triangles += level.meshes[node.mesh].triangle_count();
    return triangles;
}

} // namespace visc::tools
