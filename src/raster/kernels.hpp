// The rasterizer's inner loops, compiled once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/layout.hpp"

namespace visc::raster {

struct RasterKernel {
    // Fills slots from the start of `blocks` with the faces that may show.
    void (*project_group)(const Grid& grid, const MeshProjection& projection, const FaceGroup& group, SlotBlock* blocks,
                          ProjectedGroup& projected);
    void (*set_up_pieces)(const Grid& grid, const PieceBlock& pieces, uint32_t count, SlotBlock& block);
    void (*draw_sheets)(const Grid& grid, const SheetList& sheets);
    void (*summarize)(const Grid& grid, const Summary& summary);
    // Places up to kMostLanes strided world boxes, and returns a bit for each that touches the window.
    uint32_t (*place_boxes)(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes,
                            size_t stride, uint32_t count, BoxRects& rects);
    // False if the rectangle is hidden. Otherwise cuts off the strips on its left that are.
    bool (*trim_hidden)(const Grid& grid, CellRect& rect, float nearness);
    void (*test_boxes)(const Grid& grid, const Summary& summary, const BoxProjection& projection,
                       const unsigned char* boxes, size_t stride, uint32_t count, uint8_t* visible);
};

#if defined(VISC_ISA)
namespace VISC_ISA {
extern const RasterKernel kRasterKernel;
}
#endif

} // namespace visc::raster
