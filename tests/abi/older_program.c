/* A program built with older, shorter structs gets right answers from today's library. */
#include <string.h>

#include "check.h"
#include "older_header.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared */
/* A struct followed by bytes that are nonsense as options, and that no call may change. */
#define FENCED(type, name)  \
    struct {                \
        type value;         \
        uint8_t fence[256]; \
    } name;                 \
    memset(&(name), 0xEE, sizeof(name))
/* NOLINTEND(bugprone-macro-parentheses) */
#define CHECK_FENCE(name) \
    for (size_t i = 0; i < sizeof((name).fence); ++i) CHECK((name).fence[i] == 0xEE)

#define IDENTITY \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

static const float triangle[] = {-6, -4, -10, 6, -4, -10, 0, 8, -10};
static const visc_view view = {sizeof view, 0, IDENTITY, {0.5625F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0}};

static void use_picture(const visc_mesh_data* mesh) {
    FENCED(visc_picture_options, options);
    visc_picture_options_init(&options.value, sizeof options.value);
    CHECK_FENCE(options);
    CHECK(options.value.width == 256);
    options.value.width = 200;
    visc_picture* picture = NULL;
    CHECK_OK(visc_picture_create(&options.value, &picture, &error));

    FENCED(visc_picture_info, info);
    info.value.size = sizeof info.value;
    CHECK_OK(visc_picture_get_info(picture, &info.value, &error));
    CHECK_FENCE(info);
    CHECK(info.value.width == 200 && info.value.height == 144);

    visc_occluder* occluder = NULL;
    CHECK_OK(visc_occluder_create(mesh, NULL, &occluder, &error));
    const visc_instance instance = {occluder, IDENTITY};
    const visc_box boxes[] = {{{-1, -1, -21}, {1, 1, -20}}, {{-1, -1, -6}, {1, 1, -5}}};
    uint8_t visible[2];
    CHECK_OK(visc_picture_begin(picture, &view, &error));
    CHECK_OK(visc_picture_draw(picture, &instance, 1, sizeof instance, NULL, &error));
    CHECK_OK(visc_picture_test(picture, boxes, 2, 0, visible, NULL, &error));
    CHECK(visible[0] == 0 && visible[1] == 1);
    visc_occluder_destroy(occluder);
    visc_picture_destroy(picture);
}

/* A wall, a small copy behind it, and another beside it. Their `user` values are 1, 2 and 4. */
static void add_objects(visc_scene* scene, visc_id mesh) {
    visc_object objects[3];
    visc_id ids[3];
    for (int i = 0; i < 3; ++i) {
        visc_object_init(&objects[i], sizeof objects[i]);
        objects[i].mesh = mesh;
        objects[i].user = 1U << i;
        if (i == 0) continue;
        objects[i].transform[0] = objects[i].transform[5] = 0.1F;
        objects[i].transform[14] = -10;
    }
    objects[2].transform[12] = 20;
    CHECK_OK(visc_scene_add_objects(scene, objects, 3, sizeof *objects, ids, &error));

    FENCED(visc_object, copy);
    copy.value.size = sizeof copy.value;
    CHECK_OK(visc_scene_get_object(scene, ids[2], &copy.value, &error));
    CHECK_FENCE(copy);
    CHECK(copy.value.user == 4 && copy.value.transform[12] == 20);
}

static void use_scene(const visc_mesh_data* data) {
    visc_scene* scene = NULL;
    visc_id mesh = 0;
    CHECK_OK(visc_scene_create(NULL, NULL, &scene, &error));
    CHECK_OK(visc_scene_add_mesh(scene, data, NULL, &mesh, &error));
    add_objects(scene, mesh);

    FENCED(visc_camera_options, options);
    visc_camera_options_init(&options.value, sizeof options.value);
    CHECK_FENCE(options);
    options.value.flags = 1; /* occlusion */
    visc_camera* camera = NULL;
    CHECK_OK(visc_camera_create(scene, &options.value, &camera, &error));

    FENCED(visc_frame, frame);
    frame.value.size = sizeof frame.value;
    CHECK_OK(visc_camera_cull(camera, &view, NULL, &frame.value, &error));
    CHECK_FENCE(frame);
    uint64_t drawn = 0;
    for (size_t i = 0; i < frame.value.draw_count; ++i)
        drawn |= ((const visc_draw*)((const char*)frame.value.draws + i * frame.value.draw_stride))->user;
    CHECK(drawn == (1 | 4));

    FENCED(visc_stats, stats);
    stats.value.size = sizeof stats.value;
    CHECK_OK(visc_camera_get_stats(camera, &stats.value, &error));
    CHECK_FENCE(stats);
    CHECK(stats.value.objects == 3 && stats.value.drawn == 2);
    visc_camera_destroy(camera);
    visc_scene_destroy(scene);
}

int main(void) {
    FENCED(visc_mesh_data, mesh);
    mesh.value = (visc_mesh_data){sizeof mesh.value, 0, 3, 1, triangle};
    use_picture(&mesh.value);
    use_scene(&mesh.value);
    return 0;
}
