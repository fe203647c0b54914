// Wavefront OBJ files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "load/load.hpp"

namespace visc::tools {

// OBJ text in the one spelling that tinyobjloader reads exactly. It would take a bad number for 0.
struct TidyObj {
    std::string text; // every number is finite and every index is in range
    std::vector<std::string> material_libraries;
    std::vector<std::string> warnings;
};

// `text` has LF line ends. Throws InputError, naming the line.
TidyObj tidy_obj(std::string_view text);

Level read_obj(const std::filesystem::path& path, const LoadOptions& options);

} // namespace visc::tools
