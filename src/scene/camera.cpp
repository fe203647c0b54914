#include "scene/camera.hpp"

#include "core/cpu.hpp"
#include "lod/share.hpp"

namespace visc {

visc_camera_options default_camera_options() {
    visc_camera_options options{};
    options.size = sizeof options;
    options.layers = UINT32_MAX;
    options.lod_bias = 1;
    options.display_height = 1080;
    options.min_occluder_size = 0.08F;
    options.max_auto_triangles = kDefaultMaxAutoTriangles;
    options.triangle_budget = 30000;
    options.picture_width = 256;
    options.picture_height = 144;
    return options;
}

void check_camera_options(const visc_camera_options& options) {
    if (options.flags & ~uint32_t(VISC_CAMERA_OCCLUSION))
        fail(VISC_ERROR_ARGUMENT, "options.flags 0x%x holds unknown bits", options.flags);
    check_bias(options.lod_bias, "options.lod_bias");
    if (options.display_height == 0) fail(VISC_ERROR_ARGUMENT, "options.display_height is 0");
    if (!std::isfinite(options.min_occluder_size))
        fail(VISC_ERROR_NOT_FINITE, "options.min_occluder_size is not finite");
    if (options.min_occluder_size < 0)
        fail(VISC_ERROR_ARGUMENT, "options.min_occluder_size is %g; it cannot be negative", options.min_occluder_size);
    for (const uint32_t side : {options.picture_width, options.picture_height})
        if (side == 0 || side > VISC_MAX_PICTURE_SIZE)
            fail(side ? VISC_ERROR_LIMIT : VISC_ERROR_ARGUMENT, "the picture is %u x %u; each side is 1 to %u pixels",
                 options.picture_width, options.picture_height, VISC_MAX_PICTURE_SIZE);
    resolve_kernel(options.kernel);
}

Camera::Camera(const Scene& scene)
    : scene_(scene),
      levels_(scene),
      occluders_(scene.allocator()),
      visibility_(scene.allocator()),
      draws_(scene.allocator()),
      casters_(scene.allocator()),
      report_(scene.allocator()) {}

void Camera::forget() noexcept {
    version_ = 0;
    has_casters_ = false;
    has_report_ = false;
    occluders_.clear();
    draws_.clear();
}

visc_frame Camera::cull(const Eyes& eyes, const visc_camera_options& options, const Camera* viewer, const Jobs& jobs) {
    forget();
    eyes_ = eyes;
    options_ = options;
    audience_ = {options.layers};
    scene_.settle();
    if (viewer)
        follow(*viewer);
    else
        levels_.begin(eyes, options);
    if (eyes.occlusion()) {
        for (const Eye& eye : eyes) eye.picture->begin(eye.view);
        occluders_.choose(outlook());
        occluders_.draw(outlook(), jobs);
    }
    visibility_.find(outlook(), jobs);
    // Far occluders can coarsen a tile's depth, so what the first ones hid is settled before more are drawn.
    if (eyes.occlusion() && occluders_.choose_more(outlook(), jobs)) {
        occluders_.draw(outlook(), jobs);
        visibility_.test_again(outlook(), jobs);
    }
    draws_.fill(outlook(), visibility_.sightings(), jobs);
    if (!viewer) levels_.remember();
    version_ = scene_.version();
    return draws_.frame();
}

void Camera::follow(const Camera& viewer) {
    if (&viewer.scene_ != &scene_) fail(VISC_ERROR_ARGUMENT, "the viewer is a camera of another scene");
    viewer.require_current("viewer");
    if (viewer.audience_.shadows) fail(VISC_ERROR_STATE, "the viewer's last cull was that of a light");
    audience_.viewer_layers = viewer.audience_.layers;
    audience_.shadows = true;
    levels_.follow(viewer.levels_);
}

void Camera::require_current(const char* whose) const {
    if (version_ == 0) fail(VISC_ERROR_STATE, "the %s has not culled yet, or its last cull failed", whose);
    if (version_ != scene_.version()) fail(VISC_ERROR_STATE, "the scene was edited after the %s's last cull", whose);
}

void Camera::require_picture(uint32_t eye) const {
    if (version_ == 0) require_current("camera");
    if (!eyes_.occlusion()) fail(VISC_ERROR_STATE, "the camera's last cull had occlusion off");
    if (eye >= eyes_.count) fail(VISC_ERROR_INDEX, "there is no eye %u: the last cull had %u", eye, eyes_.count);
}

visc_frame Camera::shadow_casters() {
    require_current("camera");
    if (!has_casters_) {
        Outlook everything = outlook();
        everything.audience.shadows = true;
        visibility_.find_all(scene_);
        casters_.fill(everything, visibility_.sightings(), Jobs());
        has_casters_ = true;
    }
    return casters_.frame();
}

void Camera::prepare_report() {
    require_current("camera");
    if (!has_report_) report_.index(scene_, draws_, occluders_.candidates());
    has_report_ = true;
}

visc_stats Camera::stats() {
    prepare_report();
    return report_.stats(outlook());
}

visc_group_result Camera::group_result(visc_id group) const {
    const uint32_t slot = scene_.find_group(group);
    require_current("camera");
    const float share = levels_.share(slot);
    const bool never_culled = scene_.objects()[slot_in(group)].has(kKept);
    return {sizeof(visc_group_result), share, biased(share, levels_.bias()), levels_.choose(slot, never_culled)};
}

} // namespace visc
