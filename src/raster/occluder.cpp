#include "raster/occluder.hpp"

#include <algorithm>
#include <limits>

namespace visc {
namespace {

// Floats within a factor of two of each other subtract exactly. Any other range is near zero already.
float exact_origin(float low, float high) {
    const float nearest = low > 0 ? low : high, farthest = low > 0 ? high : low;
    const bool narrow_range = (low > 0 || high < 0) && std::abs(farthest) / 2 <= std::abs(nearest);
    return narrow_range ? nearest : 0;
}

struct Centre {
    Vec3f position;
    uint32_t face;
};

// Halves the range along its longest axis until each packet's faces lie together.
void sort_into_packets(Centre* first, Centre* last) {
    while (last - first > kPacketFaces) {
        Vec3f low = first->position, high = low;
        for (const Centre* centre = first; centre != last; ++centre) {
            low = min(low, centre->position);
            high = max(high, centre->position);
        }
        const Vec3f size = high - low;
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        const ptrdiff_t packets = (last - first + kPacketFaces - 1) / kPacketFaces;
        Centre* middle = first + packets / 2 * kPacketFaces;
        std::nth_element(first, middle, last, [axis](const Centre& a, const Centre& b) {
            return a.position[axis] != b.position[axis] ? a.position[axis] < b.position[axis] : a.face < b.face;
        });
        sort_into_packets(first, middle);
        first = middle;
    }
    // Standard libraries leave different orders, and answers must not depend on which one is used.
    std::sort(first, last, [](const Centre& a, const Centre& b) { return a.face < b.face; });
}

Vector<uint32_t> packet_order(const Faces& faces, const Allocator& allocator) {
    Vector<Centre> centres(faces.faces.size(), allocator);
    for (uint32_t face = 0; face < centres.size(); ++face) {
        Vec3f sum;
        for (const uint32_t corner : faces.faces[face].corners) sum = sum + faces.positions[corner] * 0.125F;
        centres[face] = {sum, face};
    }
    sort_into_packets(centres.data(), centres.data() + centres.size());
    Vector<uint32_t> order(centres.size(), allocator);
    for (size_t i = 0; i < order.size(); ++i) order[i] = centres[i].face;
    return order;
}

size_t packets_for(size_t count) { return (count + kPacketFaces - 1) / kPacketFaces; }

} // namespace

Occluder::Occluder(const MeshView& mesh, const Allocator& allocator)
    : double_sided(mesh.double_sided),
      quads(allocator), planes(allocator), boxes(allocator),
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
    pack(faces, packet_order(faces, allocator));
    bound_packets();
}

Occluder::Occluder(const Occluder& other, const Allocator& allocator)
    : origin(other.origin),
      low(other.low),
      high(other.high),
      double_sided(other.double_sided),
      quads(other.quads, allocator), planes(other.planes, allocator), boxes(other.boxes, allocator),
      links(other.links, allocator),
      triangle_count_(other.triangle_count_) {}

void Occluder::pack(const Faces& faces, const Vector<uint32_t>& order) {
    Vector<uint32_t> place(order.size(), order.get_allocator());
    for (uint32_t i = 0; i < order.size(); ++i) place[order[i]] = i;
    quads.resize(order.size());
    links.resize(order.size());
    planes.resize(packets_for(order.size()));
    // No eye sees a plane that is not a number.
    for (auto& values : planes.back().plane) std::fill_n(values, kPacketFaces, std::numeric_limits<float>::quiet_NaN());
    for (uint32_t i = 0; i < order.size(); ++i) {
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

void Occluder::bound_packets() {
    boxes.resize((planes.size() + kGroupPackets - 1) / kGroupPackets);
    for (size_t packet = 0; packet < planes.size(); ++packet) {
        Vec3f least = high, most = low;
        for (size_t face = packet * kPacketFaces; face < std::min(quads.size(), (packet + 1) * kPacketFaces); ++face)
            for (int i = 0; i < 4; ++i) {
                const Vec3f position{quads[face].x[i], quads[face].y[i], quads[face].z[i]};
                least = min(least, position);
                most = max(most, position);
            }
        for (int axis = 0; axis < 3; ++axis) {
            boxes[packet / kGroupPackets].low[axis][packet % kGroupPackets] = least[axis];
            boxes[packet / kGroupPackets].high[axis][packet % kGroupPackets] = most[axis];
        }
    }
}

} // namespace visc
