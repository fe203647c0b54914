#include "raster/arrangement.hpp"

#include <algorithm>

#include "raster/layout.hpp"

namespace visc::raster {
namespace {

constexpr double kFaceWorth = 2;    // a part is worth at most this many of its mean face's widths,
constexpr double kMostDiscount = 4; // but at least its own width over this
constexpr double kLongPart = 8;     // a part that may close a gap is worth its length over this
constexpr float kTierRatio = 3;
constexpr uint32_t kLeastTierFaces = 32;

struct Part {
    uint32_t first, count; // in the list of all the parts' faces
    Worth worth;
};

Worth worth_of(const Faces& faces, const uint32_t* members, uint32_t count) {
    Vec3f low = faces.positions[faces.faces[members[0]].corners[0]], high = low;
    double area = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Vec3f corners[4];
        for (int corner = 0; corner < 4; ++corner) {
            corners[corner] = faces.positions[faces.faces[members[i]].corners[corner]];
            low = min(low, corners[corner]);
            high = max(high, corners[corner]);
        }
        area += length(cross(widen(corners[2]) - widen(corners[0]), widen(corners[3]) - widen(corners[1]))) / 2;
    }
    const double span = length(widen(high) - widen(low)), width = area / span;
    // A part made of tiny faces costs more, so it has to be wider to pay.
    const double worth = std::clamp(kFaceWorth * std::sqrt(area / count), width / kMostDiscount, width);
    return {float(std::min<double>(worth, FLT_MAX)),
            float(std::min<double>(std::max(width, span / kLongPart), FLT_MAX))};
}

Vector<Part> find_parts(const Faces& faces, Vector<uint32_t>& members, const Allocator& allocator) {
    Vector<Part> parts(allocator);
    Vector<uint8_t> found(faces.faces.size(), allocator);
    members.reserve(faces.faces.size());
    for (uint32_t seed = 0; seed < faces.faces.size(); ++seed) {
        if (found[seed]) continue;
        const auto first = uint32_t(members.size());
        found[seed] = 1;
        members.push_back(seed);
        for (size_t i = first; i < members.size(); ++i)
            for (const Link link : faces.faces[members[i]].links.across)
                if (const uint32_t neighbour = link.from(members[i]); !found[neighbour]) {
                    found[neighbour] = 1;
                    members.push_back(neighbour);
                }
        const uint32_t count = uint32_t(members.size()) - first;
        parts.push_back({first, count, worth_of(faces, &members[first], count)});
    }
    std::sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) {
        return a.worth.alone != b.worth.alone ? a.worth.alone > b.worth.alone : a.first < b.first;
    });
    return parts;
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
        const size_t packets = packets_for(size_t(last - first));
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

Centre centre_of(const Faces& faces, uint32_t face) {
    Vec3f sum;
    for (const uint32_t corner : faces.faces[face].corners) sum = sum + faces.positions[corner] * 0.125F;
    return {sum, face};
}

} // namespace

Arrangement arrange(const Faces& faces, const Allocator& allocator) {
    Arrangement result{Vector<uint32_t>(allocator), Vector<uint32_t>(allocator),
                       Vector<Worth>(faces.faces.size(), allocator)};
    Vector<uint32_t> members(allocator);
    const Vector<Part> parts = find_parts(faces, members, allocator);
    Vector<Centre> tier(allocator);
    size_t left = members.size();
    for (size_t first = 0, next = 0; first < parts.size(); first = next) {
        tier.clear();
        const auto belongs = [&](const Part& part) {
            return part.worth.alone >= parts[first].worth.alone / kTierRatio || tier.size() < kLeastTierFaces / 2 ||
                   left < kLeastTierFaces;
        };
        for (; next < parts.size() && belongs(parts[next]); ++next) {
            const Part& part = parts[next];
            for (uint32_t i = part.first; i < part.first + part.count; ++i) {
                tier.push_back(centre_of(faces, members[i]));
                result.worths[members[i]] = part.worth;
            }
            left -= part.count;
        }
        sort_into_packets(tier.data(), tier.data() + tier.size());
        while (result.order.size() % kPacketFaces) result.order.push_back(kGap);
        for (const Centre& centre : tier) result.order.push_back(centre.face);
        result.tier_ends.push_back(uint32_t(result.order.size()));
    }
    return result;
}

} // namespace visc::raster
