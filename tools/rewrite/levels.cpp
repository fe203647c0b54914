#include "rewrite/levels.hpp"

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace visc::tools {
namespace {

struct JoinedParts {
    Mesh mesh;
    std::vector<uint32_t> part_of_triangle;
    std::vector<uint32_t> own_vertex; // each vertex's number in its part
};

JoinedParts join_parts(const std::vector<Mesh>& parts, bool with_uvs) {
    const bool with_normals = std::any_of(parts.begin(), parts.end(), [](const Mesh& m) { return !m.normals.empty(); });
    JoinedParts joined;
    Mesh& mesh = joined.mesh;
    for (size_t i = 0; i < parts.size(); ++i) {
        const Mesh& part = parts[i];
        std::vector<uint32_t> indices = part.indices;
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        for (const uint32_t vertex : compact(indices, part.positions.size())) {
            joined.own_vertex.push_back(vertex);
            mesh.positions.push_back(part.positions[vertex]);
            if (with_normals) mesh.normals.push_back(part.normals.empty() ? glm::vec3(0) : part.normals[vertex]);
            if (with_uvs) mesh.uvs.push_back(part.uvs.empty() ? glm::vec2(0) : part.uvs[vertex]);
        }
        for (const uint32_t index : indices) mesh.indices.push_back(first + index);
        joined.part_of_triangle.resize(mesh.triangle_count(), static_cast<uint32_t>(i));
    }
    return joined;
}

} // namespace

MeshLevels simplify_parts(const std::string& name, const std::vector<Mesh>& parts, const SimplifySettings& settings) {
    const JoinedParts joined = join_parts(parts, !settings.ignore_seams);
    const visc_mesh_data mesh = mesh_data(joined.mesh);
    visc_simplify_options options;
    visc_simplify_options_init(&options, sizeof options);
    if (settings.lock_borders) options.flags = VISC_SIMPLIFY_LOCK_BORDERS;
    if (parts.size() > 1) options.materials = joined.part_of_triangle.data();

    const size_t count = settings.keep.size();
    std::vector<std::vector<uint32_t>> indices(count, joined.mesh.indices), sources(count, joined.part_of_triangle);
    std::vector<visc_simplify_level> levels(count);
    for (size_t i = 0; i < count; ++i) {
        levels[i].keep = settings.keep[i];
        levels[i].max_error = settings.max_error;
        levels[i].capacity = mesh.triangle_count;
        levels[i].indices = indices[i].data();
        levels[i].sources = sources[i].data();
    }
    MeshLevels made{{name, mesh.triangle_count, {}, {}}, {}};
    visc_error error;
    const visc_status status =
        visc_simplify(&mesh, &options, levels.data(), static_cast<uint32_t>(count), sizeof levels[0], &error);
    if (status == VISC_ERROR_EMPTY) {
        made.outcome.left_alone = "it has no triangle with an area";
        return made;
    }
    if (status != VISC_OK) throw InputError("mesh " + in_quotes(name) + ": " + error.message);

    for (const visc_simplify_level& level : levels) {
        made.outcome.levels.push_back({level.triangle_count, level.error, level.miss});
        std::vector<std::vector<uint32_t>>& by_part = made.indices.emplace_back(parts.size());
        for (size_t corner = 0; corner < size_t{3} * level.triangle_count; ++corner)
            by_part[joined.part_of_triangle[level.sources[corner / 3]]].push_back(
                joined.own_vertex[level.indices[corner]]);
    }
    return made;
}

void add_seams(Mesh& mesh, const float* values, size_t components) {
    // No small change of one value cancels that of another, and an attribute mixed in twice does not cancel itself.
    const glm::vec2 weights[4] = {{0.7549f, 0.2718f}, {-0.3183f, 0.5698f}, {0.4142f, -0.8660f}, {0.6180f, 0.9069f}};
    mesh.uvs.resize(mesh.positions.size(), glm::vec2(0));
    for (glm::vec2& uv : mesh.uvs) {
        uv *= 1.1225f;
        for (size_t k = 0; k < components; ++k) uv += weights[k % 4] * *values++;
    }
}

std::vector<uint32_t> compact(std::vector<uint32_t>& indices, size_t vertex_count) {
    std::vector<uint32_t> kept(std::min(vertex_count, indices.size()));
    uint32_t count = 0;
    checked(visc_compact, indices.data(), static_cast<uint32_t>(indices.size() / 3),
            static_cast<uint32_t>(vertex_count), kept.data(), &count, nullptr);
    kept.resize(count);
    return kept;
}

} // namespace visc::tools
