// Work that a caller may do ahead of the first frame.
#include "scene/scene.hpp"

namespace visc {
namespace {

bool may_join(const Objects& objects, uint32_t slot, const MeshTable& meshes, uint32_t max_auto_triangles) {
    const Object& object = objects[slot];
    if (!object.has(VISC_OBJECT_STILL) || object.has(VISC_OBJECT_NOT_SOLID | VISC_OBJECT_SKINNED)) return false;
    if (object.mesh == kNone || objects.stand_in(slot) != kNone || object.left_out()) return false;
    if (!is_bounded(transformed(meshes[object.mesh].box, objects.details(slot).world))) return false;
    if (object.occluder_mode() != VISC_OCCLUDE_AUTO) return object.occluder_mode() == VISC_OCCLUDE_ALWAYS;
    return !object.has(VISC_OBJECT_MOVING) && meshes[object.mesh].levels.triangle_count(0) <= max_auto_triangles;
}

} // namespace

void Scene::join_still(uint32_t max_auto_triangles) {
    struct Joiner {
        double radius;
        visc_id id;
    };
    settle();
    Vector<Joiner> joiners(allocator_);
    for (uint32_t slot = 0; slot < objects_.slots.end(); ++slot)
        if (may_join(objects_, slot, meshes_, max_auto_triangles))
            joiners.push_back({sphere_around(world_box(slot)).radius, objects_[slot].id});
    std::sort(joiners.begin(), joiners.end(), [](const Joiner& a, const Joiner& b) {
        return a.radius != b.radius ? a.radius > b.radius : a.id < b.id;
    });

    Vector<Placement> placements(allocator_);
    Vector<uint32_t> members(allocator_);
    uint32_t room = VISC_MAX_JOINED_TRIANGLES;
    for (const Joiner& joiner : joiners) {
        const uint32_t slot = slot_in(joiner.id);
        const Mesh& mesh = meshes_[objects_[slot].mesh];
        const uint32_t triangles = mesh.levels.triangle_count(0);
        if (triangles == 0 || triangles > room) continue;
        room -= triangles;
        placements.push_back({&mesh.occluder(0), objects_.details(slot).world});
        members.push_back(slot);
    }
    joined_ = make_owned<OccluderSet>(allocator_, placements.data(), uint32_t(placements.size()), allocator_);

    for (uint32_t slot = 0; slot < objects_.slots.end(); ++slot) objects_.details(slot).member = kNone;
    for (uint32_t member = 0; member < members.size(); ++member) objects_.details(members[member]).member = member;
    edited();
}

void Scene::build_levels(const Jobs& jobs) const {
    settle();
    Vector<uint32_t> level_counts(meshes_.end(), 0, allocator_);
    for (uint32_t slot = 0; slot < objects_.slots.end(); ++slot) {
        const Object& object = objects_[slot];
        if (object.group != kNone && object.simplified() && groups_[object.group].generated)
            level_counts[object.mesh] = std::max(level_counts[object.mesh], groups_[object.group].options.level_count);
    }
    Vector<uint32_t> wanted(allocator_);
    for (uint32_t mesh = 0; mesh < level_counts.size(); ++mesh)
        if (level_counts[mesh] > 0) wanted.push_back(mesh);
    jobs.run(uint32_t(wanted.size()), [&](uint32_t i) { meshes_[wanted[i]].levels.make(1, level_counts[wanted[i]]); });
}

} // namespace visc
