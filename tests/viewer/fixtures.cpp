#include "fixtures.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cstdlib>
#include <stdexcept>

#include "support/files.hpp"

namespace visc::viewer::test {
namespace {

// From -1 to 1, with each face cut into cuts * cuts squares.
tools::Mesh cube(uint32_t cuts) {
    tools::Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float side = face % 2 ? 1 : -1;
        const auto first = uint32_t(mesh.positions.size());
        for (uint32_t row = 0; row <= cuts; ++row) {
            for (uint32_t column = 0; column <= cuts; ++column) {
                glm::vec3& position = mesh.positions.emplace_back();
                position[axis] = side;
                position[(axis + 1) % 3] = side * (2 * float(column) / float(cuts) - 1);
                position[(axis + 2) % 3] = 2 * float(row) / float(cuts) - 1;
                if (row == cuts || column == cuts) continue;
                const uint32_t low = first + row * (cuts + 1) + column;
                const uint32_t high = low + cuts + 1;
                mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
            }
        }
    }
    return mesh;
}

} // namespace

Tour yard() {
    Tour tour{"Yard", {}, {{{0, 2, 0}, {0, 0, -1}}, {{-2, 12, -8}, {0, -1, -1}}}};
    tools::Level& level = tour.level;
    level.materials.emplace_back().base_color = {0.4f, 0.4f, 0.4f, 1};
    level.meshes = {cube(1), cube(4), cube(8)};
    const auto add = [&](const char* name, int32_t mesh, glm::vec3 at, glm::vec3 half_size, int32_t parent) {
        tools::Node& node = level.nodes.emplace_back();
        node.name = name;
        node.mesh = mesh;
        node.parent = parent;
        node.transform = glm::scale(glm::translate(glm::mat4(1), at), half_size);
    };
    add("Ground", 0, {0, -1, -10}, {20, 1, 20}, tools::kNone);
    add("Wall", 0, kWallAt, {3, 2, 0.2f}, tools::kNone);
    add("Crate", 0, kCrateAt, glm::vec3(1), tools::kNone);
    add("Rock %s%n", tools::kNone, kRockAt, glm::vec3(0.35f), tools::kNone);
    add("Rock_LOD0", 2, glm::vec3(0), glm::vec3(1), kRock);
    add("Rock_LOD1", 1, glm::vec3(0), glm::vec3(1), kRock);
    add("Rock_LOD2", 0, glm::vec3(0), glm::vec3(1), kRock);
    level.groups.push_back(tools::default_group(kRock));
    return tour;
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "visc-viewer-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    path = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& text) const {
    tools::write_file(path / name, text);
    return path / name;
}

std::string square_obj(const std::string& name) {
    return "o " + name + "\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";
}

} // namespace visc::viewer::test
