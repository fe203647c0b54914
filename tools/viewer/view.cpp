#include "view.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cstring>

namespace visc::viewer {

visc_view View::for_visc() const {
    visc_view result{sizeof result, flags, {}, {}};
    std::memcpy(result.view, &view, sizeof result.view);
    std::memcpy(result.projection, &projection, sizeof result.projection);
    return result;
}

View camera_view(const tools::Camera& camera, float aspect, bool reversed_depth) {
    const float fov = glm::radians(camera.fov_degrees);
    if (reversed_depth) {
        return {tools::view_matrix(camera), glm::perspectiveRH_ZO(fov, aspect, camera.far_plane, camera.near_plane),
                VISC_VIEW_REVERSED_Z};
    }
    return {tools::view_matrix(camera), glm::perspectiveRH_NO(fov, aspect, camera.near_plane, camera.far_plane),
            VISC_VIEW_OPENGL};
}

Sun fit_sun(const tools::Camera& camera, float range, int map_size) {
    Sun sun;
    sun.direction = glm::normalize(glm::vec3(-0.42f, 0.72f, 0.55f));
    const float radius = 0.6f * range;
    sun.texel = 2 * radius / float(map_size);

    const glm::mat4 rotation = tools::view_matrix({glm::vec3(0), -sun.direction});
    const glm::vec3 middle = rotation * glm::vec4(camera.eye + 0.45f * range * glm::normalize(camera.forward), 1);
    // Moving by whole texels keeps the edges of shadows from crawling.
    const glm::vec3 snapped = glm::round(middle / sun.texel) * sun.texel;
    const float depth = 4 * radius;
    sun.view.view = glm::translate(glm::mat4(1), -snapped - glm::vec3(0, 0, depth / 2)) * rotation;
    sun.view.projection = glm::orthoRH_NO(-radius, radius, -radius, radius, 0.0f, depth);
    sun.view.flags = VISC_VIEW_OPENGL | VISC_VIEW_DEPTH_CLAMP;
    return sun;
}

} // namespace visc::viewer
