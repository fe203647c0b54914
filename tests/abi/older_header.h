/* A header as it would look to a program built before the structs' last fields were added. */
#ifndef VISC_TESTS_OLDER_HEADER_H
#define VISC_TESTS_OLDER_HEADER_H

#include <stdint.h>

typedef int32_t visc_status;
typedef uint64_t visc_id;
typedef struct visc_occluder visc_occluder;
typedef struct visc_picture visc_picture;
typedef struct visc_scene visc_scene;
typedef struct visc_camera visc_camera;

typedef struct visc_error {
    visc_status status;
    char message[252];
} visc_error;

typedef struct visc_box {
    float min[3], max[3];
} visc_box;

typedef struct visc_view {
    uint32_t size, flags;
    float view[16], projection[16];
} visc_view;

typedef struct visc_instance {
    const visc_occluder* occluder;
    float transform[16];
} visc_instance;

/* Each struct from here on is shorter than today's. */

typedef struct visc_mesh_data {
    uint32_t size, flags, vertex_count, triangle_count;
    const void* positions;
} visc_mesh_data;

typedef struct visc_picture_options {
    uint32_t size, width;
} visc_picture_options;

typedef struct visc_picture_info {
    uint32_t size, width, height;
} visc_picture_info;

typedef struct visc_object {
    uint32_t size, flags;
    const char* name;
    uint64_t user;
    visc_id parent, mesh, stand_in;
    float transform[16];
} visc_object;

typedef struct visc_camera_options {
    uint32_t size, flags;
} visc_camera_options;

typedef struct visc_draw {
    visc_id object;
    uint64_t user;
} visc_draw;

typedef struct visc_frame {
    uint32_t size, draw_count, upload_count, request_count, draw_stride, level_stride;
    const visc_draw* draws;
} visc_frame;

typedef struct visc_stats {
    uint32_t size, objects, drawn;
} visc_stats;

visc_status visc_occluder_create(const visc_mesh_data*, const void*, visc_occluder**, visc_error*);
void visc_occluder_destroy(visc_occluder*);
void visc_picture_options_init(visc_picture_options*, uint32_t);
visc_status visc_picture_create(const visc_picture_options*, visc_picture**, visc_error*);
void visc_picture_destroy(visc_picture*);
visc_status visc_picture_get_info(const visc_picture*, visc_picture_info*, visc_error*);
visc_status visc_picture_begin(visc_picture*, const visc_view*, visc_error*);
visc_status visc_picture_draw(visc_picture*, const visc_instance*, uint32_t, uint32_t, const void*, visc_error*);
visc_status visc_picture_test(const visc_picture*, const visc_box*, uint32_t, uint32_t, uint8_t*, const void*,
                              visc_error*);
visc_status visc_scene_create(const void*, const void*, visc_scene**, visc_error*);
void visc_scene_destroy(visc_scene*);
visc_status visc_scene_add_mesh(visc_scene*, const visc_mesh_data*, const void*, visc_id*, visc_error*);
void visc_object_init(visc_object*, uint32_t);
visc_status visc_scene_add_objects(visc_scene*, const visc_object*, uint32_t, uint32_t, visc_id*, visc_error*);
visc_status visc_scene_get_object(const visc_scene*, visc_id, visc_object*, visc_error*);
void visc_camera_options_init(visc_camera_options*, uint32_t);
visc_status visc_camera_create(const visc_scene*, const visc_camera_options*, visc_camera**, visc_error*);
void visc_camera_destroy(visc_camera*);
visc_status visc_camera_cull(visc_camera*, const visc_view*, const void*, visc_frame*, visc_error*);
visc_status visc_camera_get_stats(visc_camera*, visc_stats*, visc_error*);

#endif
