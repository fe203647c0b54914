// Simple solids to build the town from. Each adds itself to a mesh, with normals.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>

#include "level/level.hpp"

namespace visc::tools {

// A flat convex face, counter-clockwise seen from its front.
void add_face(Mesh& mesh, std::initializer_list<glm::vec3> corners);

void add_box(Mesh& mesh, glm::vec3 low, glm::vec3 high);

// A prism that fills the box's floor and has its ridge along X.
void add_gable(Mesh& mesh, glm::vec3 low, glm::vec3 high);

// Turns a profile of (radius, height) points, given from the bottom up, about the Y axis.
void add_lathe(Mesh& mesh, std::initializer_list<glm::vec2> profile, uint32_t sides);

// A sphere of 12 * detail * detail triangles, with each unit direction moved by `surface`.
void add_blob(Mesh& mesh, uint32_t detail, const std::function<glm::vec3(glm::vec3)>& surface);

// A tube in a trefoil knot about 3 across, standing upright, of 2 * rings * sides triangles.
void add_knot(Mesh& mesh, uint32_t rings, uint32_t sides);

// Adds a moved copy of `part`. The transform must only turn and shift.
void add_copy(Mesh& mesh, const Mesh& part, const glm::mat4& transform);

} // namespace visc::tools
