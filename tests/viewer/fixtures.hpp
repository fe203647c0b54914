#pragma once

#include <filesystem>
#include <string>

#include "viewer/tour.hpp"

namespace visc::viewer::test {

// The nodes of the yard.
enum : uint32_t { kGround, kWall, kCrate, kRock, kRockLod0, kRockLod1, kRockLod2 };

constexpr glm::vec3 kWallAt{-1, 2, -10};
constexpr glm::vec3 kCrateAt{-2, 1, -20};
constexpr glm::vec3 kRockAt{0.9f, 1, -3.5f};

// Seen from 2 above the origin: a wall that hides a crate, and a rock whose levels have 768, 192
// and 12 triangles. A second camera looks over the wall.
Tour yard();

// An empty folder that lasts as long as this does.
struct TemporaryFolder {
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    // Returns the file's path.
    std::string write(const std::string& name, const std::string& text) const;

    std::filesystem::path path;
};

// A square of side 2 around the origin that faces +Z, as an OBJ file.
std::string square_obj(const std::string& name);

} // namespace visc::viewer::test
