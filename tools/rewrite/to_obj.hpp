// Writes a level that came from an OBJ file as one again.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "level/level.hpp"
#include "rewrite/levels.hpp"
#include "rewrite/progress.hpp"

namespace visc::tools {

// For each node, its own mesh or those of its parts.
std::vector<std::vector<int32_t>> meshes_of_nodes(const Level& level);

// A copy whose UVs tell where its colours jump, too.
Mesh with_color_seams(Mesh mesh);

// The way to `to` from the folder that holds the file `from`.
std::filesystem::path path_from(const std::filesystem::path& from, const std::filesystem::path& to);

std::vector<MeshOutcome> simplify_level(Level& level, const SimplifySettings& settings, Progress& progress);

// It names the input's material libraries, as seen from `output`.
std::string obj_text(const Level& level, const std::filesystem::path& output);

} // namespace visc::tools
