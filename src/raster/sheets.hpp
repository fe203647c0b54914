// Gathers the faces on a stage into sheets, and has the kernel draw them.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/faces.hpp"
#include "raster/kernels.hpp"
#include "raster/stage.hpp"

namespace visc::raster {

// The links of the faces that are numbered from `first_face`.
struct Neighbourhood {
    const Links* links;
    uint32_t first_face;

    const Links& of(uint32_t face) const { return links[face - first_face]; }
};

class Sheets {
public:
    Sheets(const RasterKernel& kernel, Stage& stage, const Allocator& allocator);

    // Makes room for all that the stage can hold.
    void reserve();
    // Draws the faces that are waiting, from this slot on. If they are `kept`, later sheets may overlap them.
    void draw(const Grid& grid, uint32_t first_slot, Neighbourhood neighbourhood, bool kept);

private:
    // The faces and open sides that were found, and the union of all the states that were seen.
    struct Sheet {
        uint32_t own_faces = 0, face_count = 0, side_count = 0, seen = 0;
        float area = 0;
    };

    Sheet spread(uint32_t seed, Neighbourhood neighbourhood);
    void borrow_fan(Sheet& sheet, uint32_t face, uint32_t side, Neighbourhood neighbourhood);
    void overlap(Sheet& sheet, Neighbourhood neighbourhood);
    void add(const Sheet& sheet);
    void add_clipped(const Sheet& sheet);
    void flush(const Grid& grid);

    const RasterKernel& kernel_;
    Stage& stage_;
    Vector<uint32_t> faces_;
    Vector<uint32_t> sides_; // 4 * face + side
    Vector<uint32_t> slots_;
    Vector<Segment> edges_;
    Vector<SheetEnd> ends_;
    SheetEnd end_{};
    uint32_t count_ = 0;
};

} // namespace visc::raster
