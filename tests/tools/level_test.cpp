// Groups from names, cameras, the demo town, and real files.
#include <algorithm>
#include <set>

#include "level/registered_level.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/fixtures.hpp"
#include "town/shapes.hpp"
#include "town/town.hpp"

using namespace visc::tools;
using namespace visc::tools::test;

namespace {

// Each node is a unit cube.
Level cubes(const std::vector<std::pair<std::string, int32_t>>& names_and_parents) {
    Level level;
    level.materials.emplace_back();
    add_box(level.meshes.emplace_back(), glm::vec3(-0.5f), glm::vec3(0.5f));
    for (const auto& [name, parent] : names_and_parents) {
        Node& node = level.nodes.emplace_back();
        node.name = name;
        node.parent = parent;
        node.mesh = 0;
    }
    return level;
}

std::string group_names(Level level) {
    group_named_levels(level);
    std::string names;
    for (const Group& group : level.groups) names += level.nodes[group.node].name + ";";
    return names;
}

std::set<uint64_t> drawn_nodes(const RegisteredLevel& level, const Camera& from) {
    const Owned<visc_camera> camera = create_camera(level, camera_options(true));
    const visc_view view = make_view(from);
    auto frame = sized<visc_frame>();
    checked(visc_camera_cull, camera.get(), &view, nullptr, &frame);
    std::set<uint64_t> nodes;
    for (uint32_t i = 0; i < frame.draw_count; ++i) nodes.insert(frame.draws[i].user);
    return nodes;
}

// Each group's triangles at each of its levels, as in "Rock 12 6;".
std::string group_triangles(const Level& level) {
    const RegisteredLevel registered = register_level(level);
    std::string text;
    for (const Group& group : level.groups) {
        auto info = sized<visc_group_info>();
        checked(visc_scene_get_group_info, registered.scene.get(), registered.objects[group.node], &info);
        text += level.nodes[group.node].name;
        for (uint32_t i = 0; i < VISC_MAX_LEVELS; ++i)
            if (info.level_mask >> i & 1) text += " " + std::to_string(info.triangles[i]);
        text += ";";
    }
    return text;
}

std::optional<fs::path> test_data() {
    if (const char* folder = std::getenv("VISC_TEST_DATA"); folder && *folder) return folder;
    WARN("skipped: VISC_TEST_DATA is not set");
    return std::nullopt;
}

} // namespace

TEST_CASE("A node with LOD-named children becomes a group") {
    CHECK(group_names(cubes({{"World", -1}, {"Rock", 0}, {"Rock_LOD0", 1}, {"rock_lod1.001", 1}})) == "Rock;");
    CHECK(group_names(cubes({{"World", -1}, {"Rock_LOD0", 0}, {"Rock_LOD1", 1}})) == "Rock_LOD0;");
    CHECK(group_names(cubes({{"Rock", -1}, {"Rock_LOD1", 0}, {"Rock_LOD1", 1}})) == "Rock;");
    CHECK(group_names(cubes({{"Lodge", -1}, {"Melody1", 0}})).empty());
}

TEST_CASE("Levels without a parent are grouped by their stems") {
    const Level level = cubes({{"Rock_LOD0", -1},
                               {"Tree LOD 0", -1},
                               {"Rock_LOD1", -1},
                               {"Tree LOD 2", -1},
                               {"Rock_LOD0.001", -1},
                               {"Rock_LOD1.001", -1},
                               {"Alone_LOD1", -1}});
    CHECK(group_names(level) == "Rock;Rock.001;Tree;");
}

TEST_CASE("The parts of a node take its level") {
    Level level = cubes(
        {{"Car", -1}, {"Car", 0}, {"Car", 0}, {"Car_LOD1", 0}, {"Car_LOD1", 3}, {"Car_LOD1", 3}, {"Car_LOD1", 3}});
    level.nodes[0].mesh = level.nodes[3].mesh = kNone;
    for (const size_t node : {1, 2, 4, 5, 6}) level.nodes[node].part = 0;
    group_named_levels(level);
    CHECK(group_triangles(level) == "Car 24 36;");
}

TEST_CASE("One stray object spoils neither the default camera nor a given one") {
    Level level = cubes(std::vector<std::pair<std::string, int32_t>>(20, {"Book", -1}));
    for (size_t i = 0; i < level.nodes.size(); ++i) level.nodes[i].transform[3].x = 1.5f * static_cast<float>(i);
    level.nodes.back().transform[3] = {0, 343000, 0, 1};
    check_box(main_bounds(level), glm::vec3(-0.5f), {27.5f, 0.5f, 0.5f});
    const Camera camera = default_camera(level);
    CHECK(camera.near_plane <= 0.1f);
    const RegisteredLevel registered = register_level(level);
    CHECK(drawn_nodes(registered, camera).size() == 19);
    // From the end of the row the first book hides the rest, and straight up the stray one is in view.
    CHECK(drawn_nodes(registered, camera_at(level, {-1, 0, 0}, {1, 0, 0}, 60)) == std::set<uint64_t>{0});
    CHECK(drawn_nodes(registered, camera_at(level, {0, 2, 0}, {0, 1, 0}, 60)) == std::set<uint64_t>{19});
}

TEST_CASE("The default camera sees a model of any size, and one that is scaled to nothing") {
    Level level = cubes({{"Thing", -1}});
    const float scale = GENERATE(0.0f, 1e-4f, 1.0f, 1e5f);
    for (int axis = 0; axis < 3; ++axis) level.nodes[0].transform[axis][axis] = scale;
    CHECK(drawn_nodes(register_level(level), default_camera(level)).size() == 1);
}

TEST_CASE("The town's faces agree with its normals, and its centre is the same at any size") {
    const Level small = make_town(2).level;
    for (const Mesh& mesh : small.meshes) {
        size_t backwards = 0;
        for (size_t i = 0; i < mesh.triangle_count(); ++i)
            backwards += !(glm::dot(face_vector(mesh, i), mesh.normals.at(mesh.indices[3 * i])) > 0);
        CAPTURE(mesh.name);
        CHECK(backwards == 0);
    }
    const auto placements = [](const Level& level) {
        std::set<std::tuple<int32_t, float, float, float>> all;
        const std::vector<glm::mat4> worlds = world_transforms(level);
        for (size_t i = 0; i < worlds.size(); ++i)
            all.emplace(level.nodes[i].mesh, worlds[i][3].x, worlds[i][3].y, worlds[i][3].z);
        return all;
    };
    const auto centre = placements(small);
    const auto whole = placements(make_town(5).level);
    CHECK(whole.size() > 5 * centre.size());
    CHECK(std::includes(whole.begin(), whole.end(), centre.begin(), centre.end()));
}

TEST_CASE("The town's door hides its statues until it opens") {
    const Town town = make_town(2);
    const RegisteredLevel registered = register_level(town.level);
    const auto statues = [&] {
        const std::set<uint64_t> drawn = drawn_nodes(registered, town.walk.back());
        return std::count_if(drawn.begin(), drawn.end(),
                             [&](uint64_t node) { return town.level.nodes[node].name == "Statue"; });
    };
    CHECK(statues() == 0);
    const glm::mat4 open = door_transform(1);
    checked(visc_scene_set_transforms, registered.scene.get(), &registered.objects[town.door], &open[0].x, 1u, 0u);
    CHECK(statues() >= 4);
}

TEST_CASE("Real files have the triangles that their manifest lists", "[slow]") {
    const std::optional<fs::path> data = test_data();
    if (!data) return;
    const std::string manifest = read_text(*data / "MANIFEST.tsv");
    size_t files = 0;
    for (const std::string_view row : split(manifest, "\n")) {
        const std::vector<std::string_view> cells = split(row, "\t");
        const std::optional<float> listed = cells.size() > 5 ? parse_float(cells[5]) : std::nullopt;
        if (!listed) continue;
        const std::string name(cells[0]);
        CAPTURE(name);
        if (contains(name, "meshopt"))
            check_refused([&] { load_level(*data / fs::u8path(name)); }, "EXT_meshopt_compression");
        else
            CHECK(std::to_string(instanced_triangles(load_level(*data / fs::u8path(name)))) == cells[5]);
        ++files;
    }
    CHECK(files > 50);
}

TEST_CASE("Real files put their surfaces where another reader does") {
    const std::optional<fs::path> data = test_data();
    if (!data) return;
    // The area and its centre, from each file as assimp 5.2 exports it with the transforms applied.
    const auto [name, area, centre] = GENERATE(table<const char*, float, glm::vec3>({
        {"OrientationTest.glb", 708.3f, {0.021f, 0.103f, 0.004f}},
        {"NegativeScaleTest.glb", 225.9f, {0.117f, -0.087f, -0.1f}},
        {"Node_Attribute_07.gltf", 546.8f, {0.157f, 2.654f, 0.157f}},
        {"RiggedSimple.glb", 38.74f, {0, -0.924f, 0}},
        {"SimpleSparseAccessor.gltf", 12.0f, {3.333f, 1.139f, 0}},
        {"draco/Box.gltf", 6.0f, {0, 0, 0}},
    }));
    const fs::path path = *data / "formats" / name;
    const Level level = load_level(path);
    const std::vector<glm::mat4> worlds = world_transforms(level);
    glm::dvec4 sum(0); // of each corner, and of 1, weighted by a third of its triangle's area
    for (size_t node = 0; node < worlds.size(); ++node) {
        if (level.nodes[node].mesh == kNone) continue;
        Mesh mesh = level.meshes[level.nodes[node].mesh];
        for (glm::vec3& position : mesh.positions) position = worlds[node] * glm::vec4(position, 1);
        for (size_t i = 0; i < mesh.indices.size(); ++i)
            sum += glm::vec4(mesh.positions[mesh.indices[i]], 1) * glm::length(face_vector(mesh, i / 3)) / 6.0f;
    }
    CAPTURE(path);
    CHECK(sum.w == Approx(area).epsilon(1e-3));
    CHECK(glm::distance(glm::vec3(sum / sum.w), centre) < 2e-3f);
}

TEST_CASE("Real files have the right groups") {
    const std::optional<fs::path> data = test_data();
    if (!data) return;
    const auto groups = [&](const char* name) { return group_triangles(load_level(*data / "lod" / name)); };
    CHECK(groups("tree_LOD0-3.glb") == "grand_arbre3_group 59242 36359 19726 2447;");
    CHECK(groups("msft_lod_spheres.gltf") == "LOD 0 1932 108 12;");
    CHECK(groups("msft_lod_material.glb").empty());
    CHECK(groups("maya_lod_groups.glb") == "LOD_Group_1 120 58 26;LOD_Group_2 24 12 6;");
}

TEST_CASE("The bookstore's far-off book is left out of its bounds") {
    const std::optional<fs::path> data = test_data();
    if (!data) return;
    const visc_box box = main_bounds(load_level(*data / "levels/bookstore.glb"));
    CHECK(box.max[1] < 10);
    CHECK(box.max[0] - box.min[0] > 15);
}
