#include "raster/seams.hpp"

#include <algorithm>

#include "raster/hash_index.hpp"

namespace visc::raster {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
constexpr size_t kMostEdges = 1 << 21;
constexpr size_t kMostEdgesTogether = 16; // pairing is quadratic in this
constexpr double kLeastFlatness = 0.9;    // to part a side from its twin

struct Side {
    uint32_t side, twin;
};

// Borders, and the rim of a closed module: the creases that lie on its box.
void list_outer_sides(const Shape& shape, Vector<Side>& sides) {
    const Vec3f low = shape.origin + shape.low, high = shape.origin + shape.high;
    for (uint32_t face = 0; face < shape.face_count(); ++face)
        for (int i = 0; i < 4; ++i) {
            const Link link = shape.links()[face].across[i];
            const uint32_t side = 4 * face + uint32_t(i), neighbour = link.from(face);
            if (link.leads_nowhere()) sides.push_back({side, side});
            if (neighbour <= face) continue;
            const Vec3f from = shape.corner(face, i), to = shape.corner(face, (i + 1) & 3);
            bool on_box = false;
            for (int axis = 0; axis < 3; ++axis)
                on_box |= from[axis] == to[axis] && low[axis] < high[axis] &&
                          (from[axis] == low[axis] || from[axis] == high[axis]);
            if (!on_box || dot(shape.normal(face), shape.normal(neighbour)) > kLeastFlatness) continue;
            for (int j = 0; j < 4; ++j) {
                const Vec3f start = shape.corner(neighbour, j), end = shape.corner(neighbour, (j + 1) & 3);
                if (link.opposed() ? start == from && end == to : start == to && end == from)
                    sides.push_back({side, 4 * neighbour + uint32_t(j)});
            }
        }
}

struct Edge {
    uint32_t member;
    Side sides;
    uint32_t following; // the next edge in the same place
};

// One side of an edge, in the world.
struct WorldSide {
    Vec3d from, to;
    Vec3d inward; // from the edge into the face, of unit length
    bool mirrored;
};

bool before(Vec3f a, Vec3f b) { return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z; }

class Finder {
public:
    Finder(const Placement* placements, const Allocator& allocator)
        : placements_(placements), allocator_(allocator), edges_(allocator), seams_(allocator) {}

    void list_edges(uint32_t count) {
        HashIndex meshes(count, allocator_);
        Vector<Side> sides(allocator_);
        Vector<std::pair<size_t, size_t>> ranges(count, allocator_);
        for (uint32_t i = 0; i < count && sides.size() < kMostEdges; ++i) {
            const Occluder* occluder = placements_[i].occluder;
            if (!occluder) continue;
            const uint32_t first = meshes.find_or_add(
                hash_of(occluder), i, [&](uint32_t other) { return placements_[other].occluder == occluder; });
            const size_t begin = sides.size();
            if (first == i) list_outer_sides(occluder->shape(), sides);
            ranges[i] = first == i ? std::pair(begin, sides.size()) : ranges[first];
        }
        // When there are too many, the simplest meshes go first: those are the walls and floors.
        Vector<uint32_t> order(count, allocator_);
        for (uint32_t i = 0; i < count; ++i) order[i] = i;
        const auto size = [&](uint32_t i) { return ranges[i].second - ranges[i].first; };
        std::sort(order.begin(), order.end(),
                  [&](uint32_t a, uint32_t b) { return std::pair(size(a), a) < std::pair(size(b), b); });
        for (const uint32_t member : order) {
            if (edges_.size() + size(member) > kMostEdges) break;
            for (size_t i = ranges[member].first; i < ranges[member].second; ++i)
                edges_.push_back({member, sides[i], kNone});
        }
    }

    Vector<MemberSeam> pair_edges() {
        HashIndex places(edges_.size(), allocator_);
        Vector<uint32_t> hashes(edges_.size(), allocator_), heads(allocator_);
        for (uint32_t i = 0; i < edges_.size(); ++i) {
            const auto ends = rounded_ends(i);
            const uint64_t hash = mix(hash_of(ends.first), mix(hash_of(ends.second), 0));
            hashes[i] = uint32_t(hash >> 32);
            const uint32_t head = places.find_or_add(
                hash, i, [&](uint32_t other) { return hashes[other] == hashes[i] && rounded_ends(other) == ends; });
            if (head == i) continue;
            if (edges_[head].following == kNone) heads.push_back(head);
            edges_[i].following = edges_[head].following;
            edges_[head].following = i;
        }
        for (const uint32_t head : heads) pair_group(head);
        return std::move(seams_);
    }

private:
    Vec3d corner(uint32_t member, uint32_t side, uint32_t step) const {
        const Placement& placement = placements_[member];
        return placement.transform.point(widen(placement.occluder->shape().corner(side / 4, int((side + step) & 3))));
    }

    std::pair<Vec3f, Vec3f> rounded_ends(uint32_t edge) const {
        const auto rounded = [&](uint32_t step) {
            const Vec3d limit{FLT_MAX, FLT_MAX, FLT_MAX};
            return narrow(max(min(corner(edges_[edge].member, edges_[edge].sides.side, step), limit), limit * -1));
        };
        const Vec3f from = rounded(0), to = rounded(1);
        return before(from, to) ? std::pair(from, to) : std::pair(to, from);
    }

    WorldSide in_world(uint32_t member, uint32_t side) const {
        const Vec3d from = corner(member, side, 0), to = corner(member, side, 1), along = to - from;
        const Vec3d within = corner(member, side, 2) + corner(member, side, 3) - from * 2;
        const Vec3d inward = cross(cross(along, within), along);
        return {from, to, inward * (1 / std::max(length(inward), DBL_MIN)),
                placements_[member].transform.determinant() < 0};
    }

    struct Candidate {
        uint32_t edge, side, twin;
        WorldSide world;
    };

    void pair_group(uint32_t head) {
        Candidate group[2 * kMostEdgesTogether];
        size_t count = 0;
        for (uint32_t i = head; i != kNone && count + 2 <= std::size(group); i = edges_[i].following) {
            const auto [side, twin] = edges_[i].sides;
            group[count++] = {i, side, twin, in_world(edges_[i].member, side)};
            if (twin != side) group[count++] = {i, twin, side, in_world(edges_[i].member, twin)};
        }
        while (pair_flattest(group, count)) {
        }
    }

    bool pair_flattest(Candidate* group, size_t& count) {
        double best = -0.999;
        MemberSeam seam{};
        uint32_t taken[2] = {kNone, kNone};
        for (size_t i = 0; i < count; ++i)
            for (size_t j = 0; j < i; ++j) {
                const Candidate &a = group[i], &b = group[j];
                const uint32_t own = edges_[a.edge].member, other = edges_[b.edge].member;
                const double flatness = -dot(a.world.inward, b.world.inward);
                const bool borders = a.side == a.twin && b.side == b.twin;
                if (own == other || !(flatness > best) || (!borders && flatness < kLeastFlatness)) continue;
                const bool opposed = dot(a.world.to - a.world.from, b.world.to - b.world.from) > 0;
                const bool may_turn = placements_[own].occluder->shape().double_sided ||
                                      placements_[other].occluder->shape().double_sided;
                if (opposed != (a.world.mirrored != b.world.mirrored) && !may_turn) continue;
                // Edges were gathered as floats, which cannot tell a seam from a fine slit.
                if (a.world.from != (opposed ? b.world.from : b.world.to) ||
                    a.world.to != (opposed ? b.world.to : b.world.from))
                    continue;
                best = flatness;
                seam = {own, other, {a.side, a.twin, b.side, b.twin, opposed}};
                taken[0] = a.edge;
                taken[1] = b.edge;
            }
        if (taken[0] == kNone) return false;
        seams_.push_back(seam);
        count = size_t(std::remove_if(group, group + count,
                                      [&](const Candidate& c) { return c.edge == taken[0] || c.edge == taken[1]; }) -
                       group);
        return true;
    }

    const Placement* placements_;
    const Allocator& allocator_;
    Vector<Edge> edges_;
    Vector<MemberSeam> seams_;
};

} // namespace

Vector<MemberSeam> find_seams(const Placement* placements, uint32_t count, const Allocator& allocator) {
    Finder finder(placements, allocator);
    finder.list_edges(count);
    return finder.pair_edges();
}

} // namespace visc::raster
