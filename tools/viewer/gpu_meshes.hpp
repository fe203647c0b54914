#pragma once

#include <visc.h>

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <vector>

#include "gl.hpp"

namespace visc::viewer {

// One object to draw, laid out as the vertex shader reads it.
struct Instance {
    glm::mat4 transform;
    glm::vec4 colour; // linear, with opacity
    glm::vec2 dither; // keeps the pixels whose threshold, from 0 to 1, lies in this range
    uint32_t object;
    uint32_t mesh;
    uint8_t mesh_level;
    uint8_t level; // of its group
    bool mirrored;

    bool see_through() const { return colour.a < 1; }
};

// Sorts into batches, see-through ones last. Surfaces that coincide or blend are settled by draw
// order, so that order must not depend on what else was culled.
void sort_for_drawing(std::vector<Instance>& instances);

// A level's meshes in graphics memory. A generated level adds only indices.
class GpuMeshes {
public:
    // Takes packed arrays and 32-bit indices. Meshes are numbered in the order added.
    void add(const visc_mesh_data& data);
    void add_level(uint32_t mesh, uint32_t level, const uint32_t* indices, uint32_t triangle_count);
    // Draws sorted instances with the program in use. With `blend`, see-through ones write no depth.
    void draw(const std::vector<Instance>& instances, bool blend = false) const;

private:
    struct Indices {
        Buffer buffer;
        GLsizei count = 0;
    };
    struct Mesh {
        VertexArray array;
        Buffer vertices;
        std::array<std::optional<Indices>, VISC_MAX_LEVELS> levels;
        uint32_t flags = 0;
    };

    void draw_batch(const Instance& first, size_t start, size_t count) const;

    std::vector<Mesh> meshes_;
    Buffer instances_;
};

} // namespace visc::viewer
