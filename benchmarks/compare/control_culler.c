/* The smallest plug-in, and a control for the scores. It hides nothing, or everything with the option "blind". */
#include <stdlib.h>
#include <string.h>

#include "plugin/culler.h"

void* culler_create(const ref_scene* scene, const char* options) {
    uint8_t* answer = malloc(1);
    (void)scene;
    if (answer) *answer = strcmp(options, "blind") != 0;
    return answer;
}

void culler_draw(void* culler, const ref_view* view, const uint32_t* occluders, uint32_t count) {
    (void)culler, (void)view, (void)occluders, (void)count;
}

void culler_test(void* culler, const ref_box* boxes, uint32_t count, uint8_t* visible) {
    (void)boxes;
    for (uint32_t i = 0; i < count; ++i) visible[i] = *(const uint8_t*)culler;
}

void culler_destroy(void* culler) { free(culler); }
