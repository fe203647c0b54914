// A mesh prepared for drawing: convex faces in packets, each knowing its neighbours.
#pragma once

#include <cstdint>

#include "core/bits.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "raster/arrangement.hpp"
#include "raster/faces.hpp"
#include "raster/layout.hpp"

namespace visc::raster {

struct Group {
    BoxGroup boxes;
    uint32_t first, count; // faces
    bool ends_tier;        // no later face is linked to these or earlier ones
};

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
    // Starts to load what a draw reads first.
    void fetch_ahead() const {
        const size_t faces = std::min<size_t>(face_count(), 2 * kPacketFaces);
        prefetch(groups.data(), sizeof(Group));
        prefetch(planes.data(), (faces + kPacketFaces - 1) / kPacketFaces * sizeof(PlanePacket));
        prefetch(quads.data(), faces * sizeof(Quad));
        prefetch(links.data(), faces * sizeof(Links));
    }
    FaceGroup faces_of(const Group& group) const {
        return {&quads[group.first], &planes[group.first / kPacketFaces], &group.boxes, &links[group.first].across[0].bits, group.count};
    }

    Vec3f origin; // subtracted from everything below, without rounding
    Vec3f low, high;
    Vec3f reach; // the largest size of each coordinate
    bool double_sided;
    Vector<Quad> quads;
    Vector<PlanePacket> planes;
    Vector<Group> groups;
    Vector<Links> links;

private:
    static constexpr double kNormalLength = 0.25; // short, so that any plane's offset is a float

    void pack(const Faces& faces, const Vector<uint32_t>& order);
    void add_group(const Arrangement& arrangement, uint32_t first, uint32_t tier_end);

    uint32_t triangle_count_;
};

// An occluder placed in the world.
struct Placement {
    const Occluder* occluder = nullptr;
    Affine transform;
};

} // namespace visc::raster

namespace visc {
using raster::Occluder;
using raster::Placement;
} // namespace visc
