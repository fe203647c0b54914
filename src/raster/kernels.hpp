// The rasterizer's inner loops, compiled once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/layout.hpp"

namespace visc {

struct RasterKernel {
    // Projects a mesh's packets and judges their faces. Packets that are off screen or hidden are left
    // unwritten. Lists those with a face to draw in `found`, and returns how many.
    uint32_t (*project_mesh)(const Grid& grid, const MeshProjection& projection, const Packet* packets,
                             const BoxPacket* boxes, uint32_t count, ScreenPacket* screen, PacketVerdict* verdicts,
                             uint32_t* found);
    // Draws the queue and empties it.
    void (*draw_sheets)(const Grid& grid, SheetQueue& queue);
    // Places up to kMostLanes strided world boxes, and returns a bit for each that touches the window.
    uint32_t (*place_boxes)(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes,
                            size_t stride, uint32_t count, BoxRects& rects);
    bool (*rect_visible)(const Grid& grid, const CellRect& rect, float nearness);
    void (*test_boxes)(const Grid& grid, const BoxProjection& projection, const unsigned char* boxes, size_t stride,
                       uint32_t count, uint8_t* visible);
};

#if defined(VISC_ISA)
namespace VISC_ISA {
extern const RasterKernel kRasterKernel;
}
#endif

} // namespace visc
