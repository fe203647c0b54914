// The plain records that the simplifier works on. Kernels include this, so its functions are static and call no
// template: see cmake/Kernels.cmake.
#pragma once

#include <math.h>

#include <cstdint>
#include <cstring>

namespace visc::simplifier {

constexpr uint32_t kNone = 0xffffffff;

// A welded position, in working units. It stands for its cluster until that merges into another.
struct alignas(16) Point {
    float x, y, z;
    uint32_t parent; // the point that it merged into; itself while it stands
};

// What is special about a point.
enum : uint8_t {
    kLocked = 1,
    kOnBorder = 2, // some edge at it has a triangle on one side only
    kSplit = 4,    // its corners differ in their vertex or their material
    kInPart = 8,   // it belongs to a part that can only be dropped whole
    kStuck = 16,   // every move was refused when it last tried
};

// Its points are all kNone once it is gone. A corner's number is 4 * face + 0, 1 or 2.
struct alignas(16) Face {
    uint32_t points[3];
    uint32_t normal; // of the original triangle: three signed bytes, 127 for 1
};

// A point's triangles fill a chain of blocks, of which the first has the point's own number. A slot holds the corner
// that follows the point's own, so one look-up gives a neighbour. Any slot may name a face that is gone.
constexpr uint32_t kBlockSlots = 8;
struct alignas(32) Block {
    uint32_t corners[kBlockSlots];
};

// The quadric (Garland and Heckbert, 1997) sums the squared distances to the planes of a cluster's original
// triangles: d'Ad + 2b'd + c. Here d is the offset from the cluster's own point, so floats are precise enough.
struct alignas(64) Cluster {
    float xx, yy, zz, xy, xz, yz;
    float area;
    float c;
    float facing[3]; // the sum of area times normal
    float b[3];
    uint32_t target; // the neighbour that is cheapest to join, or kNone if that is not known
    uint32_t count;  // at least its number of triangles
};

// Changes are made in rounds, cheapest first. A change's key is the first round that may make it.
constexpr uint8_t kLastRound = 254;
constexpr uint8_t kNever = 255;

// `cost` is area times squared distance. As it is, it would minimise the mean error, and divided by the area the
// largest; the area's root serves both. A key is that quotient's logarithm, read from the floats' bits.
static inline uint8_t key_of(float cost, float area) {
    uint32_t cost_bits = 0, area_bits = 0;
    std::memcpy(&cost_bits, &cost, sizeof cost);
    std::memcpy(&area_bits, &area, sizeof area);
    const uint32_t raised = cost_bits - (area_bits >> 1) + (160u << 23);
    const int32_t key = int32_t(raised >> 23) - 128;
    return uint8_t(key < 0 ? 0 : key > kLastRound ? kLastRound : key);
}

// Adds the cluster `from` to `into`, which keeps its point.
static inline void absorb(Cluster& into, const Point& into_point, const Cluster& from, const Point& from_point) {
    const float x = into_point.x - from_point.x, y = into_point.y - from_point.y, z = into_point.z - from_point.z;
    const float b[3] = {from.xx * x + from.xy * y + from.xz * z + from.b[0],
                        from.xy * x + from.yy * y + from.yz * z + from.b[1],
                        from.xz * x + from.yz * y + from.zz * z + from.b[2]};
    const float c = from.c + (x * (b[0] + from.b[0]) + y * (b[1] + from.b[1]) + z * (b[2] + from.b[2]));
    into.xx += from.xx;
    into.yy += from.yy;
    into.zz += from.zz;
    into.xy += from.xy;
    into.xz += from.xz;
    into.yz += from.yz;
    into.area += from.area;
    into.c += c;
    for (int axis = 0; axis < 3; ++axis) into.facing[axis] += from.facing[axis];
    for (int axis = 0; axis < 3; ++axis) into.b[axis] += b[axis];
}

// The mean squared distance from a cluster's point to its planes, whose weights add up to the quadric's trace.
static inline float plane_error(const Cluster& q) { return q.c / (q.xx + q.yy + q.zz + 1e-30f); }

static inline float plane_error_at(const Point& to, const Cluster& cluster, const Point& from) {
    Cluster moved = {0, 0, 0, 0, 0, 0, 0, 0, {0, 0, 0}, {0, 0, 0}, kNone, 0};
    absorb(moved, to, cluster, from);
    return plane_error(moved);
}

// Whether two clusters face more than 120 degrees apart, as the sides of a thin wall do.
static inline bool face_apart(const Cluster& a, const Cluster& b) {
    const auto dot = [](const float* u, const float* v) { return double(u[0] * v[0] + u[1] * v[1] + u[2] * v[2]); };
    const double both = dot(a.facing, b.facing);
    return both < 0 && both * both > 0.25 * dot(a.facing, a.facing) * dot(b.facing, b.facing);
}

// The surface's arrays.
struct Tables {
    Point* points; // kNone, read as -1, names one more whose coordinates are NaN
    uint8_t* flags;
    uint8_t* keys; // for each point, the round in which to look at it again
    Cluster* clusters;
    Face* faces;
    Block* blocks;
    uint32_t* links;    // for each block, the next in its chain or kNone
    uint32_t no_corner; // fills spare slots
    uint32_t live_faces;
    uint32_t* merged; // the points that have merged, in that order
    uint32_t merged_count;
    float largest_plane_error; // that any cluster has had
};

// A move that closes a thin wall, or takes a border inland, costs at least as much as one by a tenth of the
// cluster's width. 0 for any other.
static inline float outline_cost(const Tables& tables, uint32_t point, uint32_t target) {
    const Cluster& from = tables.clusters[point];
    const bool inland = tables.flags[point] & ~tables.flags[target] & kOnBorder;
    return inland || face_apart(from, tables.clusters[target]) ? from.area * from.area * 0.01f : 0;
}

// A refused move may become possible as its surroundings change, so the point is rated again before long.
static inline void retry_soon(const Tables& tables, uint32_t point, uint8_t round) {
    constexpr int kRetryRounds = 6, kLastRetry = 150; // by then, a move may cross the whole mesh
    if (tables.keys[point] == kNever) tables.flags[point] |= kStuck;
    if (round > kLastRetry || tables.keys[point] <= round + kRetryRounds) return;
    tables.keys[point] = uint8_t(round + kRetryRounds);
    tables.clusters[point].target = kNone;
}

// Adds to both ends of an edge the plane that stands upright on its triangle, whose normal is packed.
static inline void add_edge_plane(const Tables& tables, uint32_t from, uint32_t to, uint32_t normal, float weight) {
    const Point &a = tables.points[from], &b = tables.points[to];
    const float x = b.x - a.x, y = b.y - a.y, z = b.z - a.z;
    const float u = int8_t(normal), v = int8_t(normal >> 8), w = int8_t(normal >> 16);
    const float n[3] = {y * w - z * v, z * u - x * w, x * v - y * u};
    const float scale = weight * (1.0f / (127 * 127));
    const float m[3] = {n[0] * scale, n[1] * scale, n[2] * scale};
    Cluster* ends[2] = {tables.clusters + from, tables.clusters + to};
    for (Cluster* q : ends) {
        q->xx += m[0] * n[0];
        q->yy += m[1] * n[1];
        q->zz += m[2] * n[2];
        q->xy += m[0] * n[1];
        q->xz += m[0] * n[2];
        q->yz += m[1] * n[2];
    }
}

// What it costs to remove a face with nothing in its place: its area times its squared width, which is set too.
static inline float loss_cost(const Tables& tables, uint32_t face, float& width_squared) {
    const uint32_t* ends = tables.faces[face].points;
    const Point &a = tables.points[ends[0]], &b = tables.points[ends[1]], &c = tables.points[ends[2]];
    const float u[3] = {b.x - a.x, b.y - a.y, b.z - a.z}, v[3] = {c.x - a.x, c.y - a.y, c.z - a.z};
    const auto squared = [](float x, float y, float z) { return x * x + y * y + z * z; };
    const auto larger = [](float x, float y) { return x > y ? x : y; };
    width_squared = larger(larger(squared(u[0], u[1], u[2]), squared(v[0], v[1], v[2])),
                           squared(u[0] - v[0], u[1] - v[1], u[2] - v[2]));
    return 0.5f * width_squared *
           sqrtf(squared(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]));
}

// Gives `point` these corners, followed by a block's worth of no_corner. If its own blocks are too few, it takes
// more from the chain that starts at `spare`.
static inline void set_corners(const Tables& tables, uint32_t point, const uint32_t* corners, uint32_t count,
                               uint32_t spare) {
    uint32_t block = point;
    std::memcpy(tables.blocks + block, corners, sizeof(Block));
    for (uint32_t done = kBlockSlots; done < count; done += kBlockSlots) {
        const uint32_t next = tables.links[block] == kNone ? spare : tables.links[block];
        block = tables.links[block] = next;
        std::memcpy(tables.blocks + block, corners + done, sizeof(Block));
    }
    tables.links[block] = kNone;
    tables.clusters[point].count = count;
}

// Ends a merge: `corners` are the survivors of both points.
static inline void join(Tables& tables, uint8_t round, uint32_t point, uint32_t target, const uint32_t* corners,
                        uint32_t count) {
    absorb(tables.clusters[target], tables.points[target], tables.clusters[point], tables.points[point]);
    const float error = plane_error(tables.clusters[target]);
    tables.largest_plane_error = error > tables.largest_plane_error ? error : tables.largest_plane_error;
    tables.clusters[target].target = kNone;
    tables.points[point].parent = target;
    tables.keys[point] = kNever;
    // A cluster that has grown costs more to move, so it may rest before it is rated again.
    constexpr int kRestRounds = 3;
    const int rested = round + kRestRounds < kLastRound ? round + kRestRounds : kLastRound;
    const int key = tables.keys[target];
    tables.keys[target] = uint8_t(key > rested && key != kNever ? key : rested);
    tables.merged[tables.merged_count++] = point;
    tables.flags[target] = uint8_t((tables.flags[target] & ~kStuck) | (tables.flags[point] & kOnBorder));
    set_corners(tables, target, corners, count, point);
}

} // namespace visc::simplifier
