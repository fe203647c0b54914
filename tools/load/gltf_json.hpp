// The container and the JSON of a glTF file, checked before tinygltf sees them.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "load/budget.hpp"

namespace visc::tools {

struct GltfChunks {
    std::string_view json;
    std::string_view binary;
};

// Tells binary glTF from text by its first bytes.
GltfChunks split_chunks(std::string_view file);

// tinygltf takes a value of the wrong type for a missing one, and recurses as deep as the JSON
// nests. This refuses both, and any required extension that cannot be read.
nlohmann::json parse_gltf_json(std::string_view text, Budget& budget);

} // namespace visc::tools
