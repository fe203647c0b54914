// Chooses cameras that suit a level's size.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "level/level.hpp"

namespace visc::tools {
namespace {

// An object is a stray if it lies this many times farther from the middle than nine in ten do.
constexpr double kStrayFactor = 20;
// With a nearer near plane than this allows, a depth buffer could not tell the level's surfaces apart.
constexpr double kMostDepthRange = 1e6;

struct Extent {
    glm::dvec3 low;
    glm::dvec3 high;

    glm::dvec3 center() const { return (low + high) / 2.0; }
    double radius() const { return glm::distance(low, high) / 2; }
    double reach_from(glm::dvec3 point) const { return glm::distance(center(), point) + radius(); }
};

Extent extent_of(const visc_box& box) {
    return {{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

std::vector<Extent> object_extents(const Level& level) {
    const std::vector<visc_box> boxes = world_boxes(level);
    std::vector<Extent> extents;
    for (size_t i = 0; i < boxes.size(); ++i)
        if (level.nodes[i].mesh != kNone) extents.push_back(extent_of(boxes[i]));
    return extents;
}

template <class Measure>
double quantile(const std::vector<Extent>& extents, double share, Measure measure) {
    std::vector<double> values(extents.size());
    std::transform(extents.begin(), extents.end(), values.begin(), measure);
    const auto chosen = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

Extent main_extent(const std::vector<Extent>& extents) {
    if (extents.empty()) return {glm::dvec3(-1), glm::dvec3(1)};
    glm::dvec3 middle;
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = quantile(extents, 0.5, [&](const Extent& extent) { return extent.center()[axis]; });
    const double usual = quantile(extents, 0.9, [&](const Extent& extent) { return extent.reach_from(middle); });
    Extent main{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (const Extent& extent : extents) {
        if (extent.reach_from(middle) > kStrayFactor * usual) continue;
        main = {glm::min(main.low, extent.low), glm::max(main.high, extent.high)};
    }
    return main;
}

double size_of(const Extent& extent) { return extent.radius() > 0 ? extent.radius() : 1; }

Camera fitted_camera(const std::vector<Extent>& extents, glm::vec3 eye, glm::vec3 forward, float fov_degrees) {
    const Extent main = main_extent(extents);
    const double size = size_of(main);
    const double main_reach = glm::distance(main.center(), glm::dvec3(eye)) + size;
    double reach = main_reach;
    for (const Extent& extent : extents) reach = std::max(reach, extent.reach_from(eye));
    const double near_plane = std::max(std::min(0.1, size / 100), 2 * main_reach / kMostDepthRange);
    // Rounding the projection to floats can halve the far plane's distance.
    const double far_plane = std::min(2.5 * reach, 1e38);
    return {eye, forward, fov_degrees, static_cast<float>(near_plane), static_cast<float>(far_plane)};
}

} // namespace

visc_box main_bounds(const Level& level) {
    const Extent main = main_extent(object_extents(level));
    const glm::vec3 low(main.low);
    const glm::vec3 high(main.high);
    return {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

Camera default_camera(const Level& level) {
    const std::vector<Extent> extents = object_extents(level);
    const Extent main = main_extent(extents);
    const float fov_degrees = Camera().fov_degrees;
    const glm::dvec3 forward = glm::normalize(glm::dvec3(-0.5, -0.45, -1));
    const double distance = size_of(main) / std::sin(glm::radians(double{fov_degrees}) / 2);
    return fitted_camera(extents, main.center() - forward * distance, forward, fov_degrees);
}

Camera camera_at(const Level& level, glm::vec3 eye, glm::vec3 forward, float fov_degrees) {
    return fitted_camera(object_extents(level), eye, forward, fov_degrees);
}

} // namespace visc::tools
