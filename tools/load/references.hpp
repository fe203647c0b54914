// Finds the files that a file refers to, and keeps them inside the allowed folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "load/load.hpp"

namespace visc::tools {

class References {
public:
    References(const std::filesystem::path& file, const LoadOptions& options);

    // `name` is UTF-8 and may have backslashes. Empty if no such file exists. Throws InputError if it
    // lies outside the allowed folders once links are followed, whether or not it exists.
    std::optional<std::filesystem::path> find(std::string name) const;

    // The same for a URI, which may have percent escapes. Nothing is ever downloaded.
    std::optional<std::filesystem::path> find_uri(const std::string& uri) const;

private:
    std::vector<std::filesystem::path> folders_; // the file's own comes first
};

} // namespace visc::tools
