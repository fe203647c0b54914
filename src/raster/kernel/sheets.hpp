// Draws sheets: faces touch cells, open edges cut cells, and what is left joins the picture.
#pragma once

#include "raster/kernel/rects.hpp"
#include "raster/kernel/setup.hpp"

namespace visc::raster::VISC_ISA {

// A tile keeps one partial layer. Every choice here only forgets cover or moves it back.
VISC_INLINE void merge_tiles(const Grid& grid, ptrdiff_t at, Ints cover, Floats nearness) {
    const Floats floor = load(grid.floor + at), layer = load(grid.layer + at);
    const Ints mask = load(grid.mask + at), rest = without(~load(grid.beyond + at), cover);
    const FloatMask adds = without(nearness > floor, none(cover));
    const FloatMask fills = none(rest), completes = none(without(rest, mask));
    const FloatMask nearer = nearness > layer;
    const Floats farther = min(nearness, layer);
    store(grid.floor + at, select(adds & completes, select(fills, nearness, farther), floor));

    const FloatMask keeps = (!adds) | without(completes | none(without(cover, mask)), nearer);
    const FloatMask replaces = nearer & (completes | none(without(mask, cover)));
    const Floats new_layer = select(replaces, select(fills, Floats(FLT_MAX), nearness), farther);
    const Ints new_mask = select(for_ints(replaces), select(for_ints(fills), Ints(0), cover), mask | cover);
    store(grid.layer + at, select(keeps, layer, new_layer));
    store(grid.mask + at, select(for_ints(keeps), mask, new_mask));
}

// Calls visit(index of the first tile, x, row, cells by row) for each block that a shape's spans reach.
template <class Spans, class Visit>
VISC_INLINE void for_each_block(const Grid& grid, const CellRect& rect, const Spans& spans, const Visit& visit) {
    const Floats begin{float(rect.left)}, end{float(rect.right + 1)};
    const Ints first_row(rect.bottom), last_row(rect.top);
    const int first_x = rect.left & -kStripWidth;
    const ptrdiff_t first_strip = ptrdiff_t(unsigned(first_x) / kStripWidth) * grid.rows;
    int row = first_row_group(rect.bottom);
    do {
        const Ints rows = load(kLaneRow) + row;
        Floats left, right;
        spans(xsimd::to_float(rows), left, right);
        const Ints from = xsimd::to_int(clamp(left, begin, end));
        const Ints to =
            select(rows_outside(rows, first_row, last_row), Ints(0), xsimd::to_int(clamp(right, begin, end)));
        ptrdiff_t at = first_strip + row;
        int x = first_x;
        do {
            visit(at, x, row, bits_between(from - x, to - x));
            at += grid.rows;
            x += kStripWidth;
        } while (x <= rect.right);
        row += kLanes;
    } while (row <= rect.top);
}

template <class Setup>
VISC_INLINE CellRect rect_of(const Setup& setup, uint32_t index) {
    return {setup.first_column[index], setup.first_row[index], setup.last_column[index], setup.last_row[index]};
}

VISC_INLINE CellRect within(const CellRect& a, const CellRect& b) {
    return {greater(a.left, b.left), greater(a.bottom, b.bottom), lesser(a.right, b.right), lesser(a.top, b.top)};
}

VISC_INLINE CellRect around(const CellRect& a, const CellRect& b) {
    return {lesser(a.left, b.left), lesser(a.bottom, b.bottom), greater(a.right, b.right), greater(a.top, b.top)};
}

VISC_INLINE bool is_empty(const CellRect& rect) { return ((rect.right - rect.left) | (rect.top - rect.bottom)) < 0; }

VISC_INLINE void draw_face(const Grid& grid, const SlotBlock& setup, uint32_t face, const CellRect& rect) {
    const auto spans = [&](Floats rows, Floats& left, Floats& right) {
        for (int side = 0; side < 4; ++side) {
            const Floats shift = rows * setup.slope[side][face];
            left = side ? max(left, shift + setup.left[side][face]) : shift + setup.left[side][face];
            right = side ? min(right, shift + setup.right[side][face]) : shift + setup.right[side][face];
        }
    };
    const Floats along_x(setup.along_x[face]), along_y(setup.along_y[face]);
    const Floats at_origin(setup.at_origin[face]), least(setup.least[face]);
    for_each_block(grid, rect, spans, [&](ptrdiff_t at, int x, int row, Ints by_row) {
        const Ints cells = rows_to_tiles(by_row);
        const Floats plane =
            (load(kLaneTileY) + float(row)) * along_y + at_origin + (load(kLaneTileX) + float(x)) * along_x;
        const Floats nearness = max(plane, least);
        store(grid.touched + at, load(grid.touched + at) | cells);
        store(grid.farthest + at, min(load(grid.farthest + at), select(none(cells), Floats(FLT_MAX), nearness)));
    });
}

VISC_INLINE void draw_edge(const Grid& grid, const EdgeSetup& setup, uint32_t edge, const CellRect& rect) {
    const auto spans = [&](Floats rows, Floats& left, Floats& right) {
        const Floats shift = rows * setup.slope[edge];
        left = shift + setup.left[edge];
        right = shift + setup.right[edge];
    };
    for_each_block(grid, rect, spans,
                   [&](ptrdiff_t at, int, int, Ints by_row) { store(grid.cut + at, load(grid.cut + at) | by_row); });
}

// Leaves the sheet's buffers clean.
VISC_INLINE void merge_sheet(const Grid& grid, const CellRect& dirty) {
    for (int strip = dirty.left / kStripWidth; strip * kStripWidth <= dirty.right; ++strip)
        for (int row = first_row_group(dirty.bottom); row <= dirty.top; row += kLanes) {
            const ptrdiff_t at = ptrdiff_t(strip) * grid.rows + row;
            const Ints cover = without(load(grid.touched + at), rows_to_tiles(load(grid.cut + at)));
            merge_tiles(grid, at, cover, load(grid.farthest + at));
            store(grid.touched + at, Ints(0));
            store(grid.cut + at, Ints(0));
            store(grid.farthest + at, Floats(FLT_MAX));
        }
}

inline void draw_sheets(const Grid& shared_grid, const SheetList& list) {
    const Grid grid = shared_grid; // copies, so that stores into the picture cannot alias them
    const SheetList sheets = list;
    const uint32_t edge_count = sheets.ends[sheets.count - 1].edge;
    EdgeSetup edges;
    uint32_t face = 0, edge = 0;
    for (uint32_t i = 0; i < sheets.count; ++i) {
        const SheetEnd end = sheets.ends[i];
        CellRect dirty = kNoCells;
        for (; face < end.slot; ++face) {
            const SlotBlock& block = sheets.blocks[sheets.slots[face] / kBlockSlots];
            const uint32_t lane = sheets.slots[face] % kBlockSlots;
            CellRect rect = rect_of(block, lane);
            if (face >= end.own_slot) rect = within(rect, dirty);
            if (is_empty(rect)) continue;
            dirty = around(dirty, rect);
            draw_face(grid, block, lane, rect);
        }
        for (; edge < end.edge; ++edge) {
            if (edge % kEdgesAtOnce == 0) set_up_edges(grid, sheets.edges + edge, edge_count - edge, edges);
            const CellRect rect = within(rect_of(edges, edge % kEdgesAtOnce), dirty);
            if (!is_empty(rect)) draw_edge(grid, edges, edge % kEdgesAtOnce, rect);
        }
        merge_sheet(grid, dirty);
    }
}

} // namespace visc::raster::VISC_ISA
