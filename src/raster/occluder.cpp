#include "raster/occluder.hpp"

#include <algorithm>
#include <limits>

namespace visc::raster {
namespace {

// Floats within a factor of two of each other subtract exactly. Any other range is near zero already.
float exact_origin(float low, float high) {
    const float nearest = low > 0 ? low : high, farthest = low > 0 ? high : low;
    const bool narrow_range = (low > 0 || high < 0) && std::abs(farthest) / 2 <= std::abs(nearest);
    return narrow_range ? nearest : 0;
}

size_t packets_for(size_t count) { return (count + kPacketFaces - 1) / kPacketFaces; }

} // namespace

Occluder::Occluder(const MeshView& mesh, const Allocator& allocator)
    : double_sided(mesh.double_sided),
      quads(allocator), planes(allocator), groups(allocator),
      links(allocator),
      triangle_count_(mesh.triangle_count) {
    const Faces faces = find_faces(mesh, allocator);
    if (faces.faces.empty()) return;
    low = high = faces.positions[faces.faces[0].corners[0]];
    for (const Face& face : faces.faces)
        for (const uint32_t corner : face.corners) {
            low = min(low, faces.positions[corner]);
            high = max(high, faces.positions[corner]);
        }
    origin = {exact_origin(low.x, high.x), exact_origin(low.y, high.y), exact_origin(low.z, high.z)};
    low = low - origin;
    high = high - origin;
    reach = max(abs(low), abs(high));
    const Arrangement arrangement = arrange(faces, allocator);
    pack(faces, arrangement.order);
    uint32_t first = 0;
    for (const uint32_t end : arrangement.tier_ends) {
        for (; first < end; first += kGroupFaces) add_group(arrangement, first, end);
        first = uint32_t(packets_for(end)) * kPacketFaces;
    }
}

Occluder::Occluder(const Occluder& other, const Allocator& allocator)
    : origin(other.origin),
      low(other.low),
      high(other.high), reach(other.reach),
      double_sided(other.double_sided),
      quads(other.quads, allocator), planes(other.planes, allocator), groups(other.groups, allocator),
      links(other.links, allocator),
      triangle_count_(other.triangle_count_) {}

void Occluder::pack(const Faces& faces, const Vector<uint32_t>& order) {
    Vector<uint32_t> place(order.size(), order.get_allocator());
    for (uint32_t i = 0; i < order.size(); ++i)
 if (order[i] != kGap) place[order[i]] = i;
    quads.resize(order.size());
    links.resize(order.size());
    planes.resize(packets_for(order.size()));
    // No eye sees a plane that is not a number.
    for (PlanePacket& packet : planes) std::fill_n(packet.plane[3], kPacketFaces, std::numeric_limits<float>::quiet_NaN());
    for (uint32_t i = 0; i < order.size(); ++i) {
        if (order[i] == kGap) continue;
        const Face& face = faces.faces[order[i]];
        Vec3d corners[4];
        for (int side = 0; side < 4; ++side) {
            const Vec3f position = faces.positions[face.corners[side]] - origin;
            corners[side] = widen(position);
            quads[i].x[side] = position.x;
            quads[i].y[side] = position.y;
            quads[i].z[side] = position.z;
            const Link link = face.links.across[side];
            links[i].across[side] = Link::between(i, place[link.from(order[i])], link.opposed());
        }
        const Vec3d normal = cross(corners[2] - corners[0], corners[3] - corners[1]);
        const Vec3d unit = normal * (kNormalLength / std::max(length(normal), DBL_MIN));
        auto& plane = planes[i / kPacketFaces].plane;
        for (int axis = 0; axis < 3; ++axis) plane[axis][i % kPacketFaces] = float(unit[axis]);
        plane[3][i % kPacketFaces] = float(dot(unit, corners[0]));
    }
}

void Occluder::add_group(const Arrangement& arrangement, uint32_t first, uint32_t tier_end) {
    Group group{{}, first, std::min<uint32_t>(tier_end - first, kGroupFaces), tier_end - first <= kGroupFaces};
    for (uint32_t packet = 0; packet * kPacketFaces < group.count; ++packet) {
        Vec3f least = high, most = low;
        const uint32_t begin = first + packet * kPacketFaces;
        for (uint32_t face = begin; face < std::min(tier_end, begin + kPacketFaces); ++face) {
            group.boxes.worth[packet] = std::max(group.boxes.worth[packet], arrangement.worths[arrangement.order[face]]);
            for (int i = 0; i < 4; ++i) {
                const Vec3f position{quads[face].x[i], quads[face].y[i], quads[face].z[i]};
                least = min(least, position);
                most = max(most, position);
            }
        }
        for (int axis = 0; axis < 3; ++axis) {
            group.boxes.low[axis][packet] = least[axis];
            group.boxes.high[axis][packet] = most[axis];
        }
    }
    groups.push_back(group);
}

} // namespace visc::raster
