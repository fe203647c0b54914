/* Levels of detail for an engine with its own scene: simplify once, then choose a level in each frame. */
#include "common.h"

int main(void) {
    const visc_mesh_data mesh = mound_data();
    static uint32_t coarse_indices[3 * MOUND_TRIANGLES];
    visc_simplify_level coarse = {.keep = 0.25f, .capacity = MOUND_TRIANGLES, .indices = coarse_indices};
    check(visc_simplify(&mesh, NULL, &coarse, 1, sizeof coarse, &error));
    expect(coarse.triangle_count <= MOUND_TRIANGLES / 4, "the coarse level has a quarter of the triangles");
    expect(visc_lod_level_from_name("Mound_LOD1.001") == 1, "a name gives its level");

    const float distances[] = {2, 3.9f, 5, 3.6f, 500};
    const int32_t expected[] = {0, 0, 1, 1, VISC_LEVEL_NONE};
    const visc_sphere sphere = {{0, 0, 0}, 1.5f};

    visc_lod_options options;
    visc_lod_options_init(&options, sizeof options);
    options.hysteresis = 0.1f;
    const uint32_t level_mask = 1 << 0 | 1 << 1;
    visc_lod_choice choice = {.level = VISC_LEVEL_AUTO}; /* kept from frame to frame */
    for (int frame = 0; frame < 5; ++frame) {
        const visc_view view = view_from(0, 0, distances[frame]);
        float share;
        check(visc_lod_measure(&view, 1, &sphere, 1, 0, &share, &error));
        check(visc_lod_choose(&options, level_mask, &share, 1, 0, &choice, &error));
        printf("at %g m the share is %.3f, and the level %d\n", distances[frame], share, (int)choice.level);
        expect(choice.level == expected[frame], "a level stays until the share is well past its threshold");
    }
    return EXIT_SUCCESS;
}
