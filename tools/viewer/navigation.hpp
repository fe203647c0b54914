#pragma once

#include "level/camera.hpp"
#include "window.hpp"

namespace visc::viewer {

// Moves the camera by the keys held and the mouse dragged. The wheel changes `speed`.
void fly(const Window& window, tools::Camera& camera, float& speed);

// Where the scene was clicked without a drag in this frame: each coordinate from -1 to 1, +Y up.
std::optional<glm::vec2> clicked_point();

} // namespace visc::viewer
