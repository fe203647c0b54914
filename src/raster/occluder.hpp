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
        return origin + Vec3f{quads[face].x[index], quads[face].y[index], quads[face].z[index]};
    }
    Vec3d normal(uint32_t face) const {
        const auto& plane = planes[face / kPacketFaces].plane;
        const uint32_t lane = face % kPacketFaces;
        return Vec3d{plane[0][lane], plane[1][lane], plane[2][lane]} * (1 / kNormalLength);
    }
    uint32_t group_count() const { return uint32_t(boxes.size()); }
    FaceGroup group(uint32_t index) const {
        const uint32_t first = index * kGroupFaces;
        return {&quads[first], &planes[first / kPacketFaces], &boxes[index], std::min<uint32_t>(face_count() - first, kGroupFaces)};
    }

    Vec3f origin; // subtracted from everything below, without rounding
    Vec3f low, high;
    bool double_sided;
    Vector<Quad> quads;
    Vector<PlanePacket> planes;
    Vector<BoxGroup> boxes;
    Vector<Links> links;

private:
    static constexpr double kNormalLength = 0.25; // short, so that any plane's offset is a float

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
