// Everything that the stages of one cull look at.
#pragma once

#include "scene/level_picker.hpp"

namespace visc {

// Which objects a list is for.
struct Audience {
    bool admits(const Object& object) const {
        return (object.layers & layers) != 0 && (object.layers & viewer_layers) != 0 &&
               object.shadow_mode() != (shadows ? VISC_SHADOW_NONE : VISC_SHADOW_ONLY);
    }

    uint32_t layers = 0;
    uint32_t viewer_layers = UINT32_MAX;
    bool shadows = false;
};

struct Outlook {
    const Scene& scene;
    const visc_camera_options& options;
    const Eyes& eyes;
    const LevelPicker& levels;
    Audience audience;
};

// A node of a box tree, and how each eye sees it.
struct Visit {
    uint32_t node;
    Planes planes[Eyes::kMost];
    uint16_t slots = UINT16_MAX; // a bit for each child worth testing
};

inline Visit visit_root(const BoxTree& tree, const Eyes& eyes) {
    return {tree.root(), {eyes[0].all_planes(), eyes.count > 1 ? eyes[1].all_planes() : Planes(0)}};
}

} // namespace visc
