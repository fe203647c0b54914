// What the tests of the tools share.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <random>
#include <string>

#include "load/load.hpp"
#include "support/catch.hpp"
#include "support/errors.hpp"

namespace visc::tools::test {

namespace fs = std::filesystem;

// A folder that is removed with its contents.
class Scratch {
public:
    Scratch() : path_(fs::temp_directory_path() / ("visc-test-" + std::to_string(std::random_device()()))) {
        fs::create_directories(path_);
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() { fs::remove_all(path_); }

    fs::path operator/(const std::string& name) const { return path_ / fs::u8path(name); }

    fs::path write(const std::string& name, const std::string& bytes) const {
        fs::path path = *this / name;
        fs::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << bytes;
        return path;
    }

private:
    fs::path path_;
};

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

// Checks that `work` throws an InputError that holds `cause`.
template <class Work>
void check_refused(Work work, const std::string& cause) {
    std::string message = "(it was accepted)";
    try {
        work();
    } catch (const InputError& error) {
        message = error.what();
    }
    CAPTURE(message, cause);
    CHECK(contains(message, cause));
}

inline void check_box(const visc_box& box, glm::vec3 low, glm::vec3 high, float tolerance = 1e-5f) {
    CAPTURE(box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]);
    CHECK(glm::distance(glm::make_vec3(box.min), low) <= tolerance);
    CHECK(glm::distance(glm::make_vec3(box.max), high) <= tolerance);
}

// Twice the triangle's area, along its normal.
inline glm::vec3 face_vector(const Mesh& mesh, size_t triangle) {
    const auto corner = [&](size_t i) { return mesh.positions[mesh.indices[3 * triangle + i]]; };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

} // namespace visc::tools::test
