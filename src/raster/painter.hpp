// Draws occluders into one window of the picture: finds their sheets, and queues them for the kernel.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/clip.hpp"
#include "raster/kernels.hpp"
#include "raster/lens.hpp"
#include "raster/occluder.hpp"

namespace visc {

class Painter {
public:
    Painter(const RasterKernel& kernel, const Allocator& allocator);

    // Makes room for a mesh. Nothing else here allocates or fails.
    void reserve(uint32_t face_count);
    void start(const Grid& grid, const Lens& lens);
    void draw(const Placement& placement);
    void finish();

private:
    static constexpr uint32_t kClipSlots = 32;

    struct ClipSlot {
        uint32_t face;
        ClippedFace clipped;
    };

    uint32_t wake_faces(uint32_t packet_count);
    const ClippedFace* clip(uint32_t face);
    bool shows(const ClippedFace& face) const;
    uint32_t find_sheet(uint32_t seed, float& area);
    void queue_sheet(uint32_t count);
    void queue_face(uint32_t face, uint32_t open_sides, bool solid);
    void queue_polygon(const Polygon& polygon, uint32_t open_sides, bool solid);
    void make_room(uint32_t faces, uint32_t edges);
    void end_stretch(Step step);

    const RasterKernel& kernel_;
    Grid grid_{};
    const Lens* lens_ = nullptr;
    const Occluder* occluder_ = nullptr;
    MeshLens mesh_{};
    Vector<ScreenPacket> screen_;
    Vector<PacketVerdict> verdicts_;
    Vector<uint32_t> found_;
    Vector<uint8_t> states_; // for each face; all 0 between meshes
    Vector<uint32_t> awake_;
    Vector<uint32_t> sheet_; // face << 4, and a bit for each open side
    ClipSlot clip_slots_[kClipSlots]{};
    SheetQueue queue_{};
};

} // namespace visc
