#include "annotations.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "support/errors.hpp"

namespace visc::viewer {
namespace {

using Results = std::vector<visc_object_result>;
using tools::checked;
using tools::sized;

void paint(Instance& instance, glm::vec3 displayed) {
    instance.colour = {glm::pow(displayed, glm::vec3(2.2f)), instance.colour.a};
}

void colour_by_level(Stage& stage) {
    for (Instance& instance : stage.instances()) {
        auto info = sized<visc_object_info>();
        checked(visc_scene_get_object_info, stage.scene(), stage.objects()[instance.object], &info);
        paint(instance, info.group ? palette::kLevels.at(instance.level) : palette::kNeutral);
    }
}

void colour_by_reason(Stage& stage, const Results& results, bool frozen) {
    for (Instance& instance : stage.instances()) {
        const bool occludes = results[instance.object].occluder_reason == VISC_OCCLUDER_REASON_USED;
        paint(instance, occludes ? palette::kOccluder : palette::kNeutral);
    }
    const auto add = [&](uint32_t node, glm::vec3 colour) {
        const int32_t level = results[node].level;
        Instance instance = stage.instance_of(node, level == VISC_LEVEL_NONE ? VISC_MAX_LEVELS - 1 : uint8_t(level));
        paint(instance, colour);
        stage.instances().push_back(instance);
    };
    for (uint32_t node = 0; node < results.size(); ++node) {
        const visc_reason reason = results[node].reason;
        if (stage.level().nodes[node].mesh == tools::kNone) continue;
        if (reason == VISC_REASON_TOO_SMALL) add(node, palette::kTooSmall);
        // From the culling camera itself, these could not be seen.
        if (frozen && reason == VISC_REASON_HIDDEN) add(node, palette::kHidden);
        if (frozen && reason == VISC_REASON_OUTSIDE) add(node, palette::kOutside);
    }
    sort_for_drawing(stage.instances());
}

// `corner` takes a number from 0 to 7, with a bit for each axis.
template <class Corner>
void add_edges(std::vector<LineVertex>& lines, glm::vec4 colour, Corner corner) {
    for (int from = 0; from < 8; ++from) {
        for (int axis : {1, 2, 4}) {
            if (from & axis) continue;
            lines.push_back({corner(from), colour});
            lines.push_back({corner(from | axis), colour});
        }
    }
}

void add_box(std::vector<LineVertex>& lines, const visc_box& box, glm::vec4 colour) {
    add_edges(lines, colour, [&](int bits) {
        return glm::mix(glm::make_vec3(box.min), glm::make_vec3(box.max), glm::bvec3(bits & 1, bits & 2, bits & 4));
    });
}

void add_frustum(std::vector<LineVertex>& lines, const tools::Camera& camera, float aspect, float length) {
    const glm::mat4 to_world = glm::inverse(tools::view_matrix(camera));
    const float slope = std::tan(glm::radians(camera.fov_degrees) / 2);
    add_edges(lines, {palette::kFrustum, 1}, [&](int bits) {
        const glm::vec3 ray(bits & 1 ? slope * aspect : -slope * aspect, bits & 2 ? slope : -slope, -1);
        return glm::vec3(to_world * glm::vec4(ray * (bits & 4 ? length : camera.near_plane), 1));
    });
}

} // namespace

std::vector<LineVertex> annotate(Stage& stage, const Settings& settings, const tools::Camera& culling_camera,
                                 float aspect) {
    const bool by_reason = settings.colouring == Colouring::reason;
    const Results results = by_reason || settings.outline_hidden ? stage.results() : Results();
    if (by_reason) colour_by_reason(stage, results, settings.frozen);
    if (settings.colouring == Colouring::level) colour_by_level(stage);

    std::vector<LineVertex> lines;
    for (uint32_t node = 0; settings.outline_hidden && node < results.size(); ++node) {
        if (results[node].reason == VISC_REASON_HIDDEN) add_box(lines, stage.world_box(node), {palette::kHidden, 0.4f});
    }
    if (settings.frozen) {
        add_frustum(lines, culling_camera, aspect, glm::min(culling_camera.far_plane, 0.2f * settings.shadow_range));
    }
    if (settings.selected_node && stage.level().nodes[*settings.selected_node].mesh != tools::kNone) {
        add_box(lines, stage.world_box(*settings.selected_node), {palette::kSelection, 1});
    }
    return lines;
}

} // namespace visc::viewer
