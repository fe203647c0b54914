// Tests a rectangle of cells against the picture.
#pragma once

#include "raster/kernel/lanes.hpp"

namespace visc::raster::VISC_ISA {

VISC_INLINE int first_row_group(int row) { return row & -kLanes; }

// Which of a group's rows lie from `first` to `last`.
VISC_INLINE IntMask rows_outside(Ints rows, Ints first, Ints last) { return (rows < first) | (rows > last); }

// The first column of the first strip in which the rectangle shows, or -1.
VISC_INLINE int first_showing(const Grid& grid, int left, int bottom, int right, int top, float nearness) {
    const Floats near(nearness);
    const Ints lane_row = load(kLaneRow), first_row(bottom), last_row(top);
    int x = left & -kStripWidth;
    do {
        const Ints columns = bits_between(Ints(left - x), Ints(right + 1 - x));
        const ptrdiff_t strip = ptrdiff_t(unsigned(x) / kStripWidth) * grid.rows;
        int row = first_row_group(bottom);
        do {
            const Ints cells = rows_to_tiles(clear_lanes(columns, rows_outside(lane_row + row, first_row, last_row)));
            const Ints masked =
                clear_lanes(load(grid.mask + strip + row), for_ints(near >= load(grid.layer + strip + row)));
            if (xsimd::any(without(near >= load(grid.floor + strip + row), none(without(cells, masked))))) return x;
            row += kLanes;
        } while (row <= top);
        x += kStripWidth;
    } while (x <= right);
    return -1;
}

VISC_INLINE bool rect_shows(const Grid& grid, int left, int bottom, int right, int top, float nearness) {
    return first_showing(grid, left, bottom, right, top, nearness) >= 0;
}

VISC_INLINE bool rect_shows(const Grid& grid, const BoxRects& rects, uint32_t index) {
    return rect_shows(grid, rects.left[index], rects.bottom[index], rects.right[index], rects.top[index],
                      rects.nearness[index]);
}

struct ScreenBounds {
    Floats left, bottom, right, top;
};

// Grows the bounds of the lanes that are `placed` by the margin, and the others without end.
VISC_INLINE ScreenBounds or_everywhere(FloatMask placed, const ScreenBounds& bounds, Floats margin) {
    const Floats most(FLT_MAX), least(-FLT_MAX);
    return {select(placed, bounds.left - margin * kCellAspect, least), select(placed, bounds.bottom - margin, least),
            select(placed, bounds.right + margin * kCellAspect, most), select(placed, bounds.top + margin, most)};
}

// Stores the cells of the window that the bounds touch. Returns the lanes that touch none.
VISC_INLINE FloatMask store_rects(const Grid& grid, const ScreenBounds& bounds, BoxRects& rects, int first) {
    const Floats x0{float(grid.window.left)}, x1{float(grid.window.right)};
    const Floats y0{float(grid.window.bottom)}, y1{float(grid.window.top)};
    store(rects.left + first, xsimd::to_int(clamp(bounds.left, x0, x1)));
    store(rects.right + first, xsimd::to_int(clamp(bounds.right, x0, x1)));
    store(rects.bottom + first, xsimd::to_int(clamp(bounds.bottom, y0, y1)));
    store(rects.top + first, xsimd::to_int(clamp(bounds.top, y0, y1)));
    return (bounds.right < x0) | (bounds.left > x1 + 1) | (bounds.top < y0) | (bounds.bottom > y1 + 1);
}

} // namespace visc::raster::VISC_ISA
