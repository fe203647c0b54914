#include "simplify/merger.hpp"

#include <limits>

#include "simplify/wedges.hpp"

namespace visc::simplifier {
namespace {

constexpr uint32_t kFirstCrowd = 48;
constexpr uint32_t kLastCrowd = 768;
constexpr uint32_t kScanLength = 2048;
constexpr float kRefused = std::numeric_limits<float>::max();

bool touches(const Fan& fan, uint32_t i, uint32_t point) { return (fan.next[i] == point) | (fan.previous[i] == point); }

} // namespace

Merger::Merger(Surface& surface, float farthest, float widest)
    : surface_(surface),
      parts_(surface, widest),
      farthest_squared_(farthest > kRefused ? 0 : std::max(farthest * farthest, 1e-30f)),
      widest_(widest),
      crowd_(kFirstCrowd),
      keys_(surface.keys),
      due_(std::min<size_t>(kScanLength, keys_.size()) + kPadding, surface.allocator),
      stale_(due_.size(), surface.allocator),
      fan_(surface.allocator),
      target_fan_(surface.allocator),
      targets_(2 * kLastCrowd + kPadding, surface.allocator),
      corners_(2 * kLastCrowd + kPadding, surface.allocator),
      costs_(2 * kLastCrowd + kPadding, surface.allocator),
      vertices_(kLastCrowd, surface.allocator),
      doubled_(surface.allocator) {}

void Merger::reduce_to(uint32_t target) {
    const Kernels& kernels = surface_.kernels;
    while (surface_.live_faces() > target) {
        const Round round = {round_, target, farthest_squared_};
        if (due_done_ < due_count_) {
            due_done_ += kernels.merge_due(surface_.tables, round, &due_[due_done_], due_count_ - due_done_);
            if (due_done_ < due_count_ && surface_.live_faces() > target) visit(due_[due_done_++]);
        } else if (due_count_ > 0) {
            // One stretch of points is gone over until none is due, while it is in the cache.
            due_count_ = kernels.renew_due(surface_.tables, round_, due_.data(), due_count_, stale_.data());
            due_done_ = 0;
        } else if (scanned_ < keys_.size()) {
            const uint32_t end = std::min(scanned_ + kScanLength, uint32_t(keys_.size()));
            due_done_ = due_count_ = kernels.find_due(surface_.tables, round_, scanned_, end, due_.data());
            scanned_ = end;
        } else {
            parts_.thin(round_, target);
            if (surface_.live_faces() > target && !start_next_round()) return;
        }
    }
}

bool Merger::start_next_round() {
    uint8_t lowest = parts_.first_round();
    for (const uint8_t key : keys_) lowest = std::min(lowest, key);
    if (lowest == kNever) {
        // Moves that were refused may be possible now. They are tried for as long as that pays.
        const bool paid = surface_.live_faces() < faces_when_woken_ - faces_when_woken_ / 32;
        if (!paid && crowd_ == kLastCrowd) return false;
        crowd_ = std::min(4 * crowd_, kLastCrowd);
        faces_when_woken_ = surface_.live_faces();
        for (uint32_t point = 0; point < surface_.point_count(); ++point) {
            surface_.clusters[point].target = kNone;
            if (surface_.points[point].parent == point && !(surface_.flags[point] & kInPart)) keys_[point] = 0;
        }
        round_ = 0;
    } else {
        round_ = std::max(lowest, std::min(uint8_t(round_ + 1), kLastRound));
    }
    scanned_ = 0;
    return true;
}

// Returns how many neighbours there are. Only at a border is one missing from fan_.next.
uint32_t Merger::list_targets() {
    uint32_t count = fan_.count;
    std::copy_n(fan_.next, count, targets_.begin());
    for (uint32_t i = 0; i < fan_.count; ++i)
        if (std::find(fan_.next, fan_.next + fan_.count, fan_.previous[i]) == fan_.next + fan_.count)
            targets_[count++] = fan_.previous[i];
    return count;
}

void Merger::visit(uint32_t point) {
    keys_[point] = kNever;
    const uint8_t flags = surface_.flags[point];
    if (flags & (kLocked | kInPart)) return;
    surface_.gather(point, fan_);
    if (fan_.count == 0 || fan_.count > crowd_) return;
    // Half a card looks worse than none, and nothing closed is simpler than a tetrahedron.
    if (flags & kOnBorder ? fan_.count <= 2 && parts_.adopt(point, 2) : fan_.count == 3 && parts_.adopt(point, 4))
        return;
    const uint32_t* targets = fan_.next;
    uint32_t count = fan_.count;
    if (flags & kOnBorder) {
        count = list_targets();
        targets = targets_.data();
    }
    Cluster& cluster = surface_.clusters[point];
    float* costs = costs_.data();
    uint32_t best = surface_.kernels.rate(surface_.points, surface_.points[point], cluster, targets, count, costs);
    uint8_t key = key_of(costs[best], cluster.area);
    if (key > round_) {
        cluster.target = targets[best];
        keys_[point] = key;
        return;
    }

    uint8_t again = kNever;
    bool refused = false;
    while (key <= round_ && costs[best] != kRefused) {
        const uint32_t target = targets[best];
        const Harm harm = judge(point, target);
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
    keys_[point] = again;
    if (refused) retry_soon(surface_.tables, point, round_);
    if (again == kNever) parts_.adopt(point, Parts::kMostFaces, kStuck);
}

Merger::Harm Merger::judge(uint32_t point, uint32_t target) {
    Harm harm;
    harm.forbidden = true;
    const Cluster &from = surface_.clusters[point], &into = surface_.clusters[target];
    if (!surface_.kernels.stays_upright(surface_.points, fan_, target)) return harm;
    if (into.count > 2 * kLastCrowd) return harm;
    if (farthest_squared_ > 0 &&
        plane_error_at(surface_.points[target], from, surface_.points[point]) > farthest_squared_)
        return harm;
    surface_.gather(target, target_fan_);
    if (target_fan_.count > crowd_) return harm;
    if ((surface_.flags[point] | surface_.flags[target]) & kSplit) {
        harm.cost = choose_vertices(surface_, fan_, target, target_fan_, vertices_.data());
        if (harm.cost < 0) return harm;
    }
    harm.forbidden = false;
    harm.cost += outline_cost(surface_.tables, point, target);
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
    if (surface_.live_faces() <= collapsing + doubled_.size()) harm.forbidden = true;
    if (!(surface_.flags[point] & kOnBorder) && collapsing == 2 && fan_.count > 2) return;

    // A collapsing triangle becomes an edge, which some other triangle must hold.
    for (uint32_t i = 0; i < fan_.count; ++i) {
        if (!touches(fan_, i, target)) continue;
        const uint32_t tip = fan_.next[i] ^ fan_.previous[i] ^ target;
        bool held = false;
        for (uint32_t j = 0; j < fan_.count; ++j) held |= touches(fan_, j, tip) && !touches(fan_, j, target);
        for (uint32_t j = 0; !held && j < target_fan_.count; ++j)
            held = touches(target_fan_, j, tip) && !touches(target_fan_, j, point);
        if (!held) lose(fan_.corners[i], harm);
    }
}

void Merger::lose(uint32_t corner, Harm& harm) const {
    const uint32_t* points = surface_.faces[corner >> 2].points;
    float squared = 0;
    harm.cost += loss_cost(surface_.tables, corner >> 2, squared);
    harm.lost_width = std::max(harm.lost_width, std::sqrt(squared));
    const uint8_t flags = surface_.flags[points[0]] | surface_.flags[points[1]] | surface_.flags[points[2]];
    if (flags & kLocked || harm.lost_width > widest_) harm.forbidden = true;
}

void Merger::merge(uint32_t point, uint32_t target) {
    Surface& s = surface_;
    uint32_t count = 0;
    for (uint32_t i = 0; i < fan_.count; ++i) {
        const uint32_t corner = fan_.corners[i];
        if (s.flags[target] & kSplit) s.corner_vertices[corner - (corner >> 2)] = vertices_[i];
        const bool survives = !touches(fan_, i, target);
        s.faces[corner >> 2].points[corner & 3] = target;
        if (!survives) s.remove_face(corner >> 2);
        corners_[count] = next_corner(corner);
        count += survives;
    }
    for (uint32_t j = 0; j < target_fan_.count; ++j) {
        corners_[count] = next_corner(target_fan_.corners[j]);
        count += !touches(target_fan_, j, point);
    }
    std::fill_n(&corners_[count], kBlockSlots, s.tables.no_corner);
    join(s.tables, round_, point, target, corners_.data(), count);
    for (const uint32_t corner : doubled_) {
        if (!s.is_live(corner)) continue;
        for (const uint32_t end : s.faces[corner >> 2].points) s.flags[end] |= kOnBorder;
        s.remove_face(corner >> 2);
    }
}

} // namespace visc::simplifier
