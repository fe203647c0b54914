#include "scene/report.hpp"

#include "scene/inspect.hpp"

namespace visc {
namespace {

uint64_t picked_triangles(const Scene& scene, uint32_t slot, const Pick& pick) {
    uint64_t triangles = 0;
    for (uint32_t side = 0; side < pick.count; ++side)
        triangles += triangles_of(scene, slot, pick.sides[side].mesh_level);
    return triangles;
}

bool is_at_finest_level(const Scene& scene, const Object& object) {
    return object.level < 0 || object.level == nearest_level(scene.group(object.group).level_mask, 0);
}

} // namespace

void Report::index(const Scene& scene, const DrawList& draws, const Vector<Candidate>& candidates) {
    drawn_.assign(scene.objects().slots.end(), false);
    for (const visc_draw& draw : draws) drawn_[slot_in(draw.object)] = true;
    occluders_.clear();
    for (const Candidate& candidate : candidates)
        occluders_.push_back({slot_in(candidate.id), candidate.reason, candidate.triangles});
    std::sort(occluders_.begin(), occluders_.end(), [](const Fate& a, const Fate& b) { return a.slot < b.slot; });
}

visc_reason Report::reason_for(const Outlook& outlook, uint32_t slot, const Pick& pick) const {
    const Object& object = outlook.scene.objects()[slot];
    if (!object.drawable()) return VISC_REASON_EMPTY;
    if (drawn_[slot]) return VISC_REASON_DRAWN;
    if (object.has(kOff) || !outlook.audience.admits(object)) return VISC_REASON_DISABLED;
    if (pick.reason != VISC_REASON_DRAWN) return pick.reason;
    return outlook.eyes.may_see(outlook.scene.world_box(slot)) ? VISC_REASON_HIDDEN : VISC_REASON_OUTSIDE;
}

visc_object_result Report::result(const Outlook& outlook, uint32_t slot) const {
    const Pick pick = outlook.levels.pick(outlook.scene.objects()[slot], Making::kNothing);
    const Candidate candidate = assess_occluder(outlook, slot);
    const auto fate = std::lower_bound(occluders_.begin(), occluders_.end(), slot,
                                       [](const Fate& known, uint32_t wanted) { return known.slot < wanted; });
    const bool competed = fate != occluders_.end() && fate->slot == slot;
    return {reason_for(outlook, slot, pick), competed ? fate->reason : candidate.reason, pick.group_level,
            candidate.size};
}

visc_stats Report::stats(const Outlook& outlook) const {
    const Scene& scene = outlook.scene;
    visc_stats stats{};
    for (uint32_t slot = 0; slot < scene.objects().slots.end(); ++slot) {
        const Object& object = scene.objects()[slot];
        if (!object.drawable()) continue;
        const Pick pick = outlook.levels.pick(object, Making::kNothing);
        const visc_reason reason = reason_for(outlook, slot, pick);
        ++stats.objects;
        stats.drawn += reason == VISC_REASON_DRAWN;
        stats.disabled += reason == VISC_REASON_DISABLED;
        stats.too_small += reason == VISC_REASON_TOO_SMALL;
        stats.other_level += reason == VISC_REASON_OTHER_LEVEL;
        stats.outside += reason == VISC_REASON_OUTSIDE;
        stats.hidden += reason == VISC_REASON_HIDDEN;
        if (reason == VISC_REASON_DISABLED) continue;
        if (is_at_finest_level(scene, object)) stats.triangles_full += triangles_of(scene, slot, 0);
        if (reason == VISC_REASON_OTHER_LEVEL && object.left_out()) ++stats.left_out;
        if (reason == VISC_REASON_DRAWN) stats.triangles_drawn += picked_triangles(scene, slot, pick);
        if (reason == VISC_REASON_HIDDEN) stats.triangles_hidden += picked_triangles(scene, slot, pick);
    }
    stats.triangles_saved = stats.triangles_full - std::min(stats.triangles_full, stats.triangles_drawn);
    for (const Fate& fate : occluders_) {
        stats.occluders_over_budget += fate.reason == VISC_OCCLUDER_REASON_OVER_BUDGET;
        if (fate.reason != VISC_OCCLUDER_REASON_USED) continue;
        ++stats.occluders;
        stats.occluder_triangles += fate.triangles;
    }
    return stats;
}

} // namespace visc
