// The data that the kernels and the baseline code share. Plain structs alone: see cmake/Kernels.cmake.
// docs/safety.md says why each margin is enough.
#pragma once

#include <cfloat>
#include <cstddef>
#include <cstdint>

namespace visc::raster {

constexpr float kRounding = FLT_EPSILON / 2; // the largest relative error of one float operation
constexpr float kEmpty = -FLT_MAX;           // the nearness of nothing

// ---- The grid ----

// A pixel is split into cells. A tile is 8 x 4 cells, so that its coverage is one 32-bit mask. A
// strip is a column 32 cells wide; in it, entry 4 * band + i belongs to tile i of a band of 4 rows.
constexpr int kCellsAcross = 4; // cells along a row are bits of one word, so they cost the least
constexpr int kCellsUp = 2;
// Errors are measured in rows. A row is as high as this many cells are wide.
constexpr float kCellAspect = float(kCellsAcross) / kCellsUp;
constexpr int kTileWidth = 8;
constexpr int kTileHeight = 4;
constexpr int kStripWidth = 32;
constexpr int kMostLanes = 16;

// Both ends are included.
struct CellRect {
    int32_t left, bottom, right, top;
};

constexpr CellRect kNoCells = {1 << 30, 1 << 30, -1, -1};

// Depth is stored as nearness: 1 / depth in a perspective view and -depth in an orthographic one.
// Both are linear across a face on screen.
struct Grid {
    CellRect window;  // the part to work on, which starts a strip; y points up
    int rows;         // entries in a strip: the height, rounded up to kMostLanes
    float guard;      // rows; faces that reach farther from the origin are clipped
    float margin;     // rows; more than any point's error on screen
    float size_share; // of a picture of the default size, along each side, and at most 1: scales what is too small to
                      // draw
    float* floor;     // all of the tile is covered at least this near
    float* layer;     // and the cells of `mask` at least this near; FLT_MAX when there are none
    uint32_t* mask;
    const uint32_t* beyond; // cells past the picture's edge
    // One sheet on its way into the picture. Clean between sheets.
    uint32_t* touched;
    uint32_t* cut;
    float* farthest;
};

// The least floor in squares of patches, at every place: level n has squares of 2^n patches a side.
// A patch is one strip wide and 8 rows high.
constexpr int kPatchRows = 8;
constexpr int kSummaryLevels = 5;

struct Summary {
    float* floors; // level * level_size + strip * column_size + patch
    int column_size, level_size;
};

// ---- Prepared meshes ----

constexpr int kPacketFaces = 16;
constexpr int kGroupPackets = 16;
constexpr int kGroupFaces = kPacketFaces * kGroupPackets;

// A convex quad, counter-clockwise. A triangle repeats its third corner.
struct alignas(16) Quad {
    float x[4], y[4], z[4];
};

// Each face's normal, and the normal's product with a point of the face.
struct alignas(64) PlanePacket {
    float plane[4][kPacketFaces];
};

// The box of each packet in a group.
struct alignas(64) BoxGroup {
    float low[3][kGroupPackets];
    float high[3][kGroupPackets];
    float worth[2][kGroupPackets]; // the most of its faces; the second if they may close a gap
};

struct FaceGroup {
    const Quad* quads;
    const PlanePacket* planes;
    const BoxGroup* boxes;
    const int32_t* links; // four for each face; the kernels only fetch them ahead
    uint32_t count;       // faces
};

// ---- Views ----

// In a perspective view, a face is left out unless it is nearer than the picture by this factor somewhere.
constexpr float kDiscount = 0.875F;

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
    // A point that is n rows from the origin is off by at most (error + n * error_growth) / w rows.
    float error, error_growth;
    float least_w;     // nearer than this, floats are too coarse
    float facing;      // 1, or -1 where front faces wind clockwise on screen
    float eye[4];      // a face may be seen if its plane's product with this is not negative
    float least_worth; // at a w of 1; packets that are worth less are left out
    bool closes_gaps;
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

// Boxes on screen. A box that cannot be placed covers the window, infinitely near.
struct alignas(64) BoxRects {
    int32_t left[kMostLanes], bottom[kMostLanes], right[kMostLanes], top[kMostLanes];
    float nearness[kMostLanes];
};

constexpr int kBlockSlots = 16;

// A slot holds one convex face on screen.
struct alignas(64) SlotBlock {
    float x[4][kBlockSlots], y[4][kBlockSlots];
    float area[kBlockSlots];
    // In row r its cells start at the largest slope * r + left, and end before the least slope * r + right.
    float slope[4][kBlockSlots], left[4][kBlockSlots], right[4][kBlockSlots];
    int32_t first_column[kBlockSlots], last_column[kBlockSlots], first_row[kBlockSlots], last_row[kBlockSlots];
    // Over the tile that starts at cell x, y, it is at least as near as this plane, and as `least`.
    float along_x[kBlockSlots], along_y[kBlockSlots], at_origin[kBlockSlots], least[kBlockSlots];
};

// Counter-clockwise faces that are on screen already.
struct alignas(64) PieceBlock {
    float x[4][kBlockSlots], y[4][kBlockSlots], nearness[4][kBlockSlots];
};

// What became of a face that was projected.
enum Verdict : int32_t {
    kUnseen = 0,
    kForward = 1,  // counter-clockwise on screen
    kReversed = 2, // clockwise
    kAwkward = 4   // too near or too far off screen for floats
};

// The faces of a group that are not turned away, in the order of their slots.
struct alignas(64) ProjectedGroup {
    int32_t faces[kGroupFaces + kMostLanes];
    int32_t verdicts[kGroupFaces];
    uint32_t count;
    bool any_awkward;
};

// ---- Sheets ----

struct alignas(16) Segment {
    float x0, y0, x1, y1;
};

// A sheet's own slots come first. The rest overlap earlier sheets, and matter only beside its own.
struct SheetEnd {
    uint32_t own_slot, slot, edge;
};

// The slots of several sheets, and their open edges. There is room to read kMostLanes edges too many.
struct SheetList {
    const SlotBlock* blocks;
    const uint32_t* slots;
    const Segment* edges;
    const SheetEnd* ends;
    uint32_t count;
};

} // namespace visc::raster
