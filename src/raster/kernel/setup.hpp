// Turns corners on screen into what the row loops need.
#pragma once

#include "raster/kernel/lanes.hpp"

namespace visc::raster::VISC_ISA {

// A line's x in the middle of row r is slope * r + middle, and it strays by `stray` over the row and its margin.
struct Line {
    Floats slope, middle, stray;

    VISC_INLINE Line(Floats x, Floats y, Floats dx, Floats dy, float margin) {
        // A level line is tilted by less than rounding does, so that it has a slope.
        const Floats rise = max(max(abs(dy), abs(dx) * (kRounding / kCellAspect)), Floats(FLT_MIN));
        slope = dx / select(dy < 0, -rise, rise);
        middle = x + slope * (Floats(0.5F) - y);
        stray = abs(slope) * (0.5F + margin) + margin * kCellAspect;
    }
};

// The cells from `low` to `high`, within the window. If there are none, `last` is below `first`.
VISC_INLINE void store_range(Floats low, Floats high, int window_first, int window_last, int32_t* first,
                             int32_t* last) {
    const Floats begin{float(window_first)}, end{float(window_last + 1)};
    store(first, xsimd::to_int(clamp(low, begin, end)));
    store(last, xsimd::to_int(clamp(high + 1.0F, begin, end)) - 1);
}

VISC_INLINE void set_up_depth(const Grid& grid, const Floats* x, const Floats* y, const Floats* nearness,
                              SlotBlock& setup, int first) {
    // Any plane will do, since it is then lowered under all four corners. The diagonals give a close one.
    const Floats ax = x[2] - x[0], ay = y[2] - y[0], an = nearness[2] - nearness[0];
    const Floats bx = x[3] - x[1], by = y[3] - y[1], bn = nearness[3] - nearness[1];
    const Floats area = ax * by - ay * bx;
    const Floats scale = select(abs(area) > 1e-6F, Floats(1) / area, Floats(0));
    const Floats along_x = (an * by - bn * ay) * scale, along_y = (bn * ax - an * bx) * scale;
    Floats at_origin(FLT_MAX), least(FLT_MAX), largest(0);
    for (int i = 0; i < 4; ++i) {
        at_origin = min(at_origin, nearness[i] - (along_x * x[i] + along_y * y[i]));
        least = min(least, nearness[i]);
        largest = max(largest, abs(nearness[i]));
    }
    const Floats to_far_corner =
        min(along_x, Floats(0)) * float(kTileWidth) + min(along_y, Floats(0)) * float(kTileHeight);
    const Floats slack = (abs(along_x) * kCellAspect + abs(along_y)) * (2 * grid.margin) + largest * (16 * kRounding);
    store(setup.along_x + first, along_x);
    store(setup.along_y + first, along_y);
    store(setup.at_origin + first, at_origin + to_far_corner - slack);
    store(setup.least + first, least - abs(least) * (8 * kRounding));
}

// Fills a block's slots from `first` on.
VISC_INLINE void set_up_faces(const Grid& grid, const Floats* x, const Floats* y, const Floats* nearness,
                              FloatMask reversed, SlotBlock& block, int first) {
    const float margin = grid.margin;
    for (int i = 0; i < 4; ++i) {
        const Floats dx = x[(i + 1) & 3] - x[i], dy = y[(i + 1) & 3] - y[i];
        const Line line(x[i], y[i], dx, dy, margin);
        const FloatMask point = (dx == 0) & (dy == 0), on_left = (dy < 0) ^ reversed;
        store(block.slope[i] + first, line.slope);
        store(block.left[i] + first, select(without(on_left, point), line.middle - line.stray, Floats(-1e30F)));
        store(block.right[i] + first, select(on_left | point, Floats(1e30F), line.middle + line.stray + 1.0F));
    }
    store_range(least_of(x) - margin * kCellAspect, most_of(x) + margin * kCellAspect, grid.window.left,
                grid.window.right, block.first_column + first, block.last_column + first);
    store_range(least_of(y) - margin, most_of(y) + margin, grid.window.bottom, grid.window.top, block.first_row + first,
                block.last_row + first);
    set_up_depth(grid, x, y, nearness, block, first);
}

inline void set_up_pieces(const Grid& grid, const PieceBlock& pieces, uint32_t count, SlotBlock& block) {
    for (int first = 0; first < int(count); first += kLanes) {
        Floats x[4], y[4], nearness[4];
        for (int i = 0; i < 4; ++i) {
            x[i] = load(pieces.x[i] + first);
            y[i] = load(pieces.y[i] + first);
            nearness[i] = load(pieces.nearness[i] + first);
        }
        set_up_faces(grid, x, y, nearness, FloatMask(false), block, first);
    }
}

constexpr uint32_t kEdgesAtOnce = 128;

struct alignas(64) EdgeSetup {
    float slope[kEdgesAtOnce], left[kEdgesAtOnce], right[kEdgesAtOnce];
    int32_t first_column[kEdgesAtOnce], last_column[kEdgesAtOnce], first_row[kEdgesAtOnce], last_row[kEdgesAtOnce];
};

inline void set_up_edges(const Grid& grid, const Segment* edges, uint32_t count, EdgeSetup& setup) {
    // An edge must cut every cell that a face beside it may be thought to touch.
    const float margin = 3 * grid.margin;
    for (uint32_t first = 0; first < count && first < kEdgesAtOnce; first += kLanes) {
        Floats ends[4];
        load_fours([&](int lane) -> const void* { return edges + first + lane; }, ends);
        const Floats x0 = ends[0], y0 = ends[1], x1 = ends[2], y1 = ends[3];
        const Line line(x0, y0, x1 - x0, y1 - y0, margin);
        store(setup.slope + first, line.slope);
        store(setup.left + first, line.middle - line.stray);
        store(setup.right + first, line.middle + line.stray + 1.0F);
        store_range(min(x0, x1) - margin * kCellAspect, max(x0, x1) + margin * kCellAspect, grid.window.left,
                    grid.window.right, setup.first_column + first, setup.last_column + first);
        store_range(min(y0, y1) - margin, max(y0, y1) + margin, grid.window.bottom, grid.window.top,
                    setup.first_row + first, setup.last_row + first);
    }
}

} // namespace visc::raster::VISC_ISA
