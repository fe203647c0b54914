// A mesh prepared for drawing: convex faces in packets, each knowing its neighbours.
#pragma once

#include <cstdint>

#include "core/bits.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "raster/faces.hpp"
#include "raster/layout.hpp"

namespace visc::raster {

struct Group {
    uint32_t first, count; // faces
    bool ends_tier;        // no later face is linked to these or earlier ones
    BoxGroup boxes;
};

struct alignas(64) CacheLine {
    unsigned char bytes[64];
};

// A prepared mesh, in one block of memory that someone else owns. Frames wait for memory more than
// for anything else, so its arrays lie together.
class Shape {
public:
    // Normals are kept short, so that any plane's offset is a float.
    static constexpr double kNormalLength = 0.25;

    Shape() = default;
    // Gaps count as faces.
    Shape(uint32_t face_count, uint32_t group_count) : face_count_(face_count), group_count_(group_count) {}

    uint32_t face_count() const { return face_count_; }
    size_t lines() const {
        return (links_offset() + face_count_ * sizeof(Links) + sizeof(CacheLine) - 1) / sizeof(CacheLine);
    }
    size_t planes_offset() const { return group_count_ * sizeof(Group); }
    size_t quads_offset() const { return planes_offset() + packets_for(face_count_) * sizeof(PlanePacket); }
    size_t links_offset() const { return quads_offset() + face_count_ * sizeof(Quad); }

    const Group* begin() const { return at<Group>(0); }
    const Group* end() const { return begin() + group_count_; }
    const Links* links() const { return at<Links>(links_offset()); }
    FaceGroup faces_of(const Group& group) const {
        return {at<Quad>(quads_offset()) + group.first, at<PlanePacket>(planes_offset()) + group.first / kPacketFaces,
                &group.boxes, &links()[group.first].across[0].bits, group.count};
    }

    // Exactly as the caller gave it.
    Vec3f corner(uint32_t face, int index) const {
        const Quad& quad = at<Quad>(quads_offset())[face];
        return origin + Vec3f{quad.x[index], quad.y[index], quad.z[index]};
    }
    Vec3d normal(uint32_t face) const {
        const auto& plane = at<PlanePacket>(planes_offset())[face / kPacketFaces].plane;
        const uint32_t lane = face % kPacketFaces;
        return Vec3d{plane[0][lane], plane[1][lane], plane[2][lane]} * (1 / kNormalLength);
    }

    // Starts to load what a draw reads first.
    void fetch_ahead() const {
        constexpr size_t kMostLines = 32;
        prefetch(block, std::min(lines(), kMostLines) * sizeof(CacheLine));
    }

    const CacheLine* block = nullptr;
    Vec3f origin; // subtracted from every position, without rounding
    Vec3f low, high;
    bool double_sided = false;

private:
    template <class T>
    const T* at(size_t offset) const {
        return reinterpret_cast<const T*>(reinterpret_cast<const unsigned char*>(block) + offset);
    }

    uint32_t face_count_ = 0, group_count_ = 0;
};

class Occluder {
public:
    Occluder(const MeshView& mesh, const Allocator& allocator);
    Occluder(const Occluder&) = delete;
    Occluder& operator=(const Occluder&) = delete;

    uint32_t triangle_count() const { return triangle_count_; }
    const Shape& shape() const { return shape_; }

private:
    Shape shape_;
    uint32_t triangle_count_;
    Vector<CacheLine> block_;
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
