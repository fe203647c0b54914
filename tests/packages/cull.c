/* A user's program: it succeeds if a wall hides the box behind it, and not the one in front. */
#include <stdio.h>
#include <visc.h>

int main(void) {
    static const float wall[] = {-6, -4, -10, 6, -4, -10, 0, 8, -10};
    const visc_mesh_data mesh = {.size = sizeof mesh, .vertex_count = 3, .triangle_count = 1, .positions = wall};
    const visc_view view = {sizeof view,
                            VISC_VIEW_DIRECT3D,
                            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                            {0.5625F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0}};
    const visc_box boxes[] = {{{-1, -1, -21}, {1, 1, -20}}, {{-1, -1, -6}, {1, 1, -5}}};
    uint8_t visible[2] = {1, 1};
    visc_occluder* occluder = NULL;
    visc_picture* picture = NULL;
    visc_error error;

    /* An error must come back as a status, however the program was linked. */
    if (visc_occluder_create(NULL, NULL, &occluder, &error) != VISC_ERROR_NULL) return 1;

    visc_status status = visc_occluder_create(&mesh, NULL, &occluder, &error);
    const visc_instance instance = {occluder, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    if (status == VISC_OK) status = visc_picture_create(NULL, &picture, &error);
    if (status == VISC_OK) status = visc_picture_begin(picture, &view, &error);
    if (status == VISC_OK) status = visc_picture_draw(picture, &instance, 1, sizeof instance, NULL, &error);
    if (status == VISC_OK) status = visc_picture_test(picture, boxes, 2, 0, visible, NULL, &error);
    visc_picture_destroy(picture);
    visc_occluder_destroy(occluder);

    if (status != VISC_OK) puts(error.message);
    printf("behind the wall: %s; in front: %s\n", visible[0] ? "visible" : "hidden", visible[1] ? "visible" : "hidden");
    return status == VISC_OK && !visible[0] && visible[1] ? 0 : 1;
}
