// The data that the kernels and the baseline code share. Plain structs alone: see cmake/Kernels.cmake.
// docs/safety.md says why each margin is enough.
#pragma once

#include <cfloat>
#include <cstddef>
#include <cstdint>

namespace visc {

constexpr float kRounding = FLT_EPSILON / 2; // the largest relative error of one float operation
constexpr float kEmpty = -FLT_MAX;           // the nearness of nothing

// ---- The grid ----

// A pixel is split into cells. A tile is 8 x 4 cells, so that its coverage is one 32-bit mask. A
// strip is a column 32 cells wide; in it, entry 4 * band + i belongs to tile i of a band of 4 rows.
constexpr int kTileWidth = 8;
constexpr int kTileHeight = 4;
constexpr int kStripWidth = 32;
constexpr int kMostLanes = 16;

// Both ends are included.
struct CellRect {
    int32_t left, bottom, right, top;
};

constexpr CellRect kNoCells = {INT32_MAX, INT32_MAX, -1, -1};

// Depth is stored as nearness: 1 / depth in a perspective view and -depth in an orthographic one.
// Both are linear across a face on screen.
struct Grid {
    CellRect window; // the part to work on, which starts a strip; y points up
    int rows;        // entries in a strip: the height, rounded up to kMostLanes
    float guard;     // cells; faces that reach farther from the origin are clipped
    float margin;    // cells; more than any point's error on screen
    float* floor;    // all of the tile is covered at least this near
    float* layer;    // and the cells of `mask` at least this near; FLT_MAX when there are none
    uint32_t* mask;
    const uint32_t* beyond; // cells past the picture's edge
    // One sheet on its way into the picture. Clean between sheets.
    uint32_t* touched;
    uint32_t* cut;
    float* farthest;
};

// ---- Prepared meshes ----

constexpr int kPacketFaces = 16;

// Convex quads, counter-clockwise. A triangle repeats its third corner.
struct alignas(64) Packet {
    float corners[4][3][kPacketFaces];
};

// Sixteen boxes.
struct alignas(64) BoxPacket {
    float low[3][kMostLanes];
    float high[3][kMostLanes];
};

// ---- Views ----

// A linear function of position.
struct Row {
    float x, y, z, offset;
};

// Takes a point to x / w and y / w in cells, where w is its depth, or 1 in an orthographic view.
struct Projection {
    Row x, y, depth;
    Row near_plane; // positive on the drawn side
    bool orthographic;
};

// Rows for points within a known box, and bounds on their rounding.
struct MeshProjection {
    Projection rows; // depth is pushed back, and the near plane forward, by their own errors
    // A point that is n cells from the origin is off by at most (error + n * error_growth) / w cells.
    float error, error_growth;
    float least_w; // nearer than this, floats are too coarse
    float facing;  // 1, or -1 where front faces wind clockwise on screen
    bool double_sided;
    bool near_plane_cuts;
};

// Rows for world boxes of any size.
struct BoxProjection {
    Projection rows;
    float origin[3];      // the rows take positions relative to this
    float least_nearness; // under a depth clamp, all that is deeper ties
    float longest_reach;  // from the origin; any farther, a product could overflow
    bool depth_clamp;
    // Times a point's distance from the origin, plus the offset's own share, these bound a row's error.
    float screen_error, screen_error_offset, depth_error, depth_error_offset, near_error, near_error_offset;
};

// ---- Faces on screen ----

struct alignas(64) ScreenPacket {
    float x[4][kPacketFaces], y[4][kPacketFaces], nearness[4][kPacketFaces];
    float area[kPacketFaces];
};

// A bit for each face of a packet.
struct PacketVerdict {
    uint32_t drawn;
    uint32_t reversed; // drawn, and clockwise on screen
    uint32_t awkward;  // too near or too far off screen for floats; none of these are in `drawn`
};

// Boxes on screen. A box that cannot be placed covers the window, infinitely near.
struct alignas(64) BoxRects {
    int32_t left[kMostLanes], bottom[kMostLanes], right[kMostLanes], top[kMostLanes];
    float nearness[kMostLanes];
};

// ---- Sheets on their way into the picture ----

constexpr int kQueueFaces = 64;
constexpr int kQueueEdges = 128;

enum class Step : uint32_t {
    kAdd,   // the sheet goes on in the next queue
    kMerge, // the sheet is complete
    kSolid  // one face, which goes straight into the picture
};

struct Stretch {
    uint32_t face_end, edge_end;
    Step step;
};

// Convex counter-clockwise faces and open edges, sheet after sheet.
struct alignas(64) SheetQueue {
    float x[4][kQueueFaces], y[4][kQueueFaces], nearness[4][kQueueFaces];
    float solid[kQueueFaces]; // 1 for the face of a kSolid stretch, or else 0
    float edge_x[2][kQueueEdges], edge_y[2][kQueueEdges];
    Stretch stretches[kQueueFaces + 2];
    uint32_t face_count, edge_count, stretch_count;
    CellRect dirty; // of an unfinished sheet
};

} // namespace visc
