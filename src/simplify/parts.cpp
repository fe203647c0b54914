// A dropped part leaves its area to a near one, which then costs more to drop. So survivors are spread evenly, and
// foliage does not vanish before the rest of the mesh has given up its share.
#include "simplify/parts.hpp"

#include "simplify/cost.hpp"

namespace visc::simplifier {
namespace {

// How many parts to each side along the curve are tried as an heir.
constexpr int kReach = 6;

uint64_t morton_code(Vec3f cell) {
    uint64_t code = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto value = uint32_t(cell[axis]);
        for (int bit = 0; bit < 18; ++bit) code |= uint64_t(value >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

bool add_new(Vector<uint32_t>& list, uint32_t value) {
    if (std::find(list.begin(), list.end(), value) != list.end()) return false;
    list.push_back(value);
    return true;
}

} // namespace

Parts::Parts(Surface& surface, float widest)
    : surface_(surface),
      fan_(surface.allocator),
      parts_(surface.allocator),
      points_(surface.allocator),
      faces_(surface.allocator),
      widest_(widest) {}

bool Parts::collect(uint32_t point, uint32_t most_faces) {
    points_.assign(1, point);
    faces_.clear();
    for (size_t done = 0; done < points_.size(); ++done) {
        if (surface_.flags[points_[done]] & kLocked || surface_.clusters[points_[done]].count > 4 * kMostFaces)
            return false;
        surface_.gather(points_[done], fan_);
        for (uint32_t i = 0; i < fan_.count; ++i) {
            if (!add_new(faces_, fan_.corners[i] >> 2)) continue;
            if (faces_.size() > most_faces) return false;
            add_new(points_, fan_.next[i]);
            add_new(points_, fan_.previous[i]);
        }
    }
    return true;
}

bool Parts::adopt(uint32_t point, uint32_t most_faces) {
    if (!collect(point, most_faces)) return false;
    Vec3f low = position(surface_.points[point]), high = low;
    float area = 0;
    for (const uint32_t member : points_) {
        surface_.flags[member] |= kInPart;
        low = min(low, position(surface_.points[member]));
        high = max(high, position(surface_.points[member]));
        area += surface_.clusters[member].area;
    }
    const Vec3f centre = (low + high) * 0.5f;
    constexpr float kOffset = 1 << 17; // working coordinates are smaller than this
    const uint64_t order = morton_code(centre + Vec3f{kOffset, kOffset, kOffset});
    parts_.push_back({order, centre, length(high - low), area, point, kNone, kNone});
    sorted_ = false;
    first_round_ = std::min(first_round_, key_of(area * dot(high - low, high - low) * 0.1f, area));
    return true;
}

void Parts::sort() {
    parts_.erase(std::remove_if(parts_.begin(), parts_.end(), [](const Part& part) { return part.point == kNone; }),
                 parts_.end());
    std::sort(parts_.begin(), parts_.end(),
              [](const Part& a, const Part& b) { return a.order != b.order ? a.order < b.order : a.point < b.point; });
    for (uint32_t i = 0; i < parts_.size(); ++i) {
        parts_[i].before = i > 0 ? i - 1 : kNone;
        parts_[i].after = i + 1 < parts_.size() ? i + 1 : kNone;
    }
    sorted_ = true;
}

// Near and light parts are preferred, so that no one part collects a whole neighbourhood.
uint32_t Parts::find_heir(uint32_t index, float& distance_squared) const {
    const Part& part = parts_[index];
    uint32_t heir = kNone;
    float least = 0;
    for (const auto link : {&Part::after, &Part::before}) {
        uint32_t other = part.*link;
        for (int step = 0; step < kReach && other != kNone; ++step, other = parts_[other].*link) {
            const Vec3f gap = parts_[other].centre - part.centre;
            const float score = dot(gap, gap) * (parts_[other].area + part.area);
            if (heir != kNone && score >= least) continue;
            heir = other;
            least = score;
            distance_squared = dot(gap, gap);
        }
    }
    return heir;
}

void Parts::drop(uint32_t index, uint32_t heir) {
    Part& part = parts_[index];
    for (const uint32_t face : faces_) surface_.remove_face(face);
    if (heir != kNone) parts_[heir].area += part.area;
    if (part.before != kNone) parts_[part.before].after = part.after;
    if (part.after != kNone) parts_[part.after].before = part.before;
    part.point = kNone;
    widest_dropped_ = std::max(widest_dropped_, part.width);
}

void Parts::thin(uint8_t round, uint32_t target) {
    if (cursor_ == 0) {
        if (round < first_round_) return;
        if (!sorted_) sort();
        first_round_ = kNever;
    }
    for (; cursor_ < parts_.size(); ++cursor_) {
        if (surface_.live_faces <= target) return;
        const Part& part = parts_[cursor_];
        if (part.point == kNone || part.width > widest_) continue;
        uint8_t key = key_of(part.area * part.width * part.width * 0.1f, part.area);
        if (key <= round) {
            float gap = 0;
            const uint32_t heir = find_heir(cursor_, gap);
            key = key_of(part.area * (part.width * part.width * 0.1f + gap * 0.02f), part.area);
            if (key <= round) {
                collect(part.point, kMostFaces);
                if (faces_.size() < surface_.live_faces) drop(cursor_, heir);
                continue;
            }
        }
        first_round_ = std::min(first_round_, key);
    }
    cursor_ = 0;
}

} // namespace visc::simplifier
