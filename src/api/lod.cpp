// Levels of detail without a scene.
#include "api/boundary.hpp"
#include "lod/ladder.hpp"
#include "lod/names.hpp"
#include "lod/share.hpp"

using namespace visc;
using namespace visc::api;

void visc_lod_options_init(visc_lod_options* options, uint32_t size) {
    init_struct(options, size, default_lod_options());
}

visc_status visc_lod_measure(const visc_view* view, float bias, const visc_sphere* spheres, uint32_t count,
                             uint32_t stride, float* shares, visc_error* error) {
    const auto write = [&](uint32_t i, float share) {
        std::memcpy(reinterpret_cast<unsigned char*>(shares) + i * sizeof share, &share, sizeof share);
    };
    const visc_status status = guard(error, [&] {
        const View seen = read_view(view);
        check_bias(bias, "bias");
        check_array(spheres, count, stride, sizeof(visc_sphere), "spheres");
        check_array(shares, count, 0, sizeof(float), "shares");
        const Strided<visc_sphere> given(spheres, stride);
        for (uint32_t i = 0; i < count; ++i) {
            const visc_sphere sphere = given[i];
            const Vec3d center{sphere.center[0], sphere.center[1], sphere.center[2]};
            if (!is_finite(center) || !std::isfinite(sphere.radius))
                fail(VISC_ERROR_NOT_FINITE, "sphere %u is not finite", i);
            if (sphere.radius < 0) fail(VISC_ERROR_ARGUMENT, "sphere %u has the negative radius %g", i, sphere.radius);
            write(i, biased(share_of(seen, {center, sphere.radius}), bias));
        }
    });
    if (status != VISC_OK && shares)
        for (uint32_t i = 0; i < count; ++i) write(i, FLT_MAX);
    return status;
}

visc_status visc_lod_choose(const visc_lod_options* options, uint32_t level_mask, const float* shares, uint32_t count,
                            uint32_t share_stride, visc_lod_choice* choices, visc_error* error) {
    return guard(error, [&] {
        const auto settings = read_struct(options, default_lod_options(), "options");
        check_lod_options(settings);
        if (settings.pixel_error > 0)
            fail(VISC_ERROR_ARGUMENT, "options.pixel_error needs a scene, which knows each level's error");
        const uint32_t levels = settings.source == VISC_LOD_GENERATED ? settings.level_count : VISC_MAX_LEVELS;
        const uint32_t mask = level_mask & ((1U << levels) - 1);
        if (mask == 0) fail(VISC_ERROR_ARGUMENT, "level_mask 0x%x has none of levels 0 to %u", level_mask, levels - 1);
        check_array(shares, count, share_stride, sizeof(float), "shares");
        check_array(choices, count, 0, sizeof(visc_lod_choice), "choices");
        const Ladder ladder(settings.below, settings.cull_below, mask, settings.hysteresis, settings.cross_fade);
        const Strided<float> given(shares, share_stride);
        const Strided<visc_lod_choice> earlier(choices, 0);
        for (uint32_t i = 0; i < count; ++i) {
            const int32_t last = settings.hysteresis > 0 ? earlier[i].level : VISC_LEVEL_AUTO;
            const visc_lod_choice choice = ladder.choose(clamp_share(given[i]), last);
            std::memcpy(reinterpret_cast<unsigned char*>(choices) + i * sizeof choice, &choice, sizeof choice);
        }
    });
}

int32_t visc_lod_level_from_name(const char* name) { return name ? level_from_name(name) : VISC_LEVEL_NONE; }
