// Draws sheets: faces touch cells, open edges cut cells, and what is left joins the picture.
#pragma once

#include "raster/kernel/rects.hpp"
#include "raster/kernel/setup.hpp"

namespace visc::raster::VISC_ISA {

// A tile keeps one partial layer. Every choice here only forgets cover or moves it back.
VISC_INLINE void merge_tiles(const Grid& grid, ptrdiff_t at, Ints cover, Floats nearness) {
    const Floats floor = load(grid.floor + at), layer = load(grid.layer + at);
    const FloatMask adds = without(nearness > floor, none(cover));
    if (!xsimd::any(adds)) return;
    const Ints mask = load(grid.mask + at), rest = without(~load(grid.beyond + at), cover);
    const FloatMask fills = none(rest), completes = none(without(rest, mask));
    const FloatMask nearer = nearness > layer;
    const Floats farther = min(nearness, layer);
    store(grid.floor + at, select(adds & completes, select(fills, nearness, farther), floor));

    const FloatMask keeps = (!adds) | without(completes | none(without(cover, mask)), nearer);
    const FloatMask replaces = nearer & (completes | none(without(mask, cover)));
    const Floats new_layer = select(replaces, select(fills, Floats(FLT_MAX), nearness), farther);
    const Ints new_mask = choose(replaces, choose(fills, Ints(0), cover), mask | cover);
    store(grid.layer + at, select(keeps, layer, new_layer));
    store(grid.mask + at, choose(keeps, mask, new_mask));
}

// For each group of rows, calls row_group(rows), which gives their spans, then start(x) with the first
// strip's first cell, and then visit(index of the first tile, cells by row) for each strip.
template <bool Wide, class RowGroup, class Start, class Visit>
VISC_INLINE void visit_blocks(const Grid& grid, const CellRect& rect, const RowGroup& row_group, const Start& start,
                              const Visit& visit) {
    const Floats begin = xsimd::to_float(Ints(rect.left)), end = xsimd::to_float(Ints(rect.right) + 1);
    const Ints first_row(rect.bottom), last_row(rect.top);
    int row = first_row_group(rect.bottom);
    Ints rows = load(kLaneRow) + row;
    do {
        Floats left, right;
        row_group(rows, left, right);
        Ints from = xsimd::to_int(clamp(left, begin, end));
        Ints to = clear_lanes(xsimd::to_int(clamp(right, begin, end)), rows_outside(rows, first_row, last_row));
        int x = rect.left, last_x = rect.right;
        if (Wide) {
            x = lesser(least_lane(from), rect.right);
            last_x = -least_lane(Ints(1) - to);
        }
        x &= -kStripWidth;
        from -= x;
        to -= x;
        start(x);
        ptrdiff_t at = ptrdiff_t(unsigned(x) / kStripWidth) * grid.rows + row;
        do {
            visit(at, bits_between(from, to));
            from -= kStripWidth;
            to -= kStripWidth;
            at += grid.rows;
            x += kStripWidth;
        } while (x <= last_x);
        row += kLanes;
        rows += kLanes;
    } while (row <= rect.top);
}

// In a wide rectangle, it pays to find the strips that each group of rows really reaches.
template <class... Steps>
VISC_INLINE void for_each_block(const Grid& grid, const CellRect& rect, const Steps&... steps) {
    if (rect.right - rect.left > 3 * kStripWidth)
        visit_blocks<true>(grid, rect, steps...);
    else
        visit_blocks<false>(grid, rect, steps...);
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
    Floats tile_x, row_plane;
    const auto row_group = [&](Ints rows, Floats& left, Floats& right) {
        Floats lefts[4], rights[4];
        for (int side = 0; side < 4; ++side) {
            const Floats shift = xsimd::to_float(rows) * setup.slope[side][face];
            lefts[side] = shift + setup.left[side][face];
            rights[side] = shift + setup.right[side][face];
        }
        left = most_of(lefts);
        right = least_of(rights);
        row_plane = xsimd::to_float(rows & -kTileHeight) * setup.along_y[face] + setup.at_origin[face];
    };
    const Floats along_x(setup.along_x[face]), least(setup.least[face]);
    const auto start = [&](int x) { tile_x = load(kLaneTileX) + xsimd::to_float(Ints(x)); };
    for_each_block(grid, rect, row_group, start, [&](ptrdiff_t at, Ints by_row) {
        const Ints cells = rows_to_tiles(by_row);
        const Floats nearness = max(row_plane + tile_x * along_x, least);
        tile_x += float(kStripWidth);
        store(grid.touched + at, load(grid.touched + at) | cells);
        store(grid.farthest + at, min(load(grid.farthest + at), select(none(cells), Floats(FLT_MAX), nearness)));
    });
}

VISC_INLINE void draw_edge(const Grid& grid, const EdgeSetup& setup, uint32_t edge, const CellRect& rect) {
    const auto row_group = [&](Ints rows, Floats& left, Floats& right) {
        const Floats shift = xsimd::to_float(rows) * setup.slope[edge];
        left = shift + setup.left[edge];
        right = shift + setup.right[edge];
    };
    for_each_block(
        grid, rect, row_group, [](int) {},
        [&](ptrdiff_t at, Ints by_row) { store(grid.cut + at, load(grid.cut + at) | by_row); });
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
            // The earlier sheet's cut along the seam reaches up to a cell farther than this sheet's own faces.
            if (face == end.own_slot)
                dirty = within({dirty.left - 1, dirty.bottom - 1, dirty.right + 1, dirty.top + 1}, grid.window);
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
