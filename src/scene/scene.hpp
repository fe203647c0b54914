// Meshes, objects and groups. An edit only records what changed; settle() works out the consequences,
// once, for whoever reads the scene next.
#pragma once

#include "core/jobs.hpp"
#include "raster/occluder_set.hpp"
#include "scene/box_tree.hpp"
#include "scene/group.hpp"

namespace visc {

constexpr uint32_t kDefaultMaxAutoTriangles = 2000;

using Matrix = std::array<float, 16>;

visc_scene_options default_scene_options();
visc_object default_object();

// Reads the i-th of the caller's objects, whatever version of the struct they have.
class ObjectReader {
public:
    virtual visc_object operator[](uint32_t index) const = 0;

protected:
    ~ObjectReader() = default;
};

// Every edit checks and allocates first, so it does all of its work or none.
class Scene {
public:
    Scene(const visc_scene_options& options, const Allocator& allocator);

    void set_options(const visc_scene_options& options);
    visc_id add_mesh(const MeshView& data, const visc_mesh_options& options);
    void remove_mesh(visc_id mesh);
    void mark_level_ready(visc_id mesh, uint32_t level);
    void set_group(visc_id object, const visc_lod_options& options);
    void remove_group(visc_id object);

    // In prepare.cpp.
    void join_still(uint32_t max_auto_triangles);
    void build_levels(const Jobs& jobs) const;

    // In edit_objects.cpp. `ids` may have any alignment.
    void add_objects(const ObjectReader& objects, uint32_t count, void* ids);
    void set_objects(Strided<visc_id> ids, const ObjectReader& objects, uint32_t count);
    void remove_objects(Strided<visc_id> ids, uint32_t count);
    void set_transforms(Strided<visc_id> ids, Strided<Matrix> transforms, uint32_t count);
    void set_boxes(Strided<visc_id> ids, Strided<visc_box> boxes, uint32_t count);
    void shift_origin(Vec3d origin);

    // In settle.cpp. Any threads may call it at once; after a failure the next call tries again.
    void settle() const;

    // Goes up with each edit.
    uint64_t version() const { return version_; }
    const Allocator& allocator() const { return allocator_; }
    const visc_scene_options& options() const { return options_; }
    bool defers_levels() const { return (options_.flags & VISC_SCENE_DEFER_LEVELS) != 0; }
    const MeshTable& meshes() const { return meshes_; }
    const Objects& objects() const { return objects_; }
    // Throws unless the object is a group.
    uint32_t find_group(visc_id object) const;
    const Group& group(uint32_t slot) const { return groups_[slot]; }
    uint32_t group_end() const { return group_slots_.end(); }
    bool any_group_remembers() const { return remembering_groups_ > 0; }
    bool any_object_draws_twice() const { return fading_generated_groups_ > 0; }
    // Changes when a deferred level's error may have become known.
    uint32_t errors_epoch() const { return errors_epoch_; }

    // The rest holds only once the scene is settled.
    visc_box world_box(uint32_t slot) const;
    const BoxTree& culled() const { return culled_; }
    // Objects that are never culled, or have no bounds. Their boxes in this tree mean nothing.
    const BoxTree& exempt() const { return exempt_; }
    const OccluderSet* joined() const { return joined_.get(); }

private:
    class NameCopies;

    void edited();
    uint64_t new_serials(uint32_t count) const;
    void expect_changes(size_t count);
    void mark_changed(uint32_t slot);
    void mark_stale(uint32_t group);
    void count_group(const Group& group, int step);
    void release_group(uint32_t slot);

    void check_object(const visc_object& object, uint32_t index) const;
    void check_for_cycles(Strided<visc_id> ids, const ObjectReader& objects, uint32_t count);
    void write_object(uint32_t slot, const visc_object& object, uint32_t parent, char* name);
    uint32_t swap_mesh(uint32_t held, visc_id mesh);

    void apply_changes();
    bool has_changed_ancestor(uint32_t slot, uint32_t clean_mark, uint32_t changed_mark);
    void inherit(uint32_t slot);
    void place_group(Group& group);
    void place_touched();
    void rebuild_trees();
    visc_box measure_box(uint32_t slot) const;
    BoxTree* tree_for(uint32_t slot, Extent& extent);

    const Allocator& allocator_;
    visc_scene_options options_{};
    MeshTable meshes_;
    Objects objects_;
    Paged<Group, 32> groups_;
    Slots group_slots_;
    int remembering_groups_ = 0;
    int fading_generated_groups_ = 0;
    uint32_t errors_epoch_ = 1;
    uint64_t next_serial_ = 1;
    uint64_t version_ = 1;

    Vector<uint32_t> changed_;      // objects, each once
    Vector<uint32_t> stale_groups_; // each once; it always has room for them all
    Vector<uint32_t> touched_;      // objects whose place in the trees settle() must check
    uint64_t added_ = 0;            // objects since the last settle()
    GroupSurvey survey_;
    BoxTree culled_;
    BoxTree exempt_;
    Owned<OccluderSet> joined_;
    mutable std::atomic<bool> settled_{true};
    mutable std::mutex settling_;
};

} // namespace visc
