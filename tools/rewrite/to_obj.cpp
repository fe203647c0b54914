#include "rewrite/to_obj.hpp"

#include <array>
#include <charconv>
#include <map>

namespace fs = std::filesystem;

namespace visc::tools {
namespace {

// Writes each distinct statement once, so that readers find the surface joined, and numbers them from 1.
class Statements {
public:
    explicit Statements(const char* keyword) : keyword_(keyword) {}

    size_t add(std::string& text, const std::vector<float>& values) {
        const auto [entry, added] = numbers_.try_emplace(values, numbers_.size() + 1);
        if (!added) return entry->second;
        text += keyword_;
        for (const float value : values) {
            std::array<char, 32> digits{};
            text.append(" ").append(digits.data(),
                                    std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        }
        text += '\n';
        return entry->second;
    }

private:
    const char* keyword_;
    std::map<std::vector<float>, size_t> numbers_;
};

struct ObjWriter {
    std::string text;
    Statements positions{"v"}, uvs{"vt"}, normals{"vn"};

    void add(const Mesh& mesh) {
        std::vector<uint32_t> indices = mesh.indices;
        std::vector<std::string> corners;
        for (const uint32_t v : compact(indices, mesh.positions.size())) {
            std::vector<float> values = {mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z};
            if (!mesh.colors.empty())
                values.insert(values.end(), {mesh.colors[v].r, mesh.colors[v].g, mesh.colors[v].b});
            std::string& corner = corners.emplace_back(" " + std::to_string(positions.add(text, values)));
            if (!mesh.uvs.empty() || !mesh.normals.empty()) corner += '/';
            if (!mesh.uvs.empty()) corner += std::to_string(uvs.add(text, {mesh.uvs[v].x, mesh.uvs[v].y}));
            if (!mesh.normals.empty())
                corner +=
                    "/" + std::to_string(normals.add(text, {mesh.normals[v].x, mesh.normals[v].y, mesh.normals[v].z}));
        }
        for (size_t i = 0; i < indices.size(); i += 3)
            text.append("f")
                .append(corners[indices[i]])
                .append(corners[indices[i + 1]])
                .append(corners[indices[i + 2]]) += '\n';
    }
};

} // namespace

std::vector<std::vector<int32_t>> meshes_of_nodes(const Level& level) {
    std::vector<std::vector<int32_t>> meshes(level.nodes.size());
    for (size_t i = 0; i < level.nodes.size(); ++i) {
        const Node& node = level.nodes[i];
        if (node.mesh != kNone) meshes[node.part == kNone ? i : static_cast<size_t>(node.parent)].push_back(node.mesh);
    }
    return meshes;
}

Mesh with_color_seams(Mesh mesh) {
    if (!mesh.colors.empty()) add_seams(mesh, &mesh.colors[0].x, 3);
    return mesh;
}

fs::path path_from(const fs::path& from, const fs::path& to) {
    return fs::proximate(to, fs::absolute(from).parent_path());
}

std::vector<MeshOutcome> simplify_level(Level& level, const SimplifySettings& settings, Progress& progress) {
    progress.expect(instanced_triangles(level));
    std::vector<MeshOutcome> outcomes;
    for (const std::vector<int32_t>& meshes : meshes_of_nodes(level)) {
        if (meshes.empty()) continue;
        std::vector<Mesh> parts;
        uint64_t triangles = 0;
        for (const int32_t mesh : meshes)
            triangles += parts.emplace_back(with_color_seams(level.meshes[mesh])).triangle_count();
        progress.start_mesh(parts[0].name, triangles);
        MeshLevels made = simplify_parts(parts[0].name, parts, settings);
        for (size_t i = 0; i < meshes.size() && !made.indices.empty(); ++i)
            level.meshes[meshes[i]].indices = std::move(made.indices[0][i]);
        outcomes.push_back(made.outcome);
    }
    return outcomes;
}

std::string obj_text(const Level& level, const fs::path& output) {
    ObjWriter writer;
    for (size_t file = 1; file < level.files.size(); ++file)
        writer.text += "mtllib " + path_from(output, level.files[file]).generic_u8string() + "\n";
    const std::vector<std::vector<int32_t>> meshes_of = meshes_of_nodes(level);
    std::string material;
    for (size_t i = 0; i < level.nodes.size(); ++i) {
        const Node& node = level.nodes[i];
        if (node.part != kNone) continue;
        writer.text += (node.parent == kNone ? "o " : "g ") + node.name + "\n";
        for (const int32_t number : meshes_of[i]) {
            const Mesh& mesh = level.meshes[number];
            const std::string& wanted = level.materials[mesh.material].name;
            if (wanted != material) writer.text += "usemtl " + (wanted.empty() ? "(null)" : wanted) + "\n";
            material = wanted;
            writer.add(mesh);
        }
    }
    return std::move(writer.text);
}

} // namespace visc::tools
