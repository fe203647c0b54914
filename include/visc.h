/* visc: occlusion culling, levels of detail and mesh simplification. MIT licence.
 *
 * Rules for every call:
 * - A call that can fail returns a status and takes an optional visc_error last. A failed call
 *   changes nothing, except that it never leaves old answers looking valid.
 * - A struct that starts with `size` only grows at its end. Set `size` to sizeof the struct, or let
 *   its init function do so. Null options mean the defaults.
 * - Arrays stay the caller's and may have any alignment. Strides are in bytes; 0 means tightly
 *   packed, unless the array's structs can grow. What visc keeps, it copies before it returns.
 * - Matrices are 16 floats, column-major, and multiply column vectors.
 * - There is no global state and visc starts no threads. Calls that take a const handle may run at
 *   once; any other call needs its handle to itself.
 */
#ifndef VISC_H
#define VISC_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VISC_BUILDING_SHARED)
#define VISC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VISC_API __attribute__((visibility("default")))
#else
#define VISC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version and errors ---- */

#define VISC_VERSION_MAJOR 1
#define VISC_VERSION_MINOR 0
#define VISC_VERSION_PATCH 0
#define VISC_VERSION (VISC_VERSION_MAJOR * 10000 + VISC_VERSION_MINOR * 100 + VISC_VERSION_PATCH)

/* The library's VISC_VERSION, which may be newer than this header's. */
VISC_API uint32_t visc_version(void);

typedef int32_t visc_status;
enum {
    VISC_OK = 0,
    VISC_ERROR_NULL = 1,          /* a required pointer is null */
    VISC_ERROR_ARGUMENT = 2,      /* a size, stride, flag or setting makes no sense */
    VISC_ERROR_INDEX = 3,         /* an index is out of range */
    VISC_ERROR_NOT_FINITE = 4,    /* a vertex, matrix or setting holds NaN or infinity */
    VISC_ERROR_MATRIX = 5,        /* a matrix is singular, or not of the kind it should be */
    VISC_ERROR_LIMIT = 6,         /* more than a VISC_MAX_ limit allows */
    VISC_ERROR_OUT_OF_MEMORY = 7, /* the allocator returned null */
    VISC_ERROR_UNSUPPORTED = 8,   /* this CPU or build lacks the kernel, or the library is too old */
    VISC_ERROR_STATE = 9,         /* the call came too early, or its results are out of date */
    VISC_ERROR_STALE_ID = 10,     /* the id names nothing, or something that was removed */
    VISC_ERROR_CYCLE = 11,        /* an object would become its own ancestor */
    VISC_ERROR_EMPTY = 12,        /* the mesh has no triangle with an area */
    VISC_ERROR_INTERNAL = 13      /* a fault in visc, or an exception from a callback */
};

/* Written only by a call that fails. It never grows. */
typedef struct visc_error {
    visc_status status;
    char message[252]; /* the cause, in English, zero-terminated */
} visc_error;

/* A static name such as "VISC_ERROR_NULL". */
VISC_API const char* visc_status_name(visc_status status);

/* ---- Memory, jobs and kernels ---- */

/* Returns null on failure. `alignment` is a power of two, at most 64. */
typedef void* (*visc_allocate_fn)(void* context, size_t bytes, size_t alignment);
/* Gets the `bytes` and `alignment` that the block was allocated with. */
typedef void (*visc_release_fn)(void* context, void* block, size_t bytes, size_t alignment);

/* Must be thread-safe if its handle is used from several threads or with jobs. */
typedef struct visc_allocator {
    uint32_t size;
    visc_allocate_fn allocate;
    visc_release_fn release;
    void* context;
} visc_allocator;

typedef void (*visc_job_fn)(void* data, uint32_t index);
/* Calls job(data, i) once for each i below `count`, in any order and on any threads, and returns
 * when all have finished. Jobs never wait for each other. */
typedef void (*visc_run_jobs_fn)(void* context, visc_job_fn job, void* data, uint32_t count);

/* The caller's job system. Answers never depend on it. Null means the calling thread alone. */
typedef struct visc_jobs {
    uint32_t size;
    uint32_t workers; /* how many jobs can run at once */
    visc_run_jobs_fn run;
    void* context;
} visc_jobs;

/* All kernels give the same answers, bit for bit. */
typedef uint32_t visc_kernel;
enum {
    VISC_KERNEL_AUTO = 0, /* the fastest that this CPU runs */
    VISC_KERNEL_PORTABLE = 1,
    VISC_KERNEL_SSE42 = 2,
    VISC_KERNEL_AVX2 = 3,
    VISC_KERNEL_NEON = 4,
    VISC_KERNEL_WASM = 5
};

/* The kernel that VISC_KERNEL_AUTO stands for here. */
VISC_API visc_kernel visc_kernel_best(void);
/* 1 if this build and this CPU can run the kernel. */
VISC_API uint32_t visc_kernel_supported(visc_kernel kernel);
/* "auto", "portable", "sse42", "avx2", "neon" or "wasm"; null past the last kernel. */
VISC_API const char* visc_kernel_name(visc_kernel kernel);

/* ---- Boxes, meshes and views ---- */

#define VISC_MAX_MESH_TRIANGLES 100000000u
#define VISC_MAX_MESH_VERTICES 300000000u
#define VISC_MAX_PICTURE_SIZE 4096u

/* It never grows. */
typedef struct visc_box {
    float min[3];
    float max[3];
} visc_box;

enum {
    VISC_MESH_DOUBLE_SIDED = 1, /* back faces are drawn too */
    VISC_MESH_CLOCKWISE = 2     /* front faces wind clockwise, seen from the front */
};

/* A triangle list. Zero is the default of every field but `size`. */
typedef struct visc_mesh_data {
    uint32_t size;
    uint32_t flags; /* VISC_MESH_ bits */
    uint32_t vertex_count;
    uint32_t triangle_count;
    const void* positions;    /* 3 floats a vertex */
    const void* normals;      /* 3 floats a vertex; optional, and used only to simplify */
    const void* uvs;          /* 2 floats a vertex; optional, and used only to simplify */
    const void* indices;      /* 3 a triangle; null takes the vertices in order */
    uint32_t position_stride; /* bytes */
    uint32_t normal_stride;   /* bytes */
    uint32_t uv_stride;       /* bytes */
    uint32_t index_stride;    /* bytes from one index to the next */
    uint32_t index_size;      /* bytes in an index: 2 or 4; 0 means 4 */
    uint32_t reserved;        /* must be 0 */
} visc_mesh_data;

enum {
    VISC_VIEW_DEPTH_MINUS_ONE = 1, /* clip depth spans -w to w, not 0 to w */
    VISC_VIEW_Y_DOWN = 2,          /* clip Y points down the screen */
    VISC_VIEW_REVERSED_Z = 4,      /* the near plane has the larger clip depth */
    VISC_VIEW_LEFT_HANDED = 8,     /* world axes are left-handed; tells what a winding means */
    VISC_VIEW_DEPTH_CLAMP = 16,    /* things short of the near plane or past the far one are drawn */

    /* Clip-space presets. Add VISC_VIEW_REVERSED_Z and VISC_VIEW_LEFT_HANDED as the engine needs. */
    VISC_VIEW_OPENGL = 1,
    VISC_VIEW_DIRECT3D = 0,
    VISC_VIEW_VULKAN = 2,
    VISC_VIEW_METAL = 0
};

/* The matrices that the renderer draws with: perspective or orthographic, off-centre, jittered,
 * infinite or oblique. A reflection pass is taken to flip its culling mode, as renderers do. */
typedef struct visc_view {
    uint32_t size;
    uint32_t flags;       /* VISC_VIEW_ bits */
    float view[16];       /* world to view space; affine */
    float projection[16]; /* view to clip space */
} visc_view;

/* ---- The picture: occlusion culling for an engine with its own scene ---- */

/* A mesh prepared for drawing into pictures. It never changes, so any threads may share it. */
typedef struct visc_occluder visc_occluder;

/* Degenerate and repeated triangles are fine, and so is an empty mesh. `allocator` may be null. */
VISC_API visc_status visc_occluder_create(const visc_mesh_data* mesh, const visc_allocator* allocator,
                                          visc_occluder** occluder, visc_error* error);
/* Every destroy function accepts null. */
VISC_API void visc_occluder_destroy(visc_occluder* occluder);

/* An occluder placed in the world. Arrays of it need their stride. */
typedef struct visc_instance {
    const visc_occluder* occluder;
    float transform[16]; /* any affine matrix; one that mirrors flips the winding */
} visc_instance;

/* Occluders that stay still, prepared together so that the seams between them do not leak. Only
 * edges that coincide exactly are joined, and only in a call that draws both sides. The set needs
 * neither the instances nor their occluders afterwards. It never changes. */
typedef struct visc_occluder_set visc_occluder_set;

/* An instance's place in the array is its member number. A null occluder keeps a number unused. */
VISC_API visc_status visc_occluder_set_create(const visc_instance* instances, uint32_t count, uint32_t stride,
                                              const visc_allocator* allocator, visc_occluder_set** set,
                                              visc_error* error);
VISC_API void visc_occluder_set_destroy(visc_occluder_set* set);

typedef struct visc_picture visc_picture;

typedef struct visc_picture_options {
    uint32_t size;
    uint32_t width;     /* pixels, 1 to VISC_MAX_PICTURE_SIZE; default 256 */
    uint32_t height;    /* default 144; the shape need not match the display's */
    visc_kernel kernel; /* default VISC_KERNEL_AUTO */
    const visc_allocator* allocator;
} visc_picture_options;

/* Like every init function, fills in the defaults. Pass sizeof *options. */
VISC_API void visc_picture_options_init(visc_picture_options* options, uint32_t size);
VISC_API visc_status visc_picture_create(const visc_picture_options* options, visc_picture** picture,
                                         visc_error* error);
VISC_API void visc_picture_destroy(visc_picture* picture);

/* Empties the picture and sets its view. After a failure it refuses to draw or test until a
 * begin succeeds, so that the last frame's answers cannot be mistaken for this one's. */
VISC_API visc_status visc_picture_begin(visc_picture* picture, const visc_view* view, visc_error* error);

/* Draws occluders that the renderer draws solid in this frame. Any order is safe; nearest first is
 * fastest. Drawing and testing may alternate. */
VISC_API visc_status visc_picture_draw(visc_picture* picture, const visc_instance* instances, uint32_t count,
                                       uint32_t stride, const visc_jobs* jobs, visc_error* error);
/* The same for members of a set, given by their uint32_t numbers. */
VISC_API visc_status visc_picture_draw_set(visc_picture* picture, const visc_occluder_set* set, const uint32_t* members,
                                           uint32_t count, uint32_t stride, const visc_jobs* jobs, visc_error* error);

/* Writes one byte for each world box: 0 if it is hidden or wholly off screen, 1 if it may be seen.
 * A box that crosses the near plane, is not finite or has min above max gets 1. If the call fails,
 * every byte is 1. */
VISC_API visc_status visc_picture_test(const visc_picture* picture, const visc_box* boxes, uint32_t count,
                                       uint32_t stride, uint8_t* visible, const visc_jobs* jobs, visc_error* error);
/* The same for local boxes, each with an affine matrix of 16 floats. */
VISC_API visc_status visc_picture_test_local(const visc_picture* picture, const visc_box* boxes,
                                             const float* transforms, uint32_t count, uint32_t box_stride,
                                             uint32_t transform_stride, uint8_t* visible, const visc_jobs* jobs,
                                             visc_error* error);

typedef struct visc_picture_info {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    visc_kernel kernel; /* the one in use, never VISC_KERNEL_AUTO */
} visc_picture_info;

/* The caller sets info->size, as for every result struct. */
VISC_API visc_status visc_picture_get_info(const visc_picture* picture, visc_picture_info* info, visc_error* error);
/* Writes width * height view depths in world units, top row first, and infinity where the picture
 * is empty. `capacity` counts floats. */
VISC_API visc_status visc_picture_read_depths(const visc_picture* picture, float* depths, size_t capacity,
                                              visc_error* error);
/* Writes 4 * width * height bytes, top row first: occluders in blue, brighter when nearer, on black. */
VISC_API visc_status visc_picture_read_rgba(const visc_picture* picture, uint8_t* rgba, size_t capacity,
                                            visc_error* error);

/* ---- Simplification ---- */

enum {
    VISC_SIMPLIFY_LOCK_BORDERS = 1 /* open borders keep every vertex and edge */
};

typedef struct visc_simplify_options {
    uint32_t size;
    uint32_t flags;            /* VISC_SIMPLIFY_ bits */
    const uint8_t* locks;      /* optional, 1 byte a vertex: not 0 keeps the vertex */
    const uint32_t* materials; /* optional, 1 a triangle: borders between values neither tear nor smear */
    uint32_t lock_stride;      /* bytes */
    uint32_t material_stride;  /* bytes */
    float hard_edge_degrees;   /* without normals, faces that meet at more than this make a hard edge */
    visc_kernel kernel;
    const visc_allocator* allocator; /* serves scratch memory, all released before the call returns */
} visc_simplify_options;

/* Why a level missed its size. */
typedef uint32_t visc_miss;
enum {
    VISC_MISS_NONE = 0,        /* it has 90% to 100% of the triangles asked for, or no size was asked for */
    VISC_MISS_ERROR_LIMIT = 1, /* too many: fewer would pass max_error */
    VISC_MISS_LOCKED = 2,      /* too many: locked vertices and borders need them */
    VISC_MISS_STRUCTURE = 3,   /* too many: seams, hard edges or the smallest shape need them */
    VISC_MISS_TOO_FEW = 4      /* too few: the mesh has no more, or offers no size in between */
};

/* One level to make, and what came of it. Give `keep` or `target_triangles`, or `max_error`, or a
 * size and `max_error`; leave the rest 0. Arrays of it need their stride. */
typedef struct visc_simplify_level {
    float keep;                /* share of the triangles, above 0 and up to 1 */
    uint32_t target_triangles; /* a count instead */
    float max_error;           /* in the mesh's units */
    uint32_t capacity;         /* triangles that the arrays can hold; the mesh's count is always enough */
    uint32_t* indices;         /* gets 3 indices a triangle, into the original vertices */
    uint32_t* sources;         /* optional: gets the original triangle that each one comes from */
    uint32_t triangle_count;   /* result; never 0 */
    float error;               /* result: how far the surface moved, in the mesh's units */
    visc_miss miss;            /* result */
    uint32_t reserved;         /* must be 0 */
} visc_simplify_level;

VISC_API void visc_simplify_options_init(visc_simplify_options* options, uint32_t size);

/* Makes any number of levels of one mesh, sharing the work. The same input gives the same output
 * on every platform. */
VISC_API visc_status visc_simplify(const visc_mesh_data* mesh, const visc_simplify_options* options,
                                   visc_simplify_level* levels, uint32_t level_count, uint32_t level_stride,
                                   visc_error* error);

/* The arguments of one visc_simplify call. Arrays of it need their stride. */
typedef struct visc_simplify_task {
    const visc_mesh_data* mesh;
    const visc_simplify_options* options;
    visc_simplify_level* levels;
    uint32_t level_count;
    uint32_t level_stride;
    visc_error* error;  /* optional: this task's own */
    visc_status status; /* result */
    uint32_t reserved;  /* must be 0 */
} visc_simplify_task;

/* Runs every task, even if some fail, and reports the first that did. */
VISC_API visc_status visc_simplify_batch(visc_simplify_task* tasks, uint32_t count, uint32_t stride,
                                         const visc_jobs* jobs, visc_error* error);

/* Turns a level into a standalone mesh. Renumbers `indices` in place, in order of first use, and
 * writes to `kept` the original number of each new vertex: copy every attribute through it. `kept`
 * needs room for the smaller of vertex_count and 3 * triangle_count. */
VISC_API visc_status visc_compact(uint32_t* indices, uint32_t triangle_count, uint32_t vertex_count, uint32_t* kept,
                                  uint32_t* kept_count, const visc_allocator* allocator, visc_error* error);

#ifdef __cplusplus
}
#endif

#endif
