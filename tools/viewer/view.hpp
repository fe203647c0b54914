// The matrices of a pass. The renderer and visc get the very same ones.
#pragma once

#include <visc.h>

#include <glm/glm.hpp>

#include "level/camera.hpp"

namespace visc::viewer {

struct View {
    glm::mat4 view{1};
    glm::mat4 projection{1};
    uint32_t flags = VISC_VIEW_OPENGL;

    bool reversed() const { return flags & VISC_VIEW_REVERSED_Z; }
    visc_view for_visc() const;
};

// Reversed depth needs glClipControl, and keeps distant surfaces from fighting.
View camera_view(const tools::Camera& camera, float aspect, bool reversed_depth);

struct Sun {
    View view;
    glm::vec3 direction{0, 1, 0}; // toward the sun
    float texel = 0;              // of the shadow map, in world units
};

// Fits a shadow map of `map_size` texels around the first `range` units ahead of the camera.
Sun fit_sun(const tools::Camera& camera, float range, int map_size);

} // namespace visc::viewer
