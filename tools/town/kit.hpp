// The meshes that the town is put together from.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "level/level.hpp"

namespace visc::tools {

// In metres. A block is three lots wide.
constexpr float kBlockPitch = 50;
constexpr float kLotSize = 12;
constexpr float kKerbHeight = 0.15f;
constexpr float kYardWallHeight = 6;
constexpr float kDoorWidth = 4;
constexpr float kDoorHeight = 4;

// Each member is an index into the level's meshes. Every mesh stands on y = 0 and faces +Z.
struct Kit {
    struct House {
        float height;                 // of the walls
        std::array<int32_t, 6> walls; // in each colour
        int32_t frames;
        int32_t glass;
    };

    std::array<House, 4> houses;
    std::array<int32_t, 2> roofs;
    std::array<std::array<int32_t, VISC_MAX_LEVELS>, 2> crowns; // by colour, then level
    int32_t road, markings, pavement, lawn;
    int32_t front_door, chimney, lamp, bench, barrel, trunk, rock, plinth, statue;
    int32_t yard_wall, yard_door;
};

// Adds the kit's meshes and materials to the level.
Kit make_kit(Level& level);

// Scales, then turns about +Y, then moves.
glm::mat4 placed(glm::vec3 position, float degrees = 0, float scale = 1);

} // namespace visc::tools
