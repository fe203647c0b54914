#include "load/references.hpp"

#include <algorithm>
#include <charconv>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fs = std::filesystem;

namespace visc::tools {
namespace {

fs::path real_folder(const fs::path& folder) {
    std::error_code error;
    fs::path real = fs::canonical(folder, error);
    if (error) throw InputError("cannot use the folder " + shown(folder) + ": " + error.message());
    return real;
}

bool holds(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string percent_decoded(const std::string& uri) {
    std::string name;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    return name;
}

// Files made on Windows or macOS often disagree with their references about case.
fs::path in_any_case(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error)) return path;
    const std::string wanted = lower_case(path.filename().u8string());
    std::vector<fs::path> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), error))
        if (lower_case(entry.path().filename().u8string()) == wanted) matches.push_back(entry.path());
    return matches.size() == 1 ? matches.front() : path;
}

} // namespace

References::References(const fs::path& file, const LoadOptions& options) {
    folders_.push_back(real_folder(fs::absolute(file).parent_path()));
    for (const fs::path& folder : options.allowed_folders) folders_.push_back(real_folder(folder));
}

std::optional<fs::path> References::find(std::string name) const {
    if (name.find('\0') != std::string::npos) return std::nullopt;
    std::replace(name.begin(), name.end(), '\\', '/');
    const auto confined = [&](const fs::path& path) {
        std::error_code error;
        fs::path real = fs::weakly_canonical(path, error);
        const auto allows = [&](const fs::path& folder) { return holds(folder, real); };
        if (!error && std::none_of(folders_.begin(), folders_.end(), allows))
            throw InputError(in_quotes(name) + " lies outside the file's folder; allow its folder with --allow-folder");
        return real;
    };
    // Dots go first: after a folder that does not exist, they would hide a link from weakly_canonical.
    const fs::path named = confined((folders_.front() / fs::u8path(valid_utf8(name))).lexically_normal());
    if (named.empty()) return std::nullopt;
    fs::path found = confined(in_any_case(named));
    std::error_code error;
    if (!fs::is_regular_file(found, error)) return std::nullopt;
    return found;
}

std::optional<fs::path> References::find_uri(const std::string& uri) const {
    if (uri.find("://") != std::string::npos)
        throw InputError(in_quotes(uri) + " is an address; save that file beside this one and refer to it by name");
    const std::string decoded = percent_decoded(uri);
    std::optional<fs::path> found = find(decoded);
    return found || decoded == uri ? found : find(uri); // some exporters never escape a %
}

} // namespace visc::tools
