// Colours and outlines that show what visc decided.
#pragma once

#include <array>
#include <vector>

#include "stage.hpp"

namespace visc::viewer {

// As displayed, not linear.
namespace palette {
constexpr std::array<glm::vec3, VISC_MAX_LEVELS> kLevels{
    {{0.35f, 0.80f, 0.42f}, {0.98f, 0.86f, 0.30f}, {0.98f, 0.56f, 0.22f}, {0.80f, 0.38f, 0.88f}}};
constexpr glm::vec3 kNeutral{0.88f, 0.88f, 0.86f};
constexpr glm::vec3 kOccluder{0.33f, 0.60f, 1.0f};
constexpr glm::vec3 kHidden{0.98f, 0.36f, 0.32f};
constexpr glm::vec3 kTooSmall{0.98f, 0.80f, 0.25f};
constexpr glm::vec3 kOutside{0.45f, 0.47f, 0.50f};
constexpr glm::vec3 kSelection{1.0f, 0.66f, 0.10f};
constexpr glm::vec3 kFrustum{0.10f, 0.95f, 0.85f};
} // namespace palette

// Recolours the stage's draw list as the settings ask, and returns the lines to draw over it.
std::vector<LineVertex> annotate(Stage& stage, const Settings& settings, const tools::Camera& culling_camera,
                                 float aspect);

} // namespace visc::viewer
