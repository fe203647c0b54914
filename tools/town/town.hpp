// The demo town, made in code and the same on every run.
#pragma once

#include <cstdint>
#include <vector>

#include "level/level.hpp"

namespace visc::tools {

// In metres, +Y up, centred on the origin. It has houses, glass, street furniture, trees (groups of
// named children), statues and rocks (generated groups), and a walled yard behind a door.
struct Town {
    Level level;
    std::vector<Camera> walk; // at eye height along the streets; the last one faces the door
    uint32_t door = 0;        // a node, flagged as moving and set to occlude always
};

// `blocks` is the number of blocks along each side, at least 2. The centre is the same at any size.
Town make_town(uint32_t blocks = 12);

// The door's transform to its parent, from shut (0) to wide open (1).
glm::mat4 door_transform(float open);

} // namespace visc::tools
