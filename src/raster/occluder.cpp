#include "raster/occluder.hpp"

#include <algorithm>
#include <limits>

#include "core/failure.hpp"
#include "raster/arrangement.hpp"

namespace visc::raster {
namespace {

// Floats within a factor of two of each other subtract exactly. Any other range is near zero already.
float exact_origin(float low, float high) {
    const float nearest = low > 0 ? low : high, farthest = low > 0 ? high : low;
    const bool narrow_range = (low > 0 || high < 0) && std::abs(farthest) / 2 <= std::abs(nearest);
    return narrow_range ? nearest : 0;
}

void bound_shape(const Faces& faces, Shape& shape) {
    Vec3f low = faces.positions[faces.faces[0].corners[0]], high = low;
    for (const Face& face : faces.faces)
        for (const uint32_t corner : face.corners) {
            low = min(low, faces.positions[corner]);
            high = max(high, faces.positions[corner]);
        }
    shape.origin = {exact_origin(low.x, high.x), exact_origin(low.y, high.y), exact_origin(low.z, high.z)};
    shape.low = low - shape.origin;
    shape.high = high - shape.origin;
}

// Calls visit(first face, the tier's end) for each group.
template <class Visit>
void for_each_group(const Arrangement& arrangement, const Visit& visit) {
    uint32_t first = 0;
    for (const uint32_t end : arrangement.tier_ends) {
        for (; first < end; first += kGroupFaces) visit(first, end);
        first = uint32_t(packets_for(end)) * kPacketFaces;
    }
}

// Fills a shape's block, which starts as zeroes.
class Packer {
public:
    Packer(const Shape& shape, CacheLine* block)
        : shape_(shape),
          groups_(at<Group>(block, 0)),
          planes_(at<PlanePacket>(block, shape.planes_offset())),
          quads_(at<Quad>(block, shape.quads_offset())),
          links_(at<Links>(block, shape.links_offset())) {}

    void pack_faces(const Faces& faces, const Vector<uint32_t>& order) {
        Vector<uint32_t> place(faces.faces.size(), order.get_allocator());
        for (uint32_t i = 0; i < order.size(); ++i)
            if (order[i] != kGap) place[order[i]] = i;
        // No eye sees a plane that is not a number.
        for (size_t packet = 0; packet < packets_for(order.size()); ++packet)
            std::fill_n(planes_[packet].plane[3], kPacketFaces, std::numeric_limits<float>::quiet_NaN());
        for (uint32_t i = 0; i < order.size(); ++i) {
            if (order[i] == kGap) continue;
            const Face& face = faces.faces[order[i]];
            Vec3d corners[4];
            for (int side = 0; side < 4; ++side) {
                const Vec3f position = faces.positions[face.corners[side]] - shape_.origin;
                corners[side] = widen(position);
                quads_[i].x[side] = position.x;
                quads_[i].y[side] = position.y;
                quads_[i].z[side] = position.z;
                const Link link = face.links.across[side];
                links_[i].across[side] = Link::between(i, place[link.from(order[i])], link.opposed());
            }
            const Vec3d normal = cross(corners[2] - corners[0], corners[3] - corners[1]);
            const Vec3d scaled = normal * (Shape::kNormalLength / std::max(length(normal), DBL_MIN));
            auto& plane = planes_[i / kPacketFaces].plane;
            for (int axis = 0; axis < 3; ++axis) plane[axis][i % kPacketFaces] = float(scaled[axis]);
            plane[3][i % kPacketFaces] = float(dot(scaled, corners[0]));
        }
    }

    void add_group(const Arrangement& arrangement, uint32_t first, uint32_t tier_end) {
        Group& group = *groups_++;
        group.first = first;
        group.count = std::min<uint32_t>(tier_end - first, kGroupFaces);
        group.ends_tier = tier_end - first <= kGroupFaces;
        for (uint32_t packet = 0; packet * kPacketFaces < group.count; ++packet) {
            Vec3f least = shape_.high, most = shape_.low;
            Worth worth;
            const uint32_t begin = first + packet * kPacketFaces;
            for (uint32_t face = begin; face < std::min(tier_end, begin + kPacketFaces); ++face) {
                const Worth& own = arrangement.worths[arrangement.order[face]];
                worth = {std::max(worth.alone, own.alone), std::max(worth.joined, own.joined)};
                for (int i = 0; i < 4; ++i) {
                    const Vec3f position{quads_[face].x[i], quads_[face].y[i], quads_[face].z[i]};
                    least = min(least, position);
                    most = max(most, position);
                }
            }
            group.boxes.worth[0][packet] = worth.alone;
            group.boxes.worth[1][packet] = worth.joined;
            for (int axis = 0; axis < 3; ++axis) {
                group.boxes.low[axis][packet] = least[axis];
                group.boxes.high[axis][packet] = most[axis];
            }
        }
    }

private:
    template <class T>
    static T* at(CacheLine* block, size_t offset) {
        return reinterpret_cast<T*>(reinterpret_cast<unsigned char*>(block) + offset);
    }

    const Shape& shape_;
    Group* groups_;
    PlanePacket* planes_;
    Quad* quads_;
    Links* links_;
};

} // namespace

Occluder::Occluder(const MeshView& mesh, const Allocator& allocator)
    : triangle_count_(mesh.triangle_count), block_(allocator) {
    const Faces faces = find_faces(mesh, allocator);
    if (faces.faces.empty()) return;
    const Arrangement arrangement = arrange(faces, allocator);
    if (arrangement.order.size() > SIZE_MAX / 128)
        fail(VISC_ERROR_LIMIT, "the mesh is too large for this address space");
    uint32_t groups = 0;
    for_each_group(arrangement, [&](uint32_t, uint32_t) { ++groups; });
    shape_ = Shape(uint32_t(arrangement.order.size()), groups);
    shape_.double_sided = mesh.double_sided;
    bound_shape(faces, shape_);
    block_.resize(shape_.lines());
    shape_.block = block_.data();

    Packer packer(shape_, block_.data());
    packer.pack_faces(faces, arrangement.order);
    for_each_group(arrangement, [&](uint32_t first, uint32_t end) { packer.add_group(arrangement, first, end); });
}

} // namespace visc::raster
