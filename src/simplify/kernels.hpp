// The plain data that the simplifier's SIMD kernels work on, and their table.
#pragma once

#include <cstdint>

namespace visc::simplifier {

constexpr uint32_t kNone = 0xffffffff;
// Arrays that a kernel reads or writes have room for this many elements past their count.
constexpr uint32_t kPadding = 32;

// A welded position, in working units. It stands for its cluster until that merges into another.
struct alignas(16) Point {
    float x, y, z;
    uint32_t parent; // the point that it merged into; itself while it stands
};

// Its points are all kNone once it is gone.
struct alignas(16) Face {
    uint32_t points[3];
    uint32_t normal; // of the original triangle: three signed bytes, 127 for 1
};

// A corner is 4 * face + 0, 1 or 2.
//
// The quadric (Garland and Heckbert, 1997) sums the squared distances to the planes of a cluster's original
// triangles: d'Ad + 2b'd + c. Here d is the offset from the cluster's own point, so floats are precise enough.
struct alignas(64) Cluster {
    float xx, yy, zz, xy, xz, yz;
    float area;
    float c;
    float facing[3]; // the sum of area times normal
    float b[3];
    uint32_t first, count; // its corners in the pool; some may be of faces that are gone
};

// The live triangles around one point: triangle i runs from that point to next[i] to previous[i].
struct Fan {
    uint32_t count;
    const uint32_t* corners;
    uint32_t* next;
    uint32_t* previous;
    uint32_t* normals;
};

struct Kernels {
    // Sets the faces' normals and adds their planes to their clusters. A face with no area gets normal 0.
    void (*add_planes)(const Point* points, Face* faces, uint32_t count, Cluster* clusters);
    // Writes the quadric's value at each target, plus a little for its distance. Returns the first lowest's place.
    uint32_t (*rate)(const Point* points, const Point& from, const Cluster& cluster, const uint32_t* targets,
                     uint32_t count, float* costs);
    // Whether every triangle that survives the move of the fan's centre to `target` keeps its facing and an area.
    bool (*stays_upright)(const Point* points, const Point& from, const Fan& fan, uint32_t target);
    // The squared distance from `point` to the nearest triangle of the fan, and that triangle's place.
    float (*distance_squared)(const Point* points, const Point& centre, const Fan& fan, const Point& point,
                              uint32_t& nearest);
    // Lists the places from `begin` to `end`, both multiples of kPadding, whose key is at most `level`.
    uint32_t (*find_due)(const uint8_t* keys, uint32_t begin, uint32_t end, uint8_t level, uint32_t* due);
};

} // namespace visc::simplifier
