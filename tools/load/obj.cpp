#include "load/obj.hpp"

#include <tiny_obj_loader.h>

#include <array>
#include <map>
#include <set>
#include <sstream>

#include "load/budget.hpp"
#include "load/polygon.hpp"
#include "load/references.hpp"
#include "support/files.hpp"

namespace fs = std::filesystem;

namespace visc::tools {
namespace {

using Corner = std::array<int32_t, 3>; // position, texture coordinate and normal, from 0, or kNone

// Gives each name a number, in order of first use.
class Names {
public:
    uint32_t number(const std::string& name) {
        const auto [entry, added] = numbers_.try_emplace(name, static_cast<uint32_t>(names_.size()));
        if (added) names_.push_back(name);
        return entry->second;
    }
    const std::vector<std::string>& all() const { return names_; }

private:
    std::map<std::string, uint32_t> numbers_;
    std::vector<std::string> names_;
};

struct Faces {
    std::vector<Corner> corners;
    std::vector<uint32_t> sizes;
};

using FacesByMaterial = std::map<uint32_t, Faces>;
using FacesByGroup = std::map<uint32_t, FacesByMaterial>;

struct Contents {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> colors; // one a position, or none
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> normals;
    Names objects;
    Names groups;
    Names materials;
    std::map<uint32_t, FacesByGroup> faces; // by object

    // The number 0 stands for no name.
    uint32_t object = objects.number("");
    uint32_t group = groups.number("");
    uint32_t material = materials.number("");

    void add_face(const tinyobj::index_t* corners, int count) {
        const auto from_zero = [](int index, size_t so_far) {
            return index < 0 ? static_cast<int32_t>(so_far) + index : index - 1;
        };
        Faces& list = faces[object][group][material];
        list.sizes.push_back(static_cast<uint32_t>(count));
        for (int i = 0; i < count; ++i)
            list.corners.push_back({from_zero(corners[i].vertex_index, positions.size()),
                                    from_zero(corners[i].texcoord_index, uvs.size()),
                                    from_zero(corners[i].normal_index, normals.size())});
    }
};

Contents& contents_of(void* data) { return *static_cast<Contents*>(data); }

// The callbacks drop the colour that may follow a position. A vertex without one is white.
void read_colors(std::string_view text, Contents& contents) {
    for (size_t vertex = 0; !text.empty();) {
        const std::string_view line = take_line(text);
        if (!starts_with(line, "v ")) continue;
        ++vertex;
        if (std::count(line.begin(), line.end(), ' ') < 6) continue;
        const std::vector<std::string_view> words = split(line, " ");
        contents.colors.resize(contents.positions.size(), glm::vec3(1));
        for (int k = 0; k < 3; ++k) contents.colors.at(vertex - 1)[k] = parse_float(words[4 + k]).value_or(1);
    }
}

// The callbacks have no limit on a face's corners; tinyobjloader's own arrays stop at 255.
Contents parse(const std::string& text) {
    using Real = tinyobj::real_t;
    tinyobj::callback_t on;
    on.vertex_cb = [](void* data, Real x, Real y, Real z, Real) { contents_of(data).positions.emplace_back(x, y, z); };
    on.texcoord_cb = [](void* data, Real u, Real v, Real) { contents_of(data).uvs.emplace_back(u, v); };
    on.normal_cb = [](void* data, Real x, Real y, Real z) { contents_of(data).normals.emplace_back(x, y, z); };
    on.index_cb = [](void* data, tinyobj::index_t* corners, int count) { contents_of(data).add_face(corners, count); };
    on.usemtl_cb = [](void* data, const char* name, int) {
        contents_of(data).material = contents_of(data).materials.number(name);
    };
    on.object_cb = [](void* data, const char* name) {
        contents_of(data).object = contents_of(data).objects.number(name);
        contents_of(data).group = 0;
    };
    on.group_cb = [](void* data, const char** words, int count) {
        std::string name;
        for (int i = 0; i < count; ++i) name.append(i > 0 ? " " : "").append(words[i]);
        contents_of(data).group = contents_of(data).groups.number(name);
    };
    Contents contents;
    std::istringstream stream(text);
    std::string error;
    if (!tinyobj::LoadObjWithCallback(stream, on, &contents, nullptr, nullptr, &error)) throw InputError(error);
    read_colors(text, contents);
    return contents;
}

Mesh make_mesh(const Contents& contents, const Faces& faces, Budget& budget) {
    budget.spend(faces.corners.size(), 64, "faces");
    const auto any_has = [&](size_t slot) {
        return std::any_of(faces.corners.begin(), faces.corners.end(), [&](Corner c) { return c[slot] != kNone; });
    };
    const bool has_uvs = any_has(1);
    const bool has_normals =
        std::none_of(faces.corners.begin(), faces.corners.end(), [](Corner c) { return c[2] == kNone; });
    Mesh mesh;
    std::map<Corner, uint32_t> vertices;
    const auto vertex = [&](Corner corner) {
        if (!has_normals) corner[2] = kNone;
        const auto [entry, added] = vertices.try_emplace(corner, static_cast<uint32_t>(vertices.size()));
        if (!added) return entry->second;
        mesh.positions.push_back(contents.positions[corner[0]]);
        if (!contents.colors.empty()) mesh.colors.push_back(contents.colors[corner[0]]);
        if (has_uvs) mesh.uvs.push_back(corner[1] == kNone ? glm::vec2(0) : contents.uvs[corner[1]]);
        if (has_normals) mesh.normals.push_back(contents.normals[corner[2]]);
        return entry->second;
    };
    std::vector<uint32_t> polygon;
    auto next = faces.corners.begin();
    for (const uint32_t size : faces.sizes) {
        polygon.clear();
        while (polygon.size() < size) polygon.push_back(vertex(*next++));
        triangulate(mesh.positions, polygon, mesh.indices, budget);
    }
    return mesh;
}

int32_t add_node(Level& level, const std::string& name, int32_t parent, Budget& budget) {
    budget.spend_on_node(name);
    Node& node = level.nodes.emplace_back();
    node.name = name;
    node.parent = parent;
    return static_cast<int32_t>(level.nodes.size() - 1);
}

void add_meshes(Level& level, int32_t owner, const Contents& contents, const FacesByMaterial& parts, Budget& budget) {
    const std::string name = level.nodes[owner].name;
    int32_t part = 0;
    for (const auto& [material, faces] : parts) {
        const int32_t node = parts.size() == 1 ? owner : add_node(level, name, owner, budget);
        if (node != owner) level.nodes[node].part = part++;
        level.nodes[node].mesh = static_cast<int32_t>(level.meshes.size());
        Mesh& mesh = level.meshes.emplace_back(make_mesh(contents, faces, budget));
        mesh.name = name;
        mesh.material = material;
    }
}

// An object with several groups holds a node for each.
void add_objects(Level& level, const Contents& contents, const std::string& file_name, Budget& budget) {
    for (const auto& [object, groups] : contents.faces) {
        const int32_t parent = object == 0 ? kNone : add_node(level, contents.objects.all()[object], kNone, budget);
        for (const auto& [group, parts] : groups) {
            const bool is_the_object = parent != kNone && (group == 0 || groups.size() == 1);
            const std::string& name = group == 0 ? file_name : contents.groups.all()[group];
            add_meshes(level, is_the_object ? parent : add_node(level, name, parent, budget), contents, parts, budget);
        }
    }
}

// One statement may name several files, or one with spaces in its name.
std::set<fs::path> find_libraries(const std::vector<std::string>& statements, const References& references,
                                  std::vector<std::string>& warnings) {
    std::set<fs::path> paths;
    for (const std::string& names : std::set<std::string>(statements.begin(), statements.end())) {
        bool found = false;
        const auto add = [&](std::string_view name) {
            if (const std::optional<fs::path> path = references.find(std::string(name))) {
                paths.insert(*path);
                found = true;
            }
        };
        try {
            for (const std::string_view quoted : split(names, "\"")) add(quoted);
            if (!found)
                for (const std::string_view word : split(names, " ")) add(word);
            if (!found) warnings.push_back(in_quotes(names) + " is missing, so its materials count as solid");
        } catch (const InputError& error) {
            warnings.push_back(std::string("materials count as solid: ") + error.what());
        }
    }
    return paths;
}

void read_library(const fs::path& path, Budget& budget, std::map<std::string, Material>& materials) {
    const std::string text = read_text(path);
    budget.count_input(text.size());
    for (size_t at = text.find("newmtl"); at != std::string::npos; at = text.find("newmtl", at + 1))
        budget.spend(1, sizeof(tinyobj::material_t), "materials");
    std::istringstream stream(text);
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&numbers, &parsed, &stream, nullptr, nullptr);
    for (const tinyobj::material_t& source : parsed) {
        Material material;
        for (const std::string_view word : split(source.name, " \t"))
            material.name.append(material.name.empty() ? "" : " ").append(word);
        const bool see_through_model = source.illum == 6 || source.illum == 7 || source.illum == 9;
        material.solid = source.dissolve >= 1 && source.alpha_texname.empty() && !see_through_model;
        material.base_color = {source.diffuse[0], source.diffuse[1], source.diffuse[2], source.dissolve};
        if (!material.name.empty()) materials.try_emplace(material.name, material);
    }
}

} // namespace

Level read_obj(const fs::path& path, const LoadOptions& options) {
    const std::string bytes = read_file(path);
    return in_context(shown(path), [&] {
        Budget budget(options, bytes.size());
        TidyObj tidy = tidy_obj(as_text(bytes));
        const Contents contents = parse(tidy.text);

        Level level;
        level.warnings = std::move(tidy.warnings);
        level.files = {path};
        std::map<std::string, Material> defined;
        for (const fs::path& file :
             find_libraries(tidy.material_libraries, References(path, options), level.warnings)) {
            read_library(file, budget, defined);
            level.files.push_back(file);
        }
        for (const std::string& name : contents.materials.all()) {
            level.materials.push_back(defined[name]);
            level.materials.back().name = name;
        }
        add_objects(level, contents, valid_utf8(path.stem().u8string()), budget);
        group_named_levels(level);
        return level;
    });
}

} // namespace visc::tools
