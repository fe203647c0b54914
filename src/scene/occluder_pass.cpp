#include "scene/occluder_pass.hpp"

#include "core/bits.hpp"
#include "lod/share.hpp"

namespace visc {
namespace {

bool is_finite(const Affine& transform) {
    return std::all_of(transform.columns, transform.columns + 4, [](Vec3f column) { return is_finite(column); });
}

visc_occluder_reason first_objection(const Outlook& outlook, uint32_t slot, bool on_screen, Candidate& candidate) {
    const Object& object = outlook.scene.objects()[slot];
    const bool automatic = object.occluder_mode() == VISC_OCCLUDE_AUTO;
    const bool skinned = object.has(VISC_OBJECT_SKINNED);
    const uint32_t stand_in = outlook.scene.objects().stand_in(slot);
    bool standing_in = stand_in != kNone;

    if (!outlook.eyes.occlusion()) return VISC_OCCLUDER_REASON_OCCLUSION_OFF;
    if (object.occluder_mode() == VISC_OCCLUDE_NEVER) return VISC_OCCLUDER_REASON_NEVER;
    if (object.mesh == kNone && !standing_in) return VISC_OCCLUDER_REASON_NO_MESH;
    if (object.has(VISC_OBJECT_NOT_SOLID)) return VISC_OCCLUDER_REASON_NOT_SOLID;
    if (!object.drawable() || object.has(kOff) || !outlook.audience.admits(object))
        return VISC_OCCLUDER_REASON_NOT_DRAWN;
    const Pick pick = outlook.levels.pick(object, Making::kNothing);
    if (pick.reason != VISC_REASON_DRAWN) return VISC_OCCLUDER_REASON_NOT_DRAWN;
    if (!on_screen) return VISC_OCCLUDER_REASON_OUTSIDE;
    if (pick.fading()) return VISC_OCCLUDER_REASON_FADING;
    if (skinned && (automatic || !standing_in)) return VISC_OCCLUDER_REASON_SKINNED;
    if (automatic && object.has(VISC_OBJECT_MOVING)) return VISC_OCCLUDER_REASON_MOVING;
    if (automatic && candidate.size < outlook.options.min_occluder_size) return VISC_OCCLUDER_REASON_TOO_SMALL;
    // With the object's surface clipped away, the eye could see past a stand-in that lies inside it.
    for (const Eye& eye : outlook.eyes) standing_in = standing_in && !eye.reaches_near_plane(candidate.box);
    if (!standing_in && (skinned || object.mesh == kNone)) return VISC_OCCLUDER_REASON_NEAR_PLANE;

    candidate.mesh = standing_in ? stand_in : object.mesh;
    if (!standing_in && pick.sides[0].mesh_level > 0)
        candidate.mesh_level = outlook.levels.pick(object, Making::kAsNeeded).sides[0].mesh_level;
    candidate.triangles = outlook.scene.meshes()[candidate.mesh].levels.triangle_count(candidate.mesh_level);
    candidate.full_detail = !standing_in && candidate.mesh_level == 0;
    if (!automatic || candidate.triangles <= outlook.options.max_auto_triangles) return VISC_OCCLUDER_REASON_USED;
    return !standing_in && stand_in != kNone ? VISC_OCCLUDER_REASON_NEAR_PLANE
                                             : VISC_OCCLUDER_REASON_TOO_MANY_TRIANGLES;
}

// Leaves the bits of children that may hold an occluder of the least size.
uint32_t large_enough(const BoxTree::Node& node, uint32_t children, const View& view, double least_size, bool leaf) {
    const double most_per_radius = view.orthographic ? 1 : std::max(1.0, view.zoom / least_size);
    const double any_distance = view.orthographic ? least_size / view.zoom : double(kInfinity);
    for (uint32_t rest = children; rest != 0; rest &= rest - 1) {
        const uint32_t i = lowest_bit(rest);
        const Extent& extent = node.extents[i];
        const Vec3d offset = center_of(extent.box) - view.eye;
        const double squared = leaf ? dot(offset, offset) : squared_distance(extent.box, view.eye);
        const double most = extent.occluder_radius * most_per_radius;
        children &= ~(uint32_t((squared > most * most) & (extent.occluder_radius < any_distance)) << i);
    }
    return children;
}

uint32_t may_occlude(const BoxTree::Node& node) {
    uint32_t children = 0;
    for (uint32_t i = node.count; i-- > 0;) children = 2 * children + (node.extents[i].occluder_radius >= 0);
    return children;
}

// The share of the box's sphere. It goes on growing with the eye inside, so that rooms are ranked too.
float size_of(const Eyes& eyes, const visc_box& box) {
    if (!is_bounded(box)) return FLT_MAX;
    const Sphere sphere = sphere_around(box);
    float size = 0;
    for (const Eye& eye : eyes)
        size = std::max(size, span_of(eye.view, sphere.radius, length(sphere.center - eye.view.eye)));
    return size;
}

float distance_from(const View& view, const visc_box& box) {
    if (!is_bounded(box)) return 0;
    const Vec3d center = center_of(box);
    return to_float(view.orthographic ? view.depth.at(center) : length(center - view.eye));
}

} // namespace

Candidate assess_occluder(const Outlook& outlook, uint32_t slot) {
    Candidate candidate;
    candidate.id = outlook.scene.objects()[slot].id;
    candidate.box = outlook.scene.world_box(slot);
    if (outlook.scene.objects()[slot].drawable()) candidate.size = size_of(outlook.eyes, candidate.box);
    const bool on_screen =
        outlook.eyes.may_see(candidate.box) && is_finite(outlook.scene.objects().details(slot).world);
    candidate.reason = first_objection(outlook, slot, on_screen, candidate);
    return candidate;
}

void OccluderPass::gather(const Outlook& outlook, const BoxTree& tree, const Visit& visit, uint32_t height) {
    const BoxTree::Node& node = tree.node(visit.node);
    const uint32_t possible = may_occlude(node);
    uint32_t in_view = 0;
    uint32_t large = 0;
    for (uint32_t eye = 0; eye < outlook.eyes.count; ++eye)
        in_view |= outlook.eyes[eye].children_in_view(node, visit.planes[eye]);
    for (const Eye& eye : outlook.eyes)
        large |= large_enough(node, possible & in_view, eye.view, outlook.options.min_occluder_size, height == 0);
    if (height > 0)
        for (uint32_t rest = large; rest != 0; rest &= rest - 1) prefetch(tree.node(node.children[lowest_bit(rest)]));
    for (; large != 0; large &= large - 1) {
        const visc_box& box = node.extents[lowest_bit(large)].box;
        Visit child{node.children[lowest_bit(large)], {}};
        if (height == 0) {
            prefetch(outlook.scene.objects()[child.node]);
            sighted_.push_back({&box, child.node});
            continue;
        }
        for (uint32_t eye = 0; eye < outlook.eyes.count; ++eye)
            child.planes[eye] = outlook.eyes[eye].clip(box, visit.planes[eye]);
        gather(outlook, tree, child, height - 1);
    }
}

void OccluderPass::enlist(const Candidate& candidate) {
    if (candidate.reason != VISC_OCCLUDER_REASON_USED) return;
    candidates_.push_back(candidate);
    candidates_.back().reason = VISC_OCCLUDER_REASON_OVER_BUDGET; // until it gets its share
}

void OccluderPass::gather_exempt(const Outlook& outlook, uint32_t index, uint32_t height) {
    const BoxTree::Node& node = outlook.scene.exempt().node(index);
    for (uint32_t i = 0; i < node.count; ++i) {
        if (node.extents[i].occluder_radius < 0) continue;
        if (height > 0)
            gather_exempt(outlook, node.children[i], height - 1);
        else
            enlist(assess_occluder(outlook, node.children[i]));
    }
}

void OccluderPass::choose(const Outlook& outlook) {
    const BoxTree& culled = outlook.scene.culled();
    const BoxTree& exempt = outlook.scene.exempt();
    sighted_.clear();
    if (culled.size() > 0) gather(outlook, culled, visit_root(culled, outlook.eyes), culled.height());
    // The tree has already given their boxes, and found them on screen.
    for (const Sighted& object : sighted_) {
        Candidate candidate;
        candidate.id = outlook.scene.objects()[object.slot].id;
        candidate.box = *object.box;
        candidate.size = size_of(outlook.eyes, candidate.box);
        candidate.reason = first_objection(outlook, object.slot, true, candidate);
        enlist(candidate);
    }
    if (exempt.size() > 0) gather_exempt(outlook, exempt.root(), exempt.height());
    spend(outlook.options.triangle_budget);
}

// Ties go to the older object, so the order never depends on the tree's shape.
void OccluderPass::sort_order() {
    std::sort(order_.begin(), order_.end(), [this](const Ranked& a, const Ranked& b) {
        return a.key != b.key ? a.key < b.key : candidates_[a.index].id < candidates_[b.index].id;
    });
}

// Gives the budget to the biggest of those still waiting, and leaves them in order_.
void OccluderPass::spend(uint32_t budget) {
    order_.clear();
    uint64_t wanted = 0;
    for (uint32_t i = 0; i < candidates_.size(); ++i) {
        const Candidate& candidate = candidates_[i];
        if (candidate.reason != VISC_OCCLUDER_REASON_OVER_BUDGET || candidate.triangles > budget) continue;
        order_.push_back({-candidate.size, i});
        wanted += candidate.triangles;
    }
    if (wanted > budget) sort_order();
    size_t chosen = 0;
    for (const Ranked ranked : order_) {
        Candidate& candidate = candidates_[ranked.index];
        if (candidate.triangles > budget) continue;
        budget -= candidate.triangles;
        candidate.reason = VISC_OCCLUDER_REASON_USED;
        order_[chosen++] = ranked;
    }
    order_.resize(chosen);
}

bool OccluderPass::choose_more(const Outlook& outlook, const Jobs& jobs) {
    if (order_.size() == candidates_.size()) return false;
    spend(outlook.options.triangle_budget - drop_hidden(outlook, jobs));
    return !order_.empty();
}

// Returns the triangles of the occluders that stay.
uint32_t OccluderPass::drop_hidden(const Outlook& outlook, const Jobs& jobs) {
    const auto count = uint32_t(candidates_.size());
    grow_buffer(seen_, size_t(count) * outlook.eyes.count);
    for (uint32_t eye = 0; eye < outlook.eyes.count; ++eye)
        outlook.eyes[eye].picture->test(Strided<visc_box>(&candidates_[0].box, sizeof(Candidate)), count,
                                        &seen_[size_t(eye) * count], jobs);
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Candidate& candidate = candidates_[i];
        if (!seen_[i] && !seen_[size_t(outlook.eyes.count - 1) * count + i])
            candidate.reason = VISC_OCCLUDER_REASON_HIDDEN;
        if (candidate.reason == VISC_OCCLUDER_REASON_USED) triangles += candidate.triangles;
    }
    return triangles;
}

void OccluderPass::draw(const Outlook& outlook, const Jobs& jobs) {
    const Scene& scene = outlook.scene;
    for (Ranked& ranked : order_) {
        prefetch(scene.objects().details(slot_in(candidates_[ranked.index].id)));
        ranked.key = distance_from(outlook.eyes[0].view, candidates_[ranked.index].box);
    }
    sort_order();
    members_.clear();
    placements_.clear();
    for (const Ranked ranked : order_) {
        const Candidate& candidate = candidates_[ranked.index];
        const Details& details = scene.objects().details(slot_in(candidate.id));
        if (candidate.full_detail && details.member != kNone)
            members_.push_back(details.member);
        else
            placements_.push_back({&scene.meshes()[candidate.mesh].occluder(candidate.mesh_level), details.world});
    }
    for (const Eye& eye : outlook.eyes) {
        if (!members_.empty())
            eye.picture->draw(*scene.joined(), Strided<uint32_t>(members_.data(), 0), uint32_t(members_.size()), jobs);
        if (!placements_.empty()) eye.picture->draw(placements_.data(), uint32_t(placements_.size()), jobs);
    }
}

} // namespace visc
