// Puts a mesh's faces on screen, and finds the ones worth drawing.
#pragma once

#include "raster/kernel/boxes.hpp"
#include "raster/kernel/setup.hpp"

namespace visc::raster::VISC_ISA {

VISC_INLINE Floats apply(const Row& row, Floats x, Floats y, Floats z) {
    return (x * row.x + row.offset) + y * row.y + z * row.z;
}

constexpr float kLeastTested = 16; // cells; a smaller face costs less to draw than to test

// Faces with all four corners past one side of the window, which holds behind the eye too.
VISC_INLINE FloatMask faces_beside(const Grid& grid, const Floats* x, const Floats* y, const Floats* w) {
    FloatMask left(true), right(true), below(true), above(true);
    for (int i = 0; i < 4; ++i) {
        left = left & (x[i] < w[i] * float(grid.window.left - 1));
        right = right & (x[i] > w[i] * float(grid.window.right + 2));
        below = below & (y[i] < w[i] * float(grid.window.bottom - 1));
        above = above & (y[i] > w[i] * float(grid.window.top + 2));
    }
    return left | right | below | above;
}

// Returns the faces' verdicts, having filled their slots.
template <bool Orthographic>
VISC_INLINE Ints project_lanes(const Grid& grid, const MeshProjection& projection, const Quad* quads,
                               const int32_t* faces, SlotBlock& block, int first, bool& any_awkward, float* nearests,
                               uint32_t& large) {
    const Projection& rows = projection.rows;
    Floats local[3][4];
    load_fours([&](int lane) -> const void* { return quads[faces[lane]].x; }, local[0]);
    load_fours([&](int lane) -> const void* { return quads[faces[lane]].y; }, local[1]);
    load_fours([&](int lane) -> const void* { return quads[faces[lane]].z; }, local[2]);
    const FloatMask triangle =
        (local[0][2] == local[0][3]) & (local[1][2] == local[1][3]) & (local[2][2] == local[2][3]);
    Floats clip_x[4], clip_y[4], w[4], x[4], y[4], nearness[4];
    FloatMask drawn_side(true), clipped_side(true);
    for (int i = 0; i < 4; ++i) {
        const Floats px = local[0][i], py = local[1][i], pz = local[2][i];
        const Floats depth = apply(rows.depth, px, py, pz);
        clip_x[i] = apply(rows.x, px, py, pz);
        clip_y[i] = apply(rows.y, px, py, pz);
        w[i] = Orthographic ? Floats(1) : depth;
        nearness[i] = Orthographic ? -depth : Floats(1) / max(depth, Floats(projection.least_w));
        x[i] = Orthographic ? clip_x[i] : clip_x[i] * nearness[i];
        y[i] = Orthographic ? clip_y[i] : clip_y[i] * nearness[i];
        if (projection.near_plane_cuts) {
            const FloatMask drawn = apply(rows.near_plane, px, py, pz) > 0;
            drawn_side = drawn_side & drawn;
            clipped_side = without(clipped_side, drawn);
        }
        store(block.x[i] + first, x[i]);
        store(block.y[i] + first, y[i]);
    }
    const Floats left = least_of(x), right = most_of(x), bottom = least_of(y), top = most_of(y);
    const Floats nearest = most_of(nearness);
    constexpr float kCellWidth = 1.0F / kCellAspect;
    const Floats reach = max(max(right, -left) * kCellWidth, max(top, -bottom));
    const FloatMask plain = drawn_side & (least_of(w) > projection.least_w) & (reach < grid.guard);
    FloatMask awkward(false);
    if (!xsimd::all(plain)) {
        awkward = without(!plain, faces_beside(grid, clip_x, clip_y, w));
        if (projection.near_plane_cuts) awkward = without(awkward, clipped_side);
        any_awkward |= xsimd::any(awkward);
    }

    Floats dx[4], dy[4], turn[4];
    for (int i = 0; i < 4; ++i) {
        dx[i] = x[(i + 1) & 3] - x[i];
        dy[i] = y[(i + 1) & 3] - y[i];
    }
    for (int i = 0; i < 4; ++i) turn[i] = dx[(i + 3) & 3] * dy[i] - dy[(i + 3) & 3] * dx[i];
    const Floats area = (turn[1] + turn[3]) * 0.5F;
    // A triangle has no turn at its repeated corner.
    turn[2] = select(triangle, turn[1], turn[2]);
    turn[3] = select(triangle, turn[1], turn[3]);
    const Floats error = reach * projection.error_growth + projection.error;
    const Floats point_error = Orthographic ? error : error * nearest;
    const Floats doubt = ((right - left) * kCellWidth + (top - bottom) + 1.0F) * (point_error * (4.0F * kCellAspect));
    const FloatMask forward = least_of(turn) > doubt, backward = most_of(turn) < -doubt;
    FloatMask drawn = projection.double_sided ? forward | backward : projection.facing > 0 ? forward : backward;

    const CellRect& window = grid.window;
    drawn = drawn & plain & (right >= float(window.left)) & (left <= float(window.right + 1)) &
            (top >= float(window.bottom)) & (bottom <= float(window.top + 1));
    store(block.area + first, abs(area));
    if (xsimd::any(drawn)) set_up_faces(grid, x, y, nearness, backward, block, first);
    store(nearests, Orthographic ? nearest : nearest * kDiscount);
    large = lane_bits(drawn & ((right - left) * (top - bottom) > kLeastTested));
    return choose(drawn, choose(backward, Ints(kReversed), Ints(kForward)),
                  choose(awkward, Ints(kAwkward), Ints(kUnseen)));
}

// Returns a bit for each packet whose box may show. A mistake here costs culling, never safety.
inline uint32_t packets_showing(const Grid& grid, const MeshProjection& projection, const BoxGroup& boxes, int count) {
    const Projection& rows = projection.rows;
    BoxRects rects;
    uint32_t on_screen = 0, unplaced = 0;
    for (int first = 0; first < count; first += kLanes) {
        Floats low[3], high[3];
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = load(boxes.low[axis] + first);
            high[axis] = load(boxes.high[axis] + first);
        }
        const RowTerms depth(rows.depth, low, high);
        const Floats nearest = depth.least();
        const FloatMask placed = rows.orthographic ? FloatMask(true) : nearest > projection.least_w;
        const ScreenBounds bounds = project_corners(rows, low, high, depth);
        FloatMask off = store_rects(grid, or_everywhere(placed, bounds, 0), rects, first);
        store(rects.nearness + first, rows.orthographic ? -nearest : Floats(kDiscount) / nearest);
        off = off | (load(boxes.worth[projection.closes_gaps] + first) <
                     (rows.orthographic ? Floats(1) : nearest) * projection.least_worth);
        if (!xsimd::all(placed)) off = off | without(beside_window(grid, rows, low, high, 0), placed);
        on_screen |= lane_bits(!off) << first;
        unplaced |= lane_bits(!placed) << first;
    }
    on_screen &= (1U << count) - 1;
    for (uint32_t left = on_screen & ~unplaced; left; left &= left - 1)
        if (!rect_shows(grid, rects, lowest_bit(left))) on_screen ^= 1U << lowest_bit(left);
    return on_screen;
}

// Lists the faces that are not turned away, and repeats the last to fill a batch.
VISC_INLINE uint32_t list_facing(const MeshProjection& projection, const FaceGroup& group, uint32_t packets,
                                 int32_t* faces) {
    const float* eye = projection.eye;
    int32_t* end = faces;
    for (; packets; packets &= packets - 1) {
        const auto packet = int(lowest_bit(packets));
        const auto& plane = group.planes[packet].plane;
        for (int first = 0; first < kPacketFaces; first += kLanes) {
            const Floats side = (load(plane[0] + first) * eye[0] + load(plane[1] + first) * eye[1]) +
                                (load(plane[2] + first) * eye[2] + load(plane[3] + first) * eye[3]);
            end = append_lanes(end, packet * kPacketFaces + first, lane_bits(side >= 0));
        }
    }
    if (end != faces) store(end, Ints(end[-1]));
    return uint32_t(end - faces);
}

template <bool Orthographic>
void project_faces(const Grid& shared_grid, const MeshProjection& projection, const Quad* quads, SlotBlock* blocks,
                   ProjectedGroup& projected) {
    const Grid grid = shared_grid;
    float nearest[kGroupFaces];
    int32_t large_faces[kGroupFaces + kMostLanes];
    int32_t* end = large_faces;
    const auto count = int(projected.count);
    for (int first = 0; first < count; first += kLanes) {
        uint32_t large = 0;
        store(projected.verdicts + first,
              project_lanes<Orthographic>(grid, projection, quads, projected.faces + first, blocks[first / kBlockSlots],
                                          first % kBlockSlots, projected.any_awkward, nearest + first, large));
        end = append_lanes(end, first, large & ((1U << lesser(count - first, kLanes)) - 1));
    }
    for (const int32_t* slot = large_faces; slot != end; ++slot) {
        const SlotBlock& block = blocks[uint32_t(*slot) / kBlockSlots];
        const uint32_t i = uint32_t(*slot) % kBlockSlots;
        const bool shows = rect_shows(grid, block.first_column[i], block.first_row[i], block.last_column[i],
                                      block.last_row[i], nearest[*slot]);
        projected.verdicts[*slot] &= -int32_t(shows);
    }
}

inline void project_group(const Grid& grid, const MeshProjection& projection, const FaceGroup& group, SlotBlock* blocks,
                          ProjectedGroup& projected) {
    const int packets = int(group.count + kPacketFaces - 1) / kPacketFaces;
    const uint32_t showing = packets == 1 ? 1 : packets_showing(grid, projection, *group.boxes, packets);
    for (uint32_t left = showing; left; left &= left - 1)
        prefetch(group.planes + lowest_bit(left), sizeof(PlanePacket));
    for (uint32_t left = showing; left; left &= left - 1) {
        const size_t first = size_t(kPacketFaces) * lowest_bit(left);
        prefetch(group.quads + first, kPacketFaces * sizeof(Quad));
        prefetch(group.links + 4 * first, kPacketFaces * 4 * sizeof(int32_t));
    }
    projected.count = list_facing(projection, group, showing, projected.faces);
    projected.any_awkward = false;
    if (projection.rows.orthographic)
        project_faces<true>(grid, projection, group.quads, blocks, projected);
    else
        project_faces<false>(grid, projection, group.quads, blocks, projected);
}

} // namespace visc::raster::VISC_ISA
