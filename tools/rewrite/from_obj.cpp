#include <tiny_obj_loader.h>

#include <glm/geometric.hpp>
#include <map>
#include <sstream>

#include "load/gltf_document.hpp"
#include "load/references.hpp"
#include "rewrite/asset.hpp"
#include "rewrite/to_obj.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace visc::tools {
namespace {

template <class Vector>
size_t add_floats(Asset& asset, const std::vector<Vector>& values, bool with_bounds = false) {
    nlohmann::json description = {{"componentType", TINYGLTF_COMPONENT_TYPE_FLOAT},
                                  {"count", values.size()},
                                  {"type", "VEC" + std::to_string(Vector::length())}};
    std::string bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Vector));
    if (with_bounds) set_bounds(description, bytes);
    asset.from_primitive.push_back(true);
    return asset.add_accessor(std::move(description), std::move(bytes));
}

nlohmann::json add_primitive(Asset& asset, Mesh mesh) {
    for (glm::vec2& uv : mesh.uvs) uv.y = 1 - uv.y; // OBJ counts from the bottom of a picture
    for (glm::vec3& normal : mesh.normals)
        normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    nlohmann::json attributes = {{"POSITION", add_floats(asset, mesh.positions, true)}};
    if (!mesh.normals.empty()) attributes["NORMAL"] = add_floats(asset, mesh.normals);
    if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = add_floats(asset, mesh.uvs);
    if (!mesh.colors.empty()) attributes["COLOR_0"] = add_floats(asset, mesh.colors);
    asset.from_primitive.push_back(true);
    return {{"attributes", attributes}, {"indices", asset.add_indices(mesh.indices)}, {"material", mesh.material}};
}

class TextureFinder {
public:
    TextureFinder(Asset& asset, const References& references) : asset_(asset), references_(references) {}

    // `folder` is the material library's, from the OBJ file's.
    void set(nlohmann::json& owner, const char* slot, const std::filesystem::path& folder, const std::string& name) {
        if (name.empty()) return;
        try {
            const size_t texture = add(folder, name);
            owner[slot]["index"] = texture;
        } catch (const InputError& error) {
            asset_.warnings.push_back(std::string("a texture is left out: ") + error.what());
        }
    }

private:
    size_t add(const std::filesystem::path& folder, const std::string& name) {
        std::optional<std::filesystem::path> path =
            references_.find((folder / std::filesystem::u8path(valid_utf8(name))).u8string());
        if (!path) path = references_.find(valid_utf8(name));
        if (!path) throw InputError(in_quotes(name) + " is missing");
        if (const auto known = textures_.find(*path); known != textures_.end()) return known->second;
        asset_.files.push_back(*path);
        std::string bytes = read_file(*path);
        const bool png = starts_with(bytes, "\x89PNG");
        if (!png && !starts_with(bytes, "\xFF\xD8"))
            throw InputError(in_quotes(name) + " is neither PNG nor JPEG; convert it, or write an .obj file");
        const size_t view = asset_.add_view(std::move(bytes)), number = textures_.size();
        asset_.json["images"].push_back({{"bufferView", view}, {"mimeType", png ? "image/png" : "image/jpeg"}});
        asset_.json["textures"].push_back({{"source", number}});
        return textures_[*path] = number;
    }

    Asset& asset_;
    const References& references_;
    std::map<std::filesystem::path, size_t> textures_;
};

void add_materials(Asset& asset, const Level& level, const LoadOptions& options) {
    std::map<std::string, size_t> numbers;
    for (const Material& material : level.materials) {
        numbers.try_emplace(material.name, asset.json["materials"].size());
        const glm::vec4 color = glm::clamp(material.base_color, 0.0f, 1.0f);
        nlohmann::json json = {{"pbrMetallicRoughness",
                                {{"baseColorFactor", {color.r, color.g, color.b, color.a}}, {"metallicFactor", 0}}}};
        if (!material.name.empty()) json["name"] = material.name;
        if (!material.solid) json["alphaMode"] = "BLEND";
        asset.json["materials"].push_back(json);
    }
    const References references(level.files[0], options);
    TextureFinder textures(asset, references);
    for (size_t file = 1; file < level.files.size(); ++file) {
        std::istringstream text(read_text(level.files[file]));
        std::map<std::string, int> unused;
        std::vector<tinyobj::material_t> sources;
        tinyobj::LoadMtl(&unused, &sources, &text, nullptr, nullptr);
        const std::filesystem::path folder = path_from(level.files[0], level.files[file]).parent_path();
        for (const tinyobj::material_t& source : sources) {
            const auto number = numbers.find(source.name);
            if (number == numbers.end()) continue;
            nlohmann::json json = asset.json["materials"][number->second];
            textures.set(json["pbrMetallicRoughness"], "baseColorTexture", folder, source.diffuse_texname);
            textures.set(json, "normalTexture", folder, source.normal_texname);
            textures.set(json, "emissiveTexture", folder, source.emissive_texname);
            const glm::vec3 glow =
                glm::clamp(glm::vec3(source.emission[0], source.emission[1], source.emission[2]), 0.0f, 1.0f);
            if (glow != glm::vec3(0)) json["emissiveFactor"] = {glow.r, glow.g, glow.b};
            if (!(source.bump_texname + source.specular_texname + source.alpha_texname + source.displacement_texname)
                     .empty())
                asset.warnings.push_back("glTF has no place for the bump, specular, alpha or displacement map of " +
                                         in_quotes(source.name) + "; an .obj output keeps it");
            asset.json["materials"][number->second] = json;
        }
    }
}

} // namespace

Asset asset_from_obj(const std::filesystem::path& path, const LoadOptions& options) {
    const Level level = load_level(path, options);
    Asset asset;
    asset.json = {{"asset", {{"version", "2.0"}, {"generator", "visc"}}}, {"scene", 0}};
    asset.files = level.files;
    asset.warnings = level.warnings;
    add_materials(asset, level, options);

    const std::vector<std::vector<int32_t>> meshes_of = meshes_of_nodes(level);
    std::vector<size_t> numbers(level.nodes.size());
    for (size_t i = 0; i < level.nodes.size(); ++i) {
        const Node& node = level.nodes[i];
        if (node.part != kNone) continue;
        nlohmann::json json = {{"name", node.name}};
        if (!meshes_of[i].empty()) {
            json["mesh"] = asset.meshes.size();
            MeshParts& parts = asset.meshes.emplace_back();
            nlohmann::json primitives;
            for (const int32_t mesh : meshes_of[i]) {
                parts.primitives.push_back(primitives.size());
                parts.parts.push_back(with_color_seams(level.meshes[mesh]));
                primitives.push_back(add_primitive(asset, level.meshes[mesh]));
            }
            asset.json["meshes"].push_back({{"name", node.name}, {"primitives", primitives}});
        }
        numbers[i] = asset.json["nodes"].size();
        asset.json["nodes"].push_back(json);
        (node.parent == kNone ? asset.json["scenes"][0]["nodes"]
                              : asset.json["nodes"][numbers[node.parent]]["children"])
            .push_back(numbers[i]);
    }
    return asset;
}

} // namespace visc::tools
