#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "load/load.hpp"

namespace visc::viewer {

// A level with the places to look at it from.
struct Tour {
    std::string name;
    tools::Level level;
    std::vector<tools::Camera> cameras; // never empty
};

// The walk through the demo town.
Tour demo_tour();
// The default camera, then the file's own.
Tour load_tour(const std::filesystem::path& path, const tools::LoadOptions& options);

} // namespace visc::viewer
