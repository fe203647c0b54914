#include "simplify/merger.hpp"

#include <limits>

#include "simplify/cost.hpp"
#include "simplify/wedges.hpp"

namespace visc::simplifier {
namespace {

constexpr uint32_t kFirstCrowd = 48;
constexpr uint32_t kLastCrowd = 768;
constexpr uint32_t kScanLength = 2048;
constexpr float kRefused = std::numeric_limits<float>::max();
// Joining clusters that face apart closes a thin wall. It costs as much as moving by the root of this share of the
// cluster's area.
constexpr float kOpposedWeight = 0.01f;
constexpr float kOpposedCosine = -0.5f;
// Losing a triangle costs as much as moving it by the root of this share of its squared width.
constexpr float kLossWeight = 0.1f;
// A refused move may become possible as its surroundings change, so it is tried again after these many rounds.
constexpr int kRetryRounds = 4;

Vec3f facing(const Cluster& cluster) { return {cluster.facing[0], cluster.facing[1], cluster.facing[2]}; }

bool touches(const Fan& fan, uint32_t i, uint32_t point) { return (fan.next[i] == point) | (fan.previous[i] == point); }

// Adds the quadric `from` to `into`, whose point lies at offset d from its own.
void absorb(Cluster& into, const Cluster& from, Vec3f d) {
    const Vec3f b = {from.b[0], from.b[1], from.b[2]};
    const Vec3f moved =
        Vec3f{from.xx * d.x + from.xy * d.y + from.xz * d.z, from.xy * d.x + from.yy * d.y + from.yz * d.z,
              from.xz * d.x + from.yz * d.y + from.zz * d.z} +
        b;
    into.xx += from.xx;
    into.yy += from.yy;
    into.zz += from.zz;
    into.xy += from.xy;
    into.xz += from.xz;
    into.yz += from.yz;
    into.area += from.area;
    into.c += from.c + dot(d, moved + b);
    for (int axis = 0; axis < 3; ++axis) {
        into.facing[axis] += from.facing[axis];
        into.b[axis] += moved[axis];
    }
}

} // namespace

Merger::Merger(Surface& surface, float farthest, float widest)
    : surface_(surface),
      parts_(surface, widest),
      farthest_squared_(farthest * farthest),
      widest_(widest),
      crowd_(kFirstCrowd),
      keys_((size_t(surface.point_count()) + kPadding - 1) / kPadding * kPadding, kNever, surface.allocator),
      due_(std::min<size_t>(kScanLength, keys_.size()), surface.allocator),
      fan_(surface.allocator),
      target_fan_(surface.allocator),
      targets_(2 * kLastCrowd + kPadding, surface.allocator),
      costs_(2 * kLastCrowd + kPadding, surface.allocator),
      vertices_(kLastCrowd, surface.allocator),
      doubled_(surface.allocator) {
    std::fill_n(keys_.begin(), surface.point_count(), 0);
}

void Merger::reduce_to(uint32_t target) {
    while (surface_.live_faces > target) {
        if (due_done_ < due_count_) {
            visit(due_[due_done_++]);
        } else if (scanned_ < keys_.size()) {
            const uint32_t end = std::min(scanned_ + kScanLength, uint32_t(keys_.size()));
            due_count_ = surface_.kernels.find_due(keys_.data(), scanned_, end, round_, due_.data());
            due_done_ = 0;
            scanned_ = end;
        } else {
            parts_.thin(round_, target);
            if (surface_.live_faces > target && !start_next_round()) return;
        }
    }
}

bool Merger::start_next_round() {
    uint8_t lowest = parts_.first_round();
    for (const uint8_t key : keys_) lowest = std::min(lowest, key);
    if (lowest == kNever) {
        if (!crowded_ || crowd_ == kLastCrowd) return false;
        crowd_ *= 4;
        crowded_ = false;
        std::fill_n(keys_.begin(), surface_.point_count(), 0);
        round_ = 0;
    } else {
        round_ = std::max(lowest, uint8_t(std::min(round_ + 1 + ~int(-1), int(kLastRound))));
    }
    scanned_ = 0;
    return true;
}

// Rates the point's neighbours, and returns how many there are. Only at a border is one missing from fan_.next.
uint32_t Merger::list_targets(uint32_t point) {
    uint32_t count = fan_.count;
    std::copy_n(fan_.next, count, targets_.begin());
    for (uint32_t i = 0; i < fan_.count; ++i)
        if (std::find(fan_.next, fan_.next + fan_.count, fan_.previous[i]) == fan_.next + fan_.count)
            targets_[count++] = fan_.previous[i];
    (void)point;
    return count;
}

void Merger::visit(uint32_t point) {
    keys_[point] = kNever;
    const uint8_t flags = surface_.flags[point];
    surface_.gather(point, fan_);
    if (fan_.count == 0 || flags & (kLocked | kInPart)) return;
    const uint8_t retry = round_ + kRetryRounds > kLastRound ? kNever : uint8_t(round_ + kRetryRounds);
    if (fan_.count > crowd_) {
        crowded_ = true;
        keys_[point] = retry;
        return;
    }
    const uint32_t* targets = fan_.next;
    uint32_t count = fan_.count;
    if (flags & kOnBorder) {
        count = list_targets(point);
        targets = targets_.data();
    }
    const Cluster& cluster = surface_.clusters[point];
    float* costs = costs_.data();
    uint32_t best =
        surface_.kernels.rate(surface_.points.data(), surface_.points[point], cluster, targets, count, costs);
    uint8_t key = key_of(costs[best], cluster.area);
    if (key > round_) {
        keys_[point] = key;
        return;
    }
    // Half a card looks worse than none.
    if (flags & kOnBorder && fan_.count <= 2 && parts_.adopt(point, 2)) return;

    uint8_t again = kNever;
    bool refused = false;
    while (key <= round_ && costs[best] != kRefused) {
        const uint32_t target = targets[best];
        const Harm harm = judge(point, target);
        if (harm.lost_width > 0 && parts_.adopt(point, 4)) return;
        if (!harm.forbidden) {
            key = harm.cost > 0 ? key_of(costs[best] + harm.cost, cluster.area) : key;
            if (key <= round_) {
                widest_lost_ = std::max(widest_lost_, harm.lost_width);
                merge(point, target);
                return;
            }
            again = std::min(again, key);
        }
        refused |= harm.forbidden;
        costs[best] = kRefused;
        best = uint32_t(std::min_element(costs, costs + count) - costs);
        key = key_of(costs[best], cluster.area);
    }
    if (costs[best] != kRefused) again = std::min(again, key);
    if (again == kNever && parts_.adopt(point, Parts::kMostFaces)) return;
    keys_[point] = refused ? std::min(again, retry) : again;
}

Merger::Harm Merger::judge(uint32_t point, uint32_t target) {
    Harm harm;
    harm.forbidden = true;
    const Cluster &from = surface_.clusters[point], &into = surface_.clusters[target];
    if (!surface_.kernels.stays_upright(surface_.points.data(), surface_.points[point], fan_, target)) return harm;
    if (into.count > crowd_) {
        crowded_ = true;
        if (into.count > kLastCrowd) return harm;
    }
    if (farthest_squared_ < kRefused) {
        Cluster moved{};
        absorb(moved, from, position(surface_.points[target]) - position(surface_.points[point]));
        if (moved.c > farthest_squared_ * (moved.xx + moved.yy + moved.zz)) return harm;
    }
    surface_.gather(target, target_fan_);
    if (target_fan_.count > crowd_) return harm;
    if ((surface_.flags[point] | surface_.flags[target]) & kSplit) {
        harm.cost = choose_vertices(surface_, fan_, target, target_fan_, vertices_.data());
        if (harm.cost < 0) return harm;
    }
    harm.forbidden = false;
    const Vec3f a = facing(from), b = facing(into);
    if (dot(a, b) < 0 && dot(a, b) < kOpposedCosine * length(a) * length(b))
        harm.cost += from.area * from.area * kOpposedWeight;
    find_losses(point, target, harm);
    return harm;
}

// Finds surface that the move would remove with nothing to take its place.
void Merger::find_losses(uint32_t point, uint32_t target, Harm& harm) {
    doubled_.clear();
    // A filter of 64 bits spares most triangles the search below.
    uint64_t near_target = 0;
    const auto bit = [](uint32_t a, uint32_t b) { return uint64_t(1) << ((a + b) * 0x9e3779b1u >> 26); };
    for (uint32_t j = 0; j < target_fan_.count; ++j) near_target |= bit(target_fan_.next[j], target_fan_.previous[j]);
    uint32_t collapsing = 0;
    for (uint32_t i = 0; i < fan_.count; ++i) {
        const uint32_t a = fan_.next[i], b = fan_.previous[i];
        collapsing += touches(fan_, i, target);
        if (!(near_target & bit(a, b))) continue;
        for (uint32_t j = 0; j < target_fan_.count; ++j) {
            if (!touches(target_fan_, j, a) || !touches(target_fan_, j, b)) continue;
            doubled_.push_back(fan_.corners[i]);
            if (target_fan_.next[j] == a) continue;
            // Back to back, they enclose nothing.
            doubled_.push_back(target_fan_.corners[j]);
            lose(fan_.corners[i], harm);
            lose(target_fan_.corners[j], harm);
        }
    }
    if (surface_.live_faces <= collapsing + doubled_.size()) harm.forbidden = true;
    if (!(surface_.flags[point] & kOnBorder) && collapsing == 2 && fan_.count > 2) return;

    // A collapsing triangle becomes an edge, which some other triangle must hold.
    for (uint32_t i = 0; i < fan_.count; ++i) {
        if (!touches(fan_, i, target)) continue;
        const uint32_t tip = fan_.next[i] ^ fan_.previous[i] ^ target;
        bool held = false;
        for (uint32_t j = 0; j < fan_.count; ++j) held |= touches(fan_, j, tip) & !touches(fan_, j, target);
        for (uint32_t j = 0; !held && j < target_fan_.count; ++j)
            held = touches(target_fan_, j, tip) && !touches(target_fan_, j, point);
        if (!held) lose(fan_.corners[i], harm);
    }
}

void Merger::lose(uint32_t corner, Harm& harm) const {
    const uint32_t* points = surface_.faces[corner >> 2].points;
    const Vec3f a = position(surface_.points[points[0]]), b = position(surface_.points[points[1]]),
                c = position(surface_.points[points[2]]);
    const float squared = std::max({dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)});
    harm.cost += length(cross(b - a, c - a)) * 0.5f * squared * kLossWeight;
    harm.lost_width = std::max(harm.lost_width, std::sqrt(squared));
    const uint8_t flags = surface_.flags[points[0]] | surface_.flags[points[1]] | surface_.flags[points[2]];
    if (flags & kLocked || harm.lost_width > widest_) harm.forbidden = true;
}

void Merger::merge(uint32_t point, uint32_t target) {
    Surface& s = surface_;
    if (!s.corner_vertices.empty()) {
        const bool chosen = (s.flags[point] | s.flags[target]) & kSplit;
        for (uint32_t i = 0; i < fan_.count; ++i)
            s.corner_vertices[fan_.corners[i] - (fan_.corners[i] >> 2)] =
                chosen ? vertices_[i] : s.point_vertices[target];
    }
    Cluster &from = s.clusters[point], &into = s.clusters[target];
    const bool has_room = s.pool_used + fan_.count + target_fan_.count <= s.pool.size();
    if (!has_room) s.pool.resize(s.pool.size());
    uint32_t* list = has_room ? s.pool.data() + s.pool_used : targets_.data();
    uint32_t count = 0;
    for (uint32_t i = 0; i < fan_.count; ++i) {
        const uint32_t corner = fan_.corners[i];
        const uint32_t gone = 0u - uint32_t(touches(fan_, i, target));
        uint32_t* points = s.faces[corner >> 2].points;
        points[corner & 3] = target | gone;
        points[next_corner(corner) & 3] |= gone;
        points[previous_corner(corner) & 3] |= gone;
        list[count] = corner;
        count += 1 + gone;
    }
    s.live_faces -= fan_.count - count;
    for (uint32_t j = 0; j < target_fan_.count; ++j) {
        list[count] = target_fan_.corners[j];
        count += !touches(target_fan_, j, point);
    }
    for (const uint32_t corner : doubled_) {
        if (!s.is_live(corner)) continue;
        for (const uint32_t end : s.faces[corner >> 2].points) s.flags[end] |= kOnBorder;
        s.remove_face(corner >> 2);
    }
    absorb(into, from, position(s.points[target]) - position(s.points[point]));
    s.points[point].parent = target;
    s.flags[target] |= s.flags[point] & kOnBorder;
    from.count = 0;
    if (has_room) {
        into.first = s.pool_used;
        into.count = count;
        s.pool_used += count;
    } else {
        s.list_corners();
    }
}

} // namespace visc::simplifier
