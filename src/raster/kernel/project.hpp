// Puts a mesh's faces on screen, and finds the ones worth drawing.
#pragma once

#include "raster/kernel/boxes.hpp"

namespace visc::VISC_ISA {

VISC_INLINE Floats apply(const Row& row, Floats x, Floats y, Floats z) {
    return (x * row.x + row.offset) + y * row.y + z * row.z;
}

VISC_INLINE Floats least_of(const Floats* values) { return min(min(values[0], values[1]), min(values[2], values[3])); }
VISC_INLINE Floats most_of(const Floats* values) { return max(max(values[0], values[1]), max(values[2], values[3])); }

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

template <bool Orthographic>
VISC_INLINE void project_lanes(const Grid& grid, const MeshProjection& projection, const Packet& packet, int first,
                               ScreenPacket& screen, BoxRects& rects, PacketVerdict& verdict) {
    const Projection& rows = projection.rows;
    Floats clip_x[4], clip_y[4], w[4], x[4], y[4], nearness[4];
    FloatMask drawn_side(true), clipped_side(true);
    for (int i = 0; i < 4; ++i) {
        const auto& corner = packet.corners[i];
        const Floats px = load(corner[0] + first), py = load(corner[1] + first), pz = load(corner[2] + first);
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
        store(screen.x[i] + first, x[i]);
        store(screen.y[i] + first, y[i]);
        store(screen.nearness[i] + first, nearness[i]);
    }
    const Floats left = least_of(x), right = most_of(x), bottom = least_of(y), top = most_of(y);
    const Floats nearest = most_of(nearness);
    const Floats reach = max(max(right, top), -min(left, bottom));
    const FloatMask plain = drawn_side & (least_of(w) > projection.least_w) & (reach < grid.guard);
    if (!xsimd::all(plain)) {
        FloatMask awkward = without(!plain, faces_beside(grid, clip_x, clip_y, w));
        if (projection.near_plane_cuts) awkward = without(awkward, clipped_side);
        verdict.awkward |= lane_bits(awkward) << first;
    }

    Floats dx[4], dy[4], turn[4];
    for (int i = 0; i < 4; ++i) {
        dx[i] = x[(i + 1) & 3] - x[i];
        dy[i] = y[(i + 1) & 3] - y[i];
    }
    for (int i = 0; i < 4; ++i) turn[i] = dx[(i + 3) & 3] * dy[i] - dy[(i + 3) & 3] * dx[i];
    const Floats area = (turn[1] + turn[3]) * 0.5F;
    // A triangle has no turn at its repeated corner.
    const auto& third = packet.corners[2];
    const auto& fourth = packet.corners[3];
    const FloatMask triangle = (load(third[0] + first) == load(fourth[0] + first)) &
                               (load(third[1] + first) == load(fourth[1] + first)) &
                               (load(third[2] + first) == load(fourth[2] + first));
    turn[2] = select(triangle, turn[1], turn[2]);
    turn[3] = select(triangle, turn[1], turn[3]);
    const Floats error = reach * projection.error_growth + projection.error;
    const Floats point_error = Orthographic ? error : error * nearest;
    const Floats doubt = ((right - left) + (top - bottom) + 1.0F) * (point_error * 4.0F);
    const FloatMask forward = least_of(turn) > doubt, backward = most_of(turn) < -doubt;
    FloatMask drawn = projection.double_sided ? forward | backward : projection.facing > 0 ? forward : backward;

    drawn = without(drawn & plain, store_rects(grid, {left, bottom, right, top}, rects, first));
    store(rects.nearness + first, nearest);
    store(screen.area + first, abs(area));
    verdict.drawn |= lane_bits(drawn) << first;
    verdict.reversed |= lane_bits(backward) << first;
}

// Returns a bit for each packet whose box may show. A mistake here costs culling, never safety.
inline uint32_t packets_showing(const Grid& grid, const MeshProjection& projection, const BoxPacket& boxes, int count) {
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
        store(rects.nearness + first, rows.orthographic ? -nearest : Floats(1) / nearest);
        if (!xsimd::all(placed)) off = off | without(beside_window(grid, rows, low, high, 0), placed);
        on_screen |= lane_bits(!off) << first;
        unplaced |= lane_bits(!placed) << first;
    }
    on_screen &= (1U << count) - 1;
    for (uint32_t left = on_screen & ~unplaced; left; left &= left - 1)
        if (!rect_shows(grid, rects, lowest_bit(left))) on_screen ^= 1U << lowest_bit(left);
    return on_screen;
}

template <bool Orthographic>
PacketVerdict project_packet(const Grid& grid, const MeshProjection& projection, const Packet& packet,
                             ScreenPacket& screen) {
    PacketVerdict verdict{};
    BoxRects rects;
    for (int first = 0; first < kPacketFaces; first += kLanes)
        project_lanes<Orthographic>(grid, projection, packet, first, screen, rects, verdict);
    for (uint32_t left = verdict.drawn; left; left &= left - 1)
        if (!rect_shows(grid, rects, lowest_bit(left))) verdict.drawn ^= 1U << lowest_bit(left);
    return verdict;
}

inline uint32_t project_mesh(const Grid& grid, const MeshProjection& projection, const Packet* packets,
                             const BoxPacket* boxes, uint32_t count, ScreenPacket* screen, PacketVerdict* verdicts,
                             uint32_t* found) {
    uint32_t found_count = 0;
    for (uint32_t first = 0; first < count; first += kMostLanes) {
        const int group = lesser(int(count - first), kMostLanes);
        uint32_t showing = count == 1 ? 1 : packets_showing(grid, projection, boxes[first / kMostLanes], group);
        for (; showing; showing &= showing - 1) {
            const uint32_t index = first + lowest_bit(showing);
            const PacketVerdict verdict = projection.rows.orthographic
                                              ? project_packet<true>(grid, projection, packets[index], screen[index])
                                              : project_packet<false>(grid, projection, packets[index], screen[index]);
            verdicts[found_count] = verdict;
            found[found_count] = index;
            found_count += (verdict.drawn | verdict.awkward) != 0;
        }
    }
    return found_count;
}

} // namespace visc::VISC_ISA
