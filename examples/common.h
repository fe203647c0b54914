/* What an engine already has: error handling, cameras and meshes. */
#ifndef VISC_EXAMPLES_COMMON_H
#define VISC_EXAMPLES_COMMON_H

#include <stdio.h>
#include <stdlib.h>
#include <visc.h>

static visc_error error;

static inline void check(visc_status status) {
    if (status == VISC_OK) return;
    fprintf(stderr, "visc: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static inline void expect(int holds, const char* claim) {
    printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    if (!holds) exit(EXIT_FAILURE);
}

/* Looks down -Z, 90 degrees high, at 16:9, from 0.1 to 1000. */
static inline visc_view view_from(float x, float y, float z) {
    const visc_view view = {.size = sizeof view,
                            .flags = VISC_VIEW_OPENGL,
                            .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1},
                            .projection = {0.5625f, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.0002f, -1, 0, 0, -0.2f, 0}};
    return view;
}

/* Looks straight down from 100 m up, on a square 200 m wide. */
static inline visc_view view_of_sun(void) {
    const visc_view view = {.size = sizeof view,
                            .flags = VISC_VIEW_OPENGL,
                            .view = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -100, 1},
                            .projection = {0.01f, 0, 0, 0, 0, 0.01f, 0, 0, 0, 0, -0.01f, 0, 0, 0, -1, 1}};
    return view;
}

/* 10 m square, facing +Z. */
static inline visc_mesh_data wall_data(void) {
    static const float corners[] = {-5, -5, 0, 5, -5, 0, 5, 5, 0, -5, 5, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const visc_mesh_data data = {
        .size = sizeof data, .positions = corners, .vertex_count = 4, .indices = indices, .triangle_count = 2};
    return data;
}

enum { MOUND_CELLS = 16, MOUND_TRIANGLES = 2 * MOUND_CELLS * MOUND_CELLS };

/* 2 m wide and half a metre high. */
static inline visc_mesh_data mound_data(void) {
    enum { SIDE = MOUND_CELLS + 1 };
    static float positions[SIDE * SIDE][3];
    static uint32_t indices[3 * MOUND_TRIANGLES];
    uint32_t corners = 0;
    for (uint32_t v = 0; v < SIDE * SIDE; ++v) {
        const uint32_t column = v % SIDE, row = v / SIDE;
        const float x = 2.0f * (float)column / MOUND_CELLS - 1, z = 2.0f * (float)row / MOUND_CELLS - 1;
        positions[v][0] = x;
        positions[v][1] = (1 - x * x) * (1 - z * z) / 2;
        positions[v][2] = z;
        const uint32_t cell[] = {v, v + SIDE, v + 1, v + 1, v + SIDE, v + SIDE + 1};
        if (column < MOUND_CELLS && row < MOUND_CELLS)
            for (int i = 0; i < 6; ++i) indices[corners++] = cell[i];
    }
    const visc_mesh_data data = {.size = sizeof data,
                                 .positions = positions,
                                 .vertex_count = SIDE * SIDE,
                                 .indices = indices,
                                 .triangle_count = MOUND_TRIANGLES};
    return data;
}

#endif
