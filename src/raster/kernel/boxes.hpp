// Puts boxes on screen, and tests them.
#pragma once

#include <cstring>

#include "raster/kernel/rects.hpp"

namespace visc::VISC_ISA {

// A row's value at the corners of a box, as a sum of one term for each axis.
struct RowTerms {
    Floats x[2], y[2], z[2];

    VISC_INLINE RowTerms(const Row& row, const Floats* low, const Floats* high)
        : x{low[0] * row.x + row.offset, high[0] * row.x + row.offset},
          y{low[1] * row.y, high[1] * row.y},
          z{low[2] * row.z, high[2] * row.z} {}

    VISC_INLINE Floats at(int corner) const { return x[corner & 1] + y[corner >> 1 & 1] + z[corner >> 2]; }
    VISC_INLINE Floats least() const { return min(x[0], x[1]) + min(y[0], y[1]) + min(z[0], z[1]); }
    VISC_INLINE Floats most() const { return max(x[0], x[1]) + max(y[0], y[1]) + max(z[0], z[1]); }
};

VISC_INLINE ScreenBounds project_corners(const Projection& rows, const Floats* low, const Floats* high,
                                         const RowTerms& depth) {
    const RowTerms x(rows.x, low, high), y(rows.y, low, high);
    if (rows.orthographic) return {x.least(), y.least(), x.most(), y.most()};
    ScreenBounds bounds{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
#if defined(__GNUC__)
#pragma GCC unroll 8
#endif
    for (int corner = 0; corner < 8; ++corner) {
        const Floats scale = Floats(1) / depth.at(corner);
        const Floats column = x.at(corner) * scale, row = y.at(corner) * scale;
        bounds = {min(bounds.left, column), min(bounds.bottom, row), max(bounds.right, column), max(bounds.top, row)};
    }
    return bounds;
}

// Boxes wholly past one side of the window, by more than `error`. Works behind the eye too.
VISC_INLINE FloatMask beside_window(const Grid& grid, const Projection& rows, const Floats* low, const Floats* high,
                                    Floats error) {
    const Row w = rows.orthographic ? Row{0, 0, 0, 1} : rows.depth;
    const auto past = [&](const Row& row, int cell) {
        const auto at = float(cell);
        return RowTerms({row.x - at * w.x, row.y - at * w.y, row.z - at * w.z, row.offset - at * w.offset}, low, high);
    };
    return (past(rows.x, grid.window.left).most() < -error) | (past(rows.x, grid.window.right + 1).least() > error) |
           (past(rows.y, grid.window.bottom).most() < -error) | (past(rows.y, grid.window.top + 1).least() > error);
}

// Reads six floats from each of `count` boxes. Lanes past the end repeat the last box.
VISC_INLINE void read_boxes(const unsigned char* boxes, size_t stride, int count, Floats* values) {
    alignas(64) float fields[6][kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
        const unsigned char* box = boxes + size_t(lesser(lane, count - 1)) * stride;
        for (int field = 0; field < 6; ++field) std::memcpy(&fields[field][lane], box + size_t(4 * field), 4);
    }
    for (int field = 0; field < 6; ++field) values[field] = load(fields[field]);
}

struct Placed {
    uint32_t off_screen, unplaced; // a bit for each lane; `unplaced` ones are never hidden
};

VISC_INLINE Placed place_lanes(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes,
                               size_t stride, int count, BoxRects& rects, int first) {
    const Projection& rows = projection.rows;
    Floats values[6];
    read_boxes(boxes, stride, count, values);
    Floats *low = values, *high = values + 3;
    FloatMask sound = (low[0] <= high[0]) & (low[1] <= high[1]) & (low[2] <= high[2]);
    Floats reach(0);
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] -= projection.origin[axis];
        high[axis] -= projection.origin[axis];
        reach = max(reach, max(high[axis], -low[axis]));
    }
    sound = sound & (reach < projection.longest_reach);

    const RowTerms depth(rows.depth, low, high);
    const Floats screen_error = reach * projection.screen_error + projection.screen_error_offset;
    const Floats near_error = reach * projection.near_error + projection.near_error_offset;
    const Floats nearest = depth.least() - (reach * projection.depth_error + projection.depth_error_offset);
    const RowTerms near_plane(rows.near_plane, low, high);
    const Floats inverse = rows.orthographic ? Floats(1) : Floats(1) / nearest;
    const Floats margin = screen_error * inverse;
    // The margin holds for points near the window. With it small, the others are surely off screen.
    const FloatMask placed = sound & (near_plane.least() > near_error) & (margin > 0) & (margin < 64.0F);

    const ScreenBounds bounds = project_corners(rows, low, high, depth);
    FloatMask off = store_rects(grid, or_everywhere(placed, bounds, margin), rects, first);
    const Floats nearness = rows.orthographic ? -nearest : inverse;
    store(rects.nearness + first, select(placed, max(nearness, Floats(projection.least_nearness)), Floats(FLT_MAX)));
    if (xsimd::all(placed)) return {lane_bits(off), 0};

    const FloatMask short_of_near = near_plane.most() < -near_error;
    FloatMask beside = short_of_near & beside_window(grid, rows, low, high, screen_error);
    if (!projection.depth_clamp) beside = short_of_near;
    off = off | (sound & beside);
    return {lane_bits(off), lane_bits(!placed)};
}

inline uint32_t place_boxes(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes,
                            size_t stride, uint32_t count, BoxRects& rects) {
    uint32_t off_screen = 0;
    for (int first = 0; first < int(count); first += kLanes)
        off_screen |=
            place_lanes(grid, projection, boxes + size_t(first) * stride, stride, int(count) - first, rects, first)
                .off_screen
            << first;
    return ~off_screen & ((1U << count) - 1);
}

inline bool rect_visible(const Grid& grid, const CellRect& rect, float nearness) {
    return rect_shows(grid, rect.left, rect.bottom, rect.right, rect.top, nearness);
}

inline void test_boxes(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes, size_t stride,
                       uint32_t count, uint8_t* visible) {
    BoxRects rects;
    for (size_t first = 0; first < count; first += kLanes) {
        const int lanes = count - first < kLanes ? int(count - first) : kLanes;
        const Placed placed = place_lanes(grid, projection, boxes + first * stride, stride, lanes, rects, 0);
        for (int lane = 0; lane < lanes; ++lane)
            visible[first + size_t(lane)] = !(placed.off_screen >> lane & 1) &&
                                            (placed.unplaced >> lane & 1 || rect_shows(grid, rects, uint32_t(lane)));
    }
}

} // namespace visc::VISC_ISA
