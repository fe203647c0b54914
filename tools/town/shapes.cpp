#include "town/shapes.hpp"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/mat3x3.hpp>
#include <map>

namespace visc::tools {
namespace {

float angle_of(uint32_t step, uint32_t steps) {
    return glm::two_pi<float>() * static_cast<float>(step % steps) / static_cast<float>(steps);
}

uint32_t vertex_count(const Mesh& mesh) { return static_cast<uint32_t>(mesh.positions.size()); }

void add_quad(Mesh& mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
}

// Gives `part` normals that are shared between faces, and adds it.
void add_smooth(Mesh& mesh, Mesh part) {
    part.normals.assign(part.positions.size(), glm::vec3(0));
    for (size_t i = 0; i < part.indices.size(); i += 3) {
        const auto corner = [&](size_t number) { return part.positions[part.indices[i + number]]; };
        const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t number = 0; number < 3; ++number) part.normals[part.indices[i + number]] += normal;
    }
    for (glm::vec3& normal : part.normals) normal = glm::normalize(normal);
    add_copy(mesh, part, glm::mat4(1));
}

glm::vec3 knot_point(float angle) {
    return glm::vec3(std::sin(angle) + 2 * std::sin(2 * angle), std::cos(angle) - 2 * std::cos(2 * angle),
                     -std::sin(3 * angle)) /
           2.2f;
}

} // namespace

void add_face(Mesh& mesh, std::initializer_list<glm::vec3> corners) {
    const glm::vec3* corner = corners.begin();
    const glm::vec3 normal = glm::normalize(glm::cross(corner[1] - corner[0], corner[2] - corner[0]));
    const uint32_t first = vertex_count(mesh);
    mesh.positions.insert(mesh.positions.end(), corners);
    mesh.normals.insert(mesh.normals.end(), corners.size(), normal);
    for (uint32_t i = 2; i < corners.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

void add_box(Mesh& mesh, glm::vec3 low, glm::vec3 high) {
    const auto at = [&](int x, int y, int z) {
        return glm::vec3(x ? high.x : low.x, y ? high.y : low.y, z ? high.z : low.z);
    };
    add_face(mesh, {at(0, 0, 1), at(1, 0, 1), at(1, 1, 1), at(0, 1, 1)});
    add_face(mesh, {at(1, 0, 0), at(0, 0, 0), at(0, 1, 0), at(1, 1, 0)});
    add_face(mesh, {at(1, 0, 1), at(1, 0, 0), at(1, 1, 0), at(1, 1, 1)});
    add_face(mesh, {at(0, 0, 0), at(0, 0, 1), at(0, 1, 1), at(0, 1, 0)});
    add_face(mesh, {at(0, 1, 1), at(1, 1, 1), at(1, 1, 0), at(0, 1, 0)});
    add_face(mesh, {at(0, 0, 0), at(1, 0, 0), at(1, 0, 1), at(0, 0, 1)});
}

void add_gable(Mesh& mesh, glm::vec3 low, glm::vec3 high) {
    const auto eave = [&](int x, int z) { return glm::vec3(x ? high.x : low.x, low.y, z ? high.z : low.z); };
    const auto ridge = [&](int x) { return glm::vec3(x ? high.x : low.x, high.y, (low.z + high.z) / 2); };
    add_face(mesh, {eave(0, 1), eave(1, 1), ridge(1), ridge(0)});
    add_face(mesh, {eave(1, 0), eave(0, 0), ridge(0), ridge(1)});
    add_face(mesh, {eave(1, 1), eave(1, 0), ridge(1)});
    add_face(mesh, {eave(0, 0), eave(0, 1), ridge(0)});
    add_face(mesh, {eave(0, 0), eave(1, 0), eave(1, 1), eave(0, 1)});
}

void add_lathe(Mesh& mesh, std::initializer_list<glm::vec2> profile, uint32_t sides) {
    for (const glm::vec2* top = profile.begin() + 1; top != profile.end(); ++top) {
        const glm::vec2 bottom = *(top - 1);
        const glm::vec2 outward = glm::normalize(glm::vec2(top->y - bottom.y, bottom.x - top->x));
        const uint32_t first = vertex_count(mesh);
        for (uint32_t side = 0; side < sides; ++side) {
            const float angle = angle_of(side, sides);
            const auto turned = [&](glm::vec2 p) {
                return glm::vec3(p.x * std::sin(angle), p.y, p.x * std::cos(angle));
            };
            mesh.positions.insert(mesh.positions.end(), {turned(bottom), turned(*top)});
            mesh.normals.insert(mesh.normals.end(), 2, turned(outward));
            const uint32_t here = first + 2 * side;
            const uint32_t next = first + 2 * ((side + 1) % sides);
            if (bottom.x > 0) mesh.indices.insert(mesh.indices.end(), {here, next, next + 1});
            if (top->x > 0) mesh.indices.insert(mesh.indices.end(), {here, next + 1, here + 1});
        }
    }
}

void add_blob(Mesh& mesh, uint32_t detail, const std::function<glm::vec3(glm::vec3)>& surface) {
    // The vertices are those of a cube's grid, shared along the cube's edges.
    Mesh blob;
    std::map<std::array<int, 3>, uint32_t> numbers;
    const auto size = static_cast<int>(detail);
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int sign = face % 2 ? -1 : 1;
        const auto vertex = [&](int u, int v) {
            std::array<int, 3> point{};
            point[axis] = sign * size;
            point[(axis + 1) % 3] = sign * (2 * u - size);
            point[(axis + 2) % 3] = 2 * v - size;
            const auto [entry, added] = numbers.try_emplace(point, vertex_count(blob));
            if (added) blob.positions.push_back(surface(glm::normalize(glm::vec3(point[0], point[1], point[2]))));
            return entry->second;
        };
        for (int u = 0; u < size; ++u)
            for (int v = 0; v < size; ++v) {
                const std::array corners{vertex(u, v), vertex(u + 1, v), vertex(u + 1, v + 1), vertex(u, v + 1)};
                add_quad(blob, corners[0], corners[1], corners[2], corners[3]);
            }
    }
    add_smooth(mesh, std::move(blob));
}

void add_knot(Mesh& mesh, uint32_t rings, uint32_t sides) {
    constexpr float kThickness = 0.24f;
    Mesh knot;
    const auto number = [&](uint32_t ring, uint32_t side) { return ring % rings * sides + side % sides; };
    for (uint32_t ring = 0; ring < rings; ++ring) {
        const glm::vec3 center = knot_point(angle_of(ring, rings));
        const glm::vec3 along = glm::normalize(knot_point(angle_of(ring + 1, rings)) - center);
        const glm::vec3 across = glm::normalize(glm::cross(along, glm::vec3(0, 0, 1)));
        for (uint32_t side = 0; side < sides; ++side) {
            const float angle = angle_of(side, sides);
            const glm::vec3 outward = across * std::cos(angle) + glm::cross(along, across) * std::sin(angle);
            knot.positions.push_back(center + kThickness * outward);
            add_quad(knot, number(ring, side), number(ring, side + 1), number(ring + 1, side + 1),
                     number(ring + 1, side));
        }
    }
    add_smooth(mesh, std::move(knot));
}

void add_copy(Mesh& mesh, const Mesh& part, const glm::mat4& transform) {
    const uint32_t first = vertex_count(mesh);
    for (const glm::vec3& position : part.positions) mesh.positions.emplace_back(transform * glm::vec4(position, 1));
    for (const glm::vec3& normal : part.normals) mesh.normals.push_back(glm::mat3(transform) * normal);
    for (const uint32_t index : part.indices) mesh.indices.push_back(first + index);
}

} // namespace visc::tools
