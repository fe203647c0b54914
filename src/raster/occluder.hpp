// A mesh prepared for drawing: convex faces in packets, each knowing its neighbours.
#pragma once

#include <cstdint>

#include "core/math.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "raster/faces.hpp"
#include "raster/layout.hpp"

namespace visc {

class Occluder {
public:
    Occluder(const MeshView& mesh, const Allocator& allocator);
    Occluder(const Occluder& other, const Allocator& allocator);

    uint32_t triangle_count() const { return triangle_count_; }
    uint32_t face_count() const { return uint32_t(links.size()); }
    // Exactly as the caller gave it.
    Vec3f corner(uint32_t face, int index) const {
        const auto& axes = packets[face / kPacketFaces].corners[index];
        const uint32_t lane = face % kPacketFaces;
        return origin + Vec3f{axes[0][lane], axes[1][lane], axes[2][lane]};
    }

    Vec3f origin; // subtracted from everything below, without rounding
    Vec3f low, high;
    bool double_sided;
    Vector<Packet> packets;
    Vector<BoxPacket> packet_boxes;
    Vector<Links> links;

private:
    void pack(const Faces& faces, const Vector<uint32_t>& order);
    void bound_packets();

    uint32_t triangle_count_;
};

// An occluder placed in the world.
struct Placement {
    const Occluder* occluder = nullptr;
    Affine transform;
};

} // namespace visc
