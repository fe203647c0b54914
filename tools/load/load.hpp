// Reads glTF 2.0 and OBJ files. Every failure is an InputError that names the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "level/level.hpp"

namespace visc::tools {

struct LoadOptions {
    // A file may refer to files in its own folder or below, and in these or below.
    std::vector<std::filesystem::path> allowed_folders;
    // The most that a file may unpack to, since a small one can declare far more than it holds.
    // 0 allows 256 MiB, and 64 bytes more for each byte that is read.
    uint32_t max_mebibytes = 0;
};

enum class FileFormat { gltf, obj };

// By extension, in any case.
FileFormat format_of(const std::filesystem::path& path);

// An OBJ file gives a node for each object or group, and a mesh for each of its materials.
Level load_level(const std::filesystem::path& path, const LoadOptions& options = {});

} // namespace visc::tools
