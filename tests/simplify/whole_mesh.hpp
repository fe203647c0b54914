// A file as one mesh in world space. The simplification benchmark uses it too.
#pragma once

#include <glm/gtc/matrix_inverse.hpp>

#include "load/load.hpp"

namespace test {

struct WholeMesh : visc::tools::Mesh {
    std::vector<uint32_t> parts; // for each triangle, the node that it came from

    explicit WholeMesh(const visc::tools::Level& level) {
        const std::vector<glm::mat4> transforms = world_transforms(level);
        for (size_t node = 0; node < level.nodes.size(); ++node) {
            if (level.nodes[node].mesh == visc::tools::kNone) continue;
            const Mesh& mesh = level.meshes[level.nodes[node].mesh];
            const glm::mat3 turn = glm::inverseTranspose(glm::mat3(transforms[node]));
            for (const uint32_t index : mesh.indices)
                indices.push_back(static_cast<uint32_t>(positions.size()) + index);
            for (const glm::vec3& position : mesh.positions)
                positions.emplace_back(transforms[node] * glm::vec4(position, 1));
            for (const glm::vec3& normal : mesh.normals) normals.push_back(glm::normalize(turn * normal));
            uvs.insert(uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
            if (!normals.empty()) normals.resize(positions.size(), glm::vec3(0));
            if (!uvs.empty()) uvs.resize(positions.size(), glm::vec2(0));
            parts.resize(triangle_count(), static_cast<uint32_t>(node));
        }
    }
};

} // namespace test
