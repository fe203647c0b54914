// Works out what follows from a scene's edits. Every step can be repeated, and the records of change
// are cleared last, so running out of memory halfway loses nothing.
#include "scene/scene.hpp"

namespace visc {
namespace {

constexpr double kRoundingRoom = 1.0001;

// What Extent::occluder_radius says. The camera has the last word.
float occluder_radius(const Objects& objects, uint32_t slot, const visc_box& box) {
    const Object& object = objects[slot];
    const bool has_stand_in = objects.stand_in(slot) != kNone;
    if (object.has(VISC_OBJECT_NOT_SOLID) || (object.mesh == kNone && !has_stand_in)) return -1;
    if (object.occluder_mode() == VISC_OCCLUDE_ALWAYS) return kInfinity;
    if (object.occluder_mode() == VISC_OCCLUDE_NEVER || object.has(VISC_OBJECT_SKINNED | VISC_OBJECT_MOVING)) return -1;
    return to_float(sphere_around(box).radius * kRoundingRoom);
}

// What Extent::reach says.
float reach(const Group& group, const visc_box& box) {
    const float vanishing = group.ladder.vanishing_share();
    if (vanishing == 0) return kInfinity;
    const double off_center = std::sqrt(squared_distance(box, group.sphere.center));
    return to_float((group.sphere.radius / std::min(vanishing, 1.0F) + off_center) * kRoundingRoom);
}

} // namespace

visc_box Scene::world_box(uint32_t slot) const { return culled_.holds(slot) ? culled_.box(slot) : measure_box(slot); }

visc_box Scene::measure_box(uint32_t slot) const {
    const Object& object = objects_[slot];
    const Affine& world = objects_.details(slot).world;
    if (object.has(VISC_OBJECT_HAS_BOX)) return transformed(objects_.box(slot), world);
    if (object.mesh == kNone) return {};
    if (object.has(VISC_OBJECT_SKINNED)) return kEndlessBox;
    const Mesh& mesh = meshes_[object.mesh];
    return object.has(VISC_OBJECT_STILL) ? mesh.tight_box(world) : transformed(mesh.box, world);
}

void Scene::settle() const {
    if (settled_.load(std::memory_order_acquire)) return;
    const std::lock_guard<std::mutex> lock(settling_);
    if (settled_.load(std::memory_order_relaxed)) return;
    // No reader gets past this function until it is done, so none can tell.
    const_cast<Scene*>(this)->apply_changes();
    settled_.store(true, std::memory_order_release);
}

void Scene::apply_changes() {
    touched_.clear();
    const uint32_t clean_mark = objects_.new_marks(2);
    const uint32_t changed_mark = clean_mark + 1;
    for (size_t i = 0; i < changed_.size(); ++i) {
        if (i + 2 * kLookAhead < changed_.size()) {
            objects_.prefetch(changed_[i + 2 * kLookAhead]);
            objects_.prefetch(objects_.details(changed_[i + kLookAhead]).parent);
        }
        const uint32_t top = changed_[i];
        if (has_changed_ancestor(top, clean_mark, changed_mark)) continue;
        objects_.walk(top, [&](uint32_t slot) {
            touched_.push_back(slot);
            inherit(slot);
            return true;
        });
    }
    const uint32_t touched_mark = objects_.new_marks(1);
    if (!stale_groups_.empty())
        for (const uint32_t slot : touched_) objects_.details(slot).mark = touched_mark;
    for (const uint32_t stale : stale_groups_) {
        Group& group = groups_[stale];
        if (group.object == kNone) continue;
        survey_.run(group, objects_, meshes_);
        place_group(group);
        for_each_member(objects_, group, [&](uint32_t slot) {
            if (objects_.details(slot).mark != touched_mark) touched_.push_back(slot);
        });
    }
    const bool mostly_new = added_ > objects_.slots.end() / 2 + 2 * BoxTree::kWidth;
    if (mostly_new)
        rebuild_trees();
    else
        place_touched();

    for (const uint32_t slot : changed_) objects_.details(slot).changed = false;
    for (const uint32_t stale : stale_groups_) groups_[stale].stale = false;
    changed_.clear();
    if (mostly_new) Vector<uint32_t>(allocator_).swap(changed_);
    added_ = 0;
    stale_groups_.clear();
}

// Marks each path with its answer, so that many changes deep in one tree climb it only once.
bool Scene::has_changed_ancestor(uint32_t slot, uint32_t clean_mark, uint32_t changed_mark) {
    const auto decides = [&](const Details& above) {
        return above.changed || above.mark == clean_mark || above.mark == changed_mark;
    };
    const uint32_t parent = objects_.details(slot).parent;
    uint32_t end = parent;
    while (end != kNone && !decides(objects_.details(end))) end = objects_.details(end).parent;
    const bool found = end != kNone && objects_.details(end).mark != clean_mark;
    for (uint32_t step = parent; step != end; step = objects_.details(step).parent)
        objects_.details(step).mark = found ? changed_mark : clean_mark;
    return found;
}

void Scene::inherit(uint32_t slot) {
    Object& object = objects_[slot];
    Details& details = objects_.details(slot);
    uint16_t inherited =
        (object.has(VISC_OBJECT_DISABLED) ? kOff : 0) | (object.has(VISC_OBJECT_NEVER_CULLED) ? kKept : 0);
    object.group = kNone;
    object.level = VISC_LEVEL_NONE;
    if (details.parent != kNone) {
        const Object& parent = objects_[details.parent];
        const Details& above = objects_.details(details.parent);
        details.set_world(compose(above.world, objects_.local(slot)));
        inherited |= parent.flags & kInheritedFlags;
        object.group = parent.group;
        if (above.own_group == kNone) object.level = parent.level;
    }
    object.flags = uint16_t((object.flags & ~kInheritedFlags) | inherited);
    if (details.own_group != kNone) {
        object.group = details.own_group;
        object.level = groups_[object.group].own_level;
        place_group(groups_[object.group]);
    } else if (object.group != kNone) {
        const int16_t own = details.given_level == VISC_LEVEL_AUTO ? details.named_level : details.given_level;
        if (own >= 0 && !groups_[object.group].generated) object.level = own;
        if (details.changed) mark_stale(object.group);
    }
}

void Scene::place_group(Group& group) {
    group.sphere = transformed(group.local_sphere, objects_.details(group.object).world);
    if (!is_finite(group.sphere.center) || !std::isfinite(group.sphere.radius)) group.sphere = {{}, kInfinity};
    group.errors_epoch.store(0, std::memory_order_relaxed);
}

// Null for an object that no camera can list.
BoxTree* Scene::tree_for(uint32_t slot, Extent& extent) {
    const Object& object = objects_[slot];
    if (!object.drawable() || object.has(kOff) || object.left_out()) return nullptr;
    const visc_box box = measure_box(slot);
    if (object.has(kKept) || !is_bounded(box)) {
        extent = {{}, occluder_radius(objects_, slot, {}), kInfinity};
        return &exempt_;
    }
    extent = {box, occluder_radius(objects_, slot, box),
              object.group == kNone ? kInfinity : reach(groups_[object.group], box)};
    return &culled_;
}

void Scene::place_touched() {
    for (size_t i = 0; i < touched_.size(); ++i) {
        if (i + kLookAhead < touched_.size()) {
            objects_.prefetch(touched_[i + kLookAhead]);
            culled_.prefetch_leaf(touched_[i + kLookAhead / 2]);
        }
        const uint32_t slot = touched_[i];
        Extent extent{};
        BoxTree* home = tree_for(slot, extent);
        if (home != &culled_) culled_.remove(slot);
        if (home != &exempt_) exempt_.remove(slot);
        if (home) home->place(slot, extent);
    }
}

void Scene::rebuild_trees() {
    Vector<uint32_t>(allocator_).swap(touched_);
    Vector<BoxTree::Entry> culled(allocator_);
    Vector<BoxTree::Entry> exempt(allocator_);
    culled.reserve(objects_.slots.used());
    for (uint32_t slot = 0; slot < objects_.slots.end(); ++slot) {
        Extent extent{};
        if (const BoxTree* home = tree_for(slot, extent))
            (home == &culled_ ? culled : exempt).push_back({extent, slot});
    }
    culled_.rebuild(culled);
    exempt_.rebuild(exempt);
}

} // namespace visc
