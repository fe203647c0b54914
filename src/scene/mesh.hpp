// A scene's meshes, with what is prepared from them on demand.
#pragma once

#include "lod/generated.hpp"
#include "raster/occluder.hpp"
#include "scene/box.hpp"
#include "scene/storage.hpp"

namespace visc {

// An id is a serial number above a slot, so ids order things by age and are never given out twice.
constexpr int kSlotBits = 24;
inline uint32_t slot_in(visc_id id) { return uint32_t(id & ((1U << kSlotBits) - 1)); }
inline visc_id make_id(uint64_t serial, uint32_t slot) { return serial << kSlotBits | slot; }

// Bounds for one object are fitted to at most this many vertices, so that no instance costs much.
constexpr size_t kMostVerticesRead = 16384;

// What is mutable here is safe for several cameras at once.
class Mesh {
public:
    Mesh(const MeshView& data, const visc_mesh_options& options, visc_id its_id, const Allocator& allocator);

    // Its box in the world, from the vertices if it is turned and they are not too many. That is slower than
    // turning its own box, and often much smaller.
    visc_box tight_box(const Affine& transform) const;
    // Prepared when first wanted. The level must have been made.
    const Occluder& occluder(uint32_t level) const;
    // The level must have been made.
    visc_mesh_level describe(uint32_t level) const;
    // True for just one caller: the one who tells the engine to upload the level.
    bool announce(uint32_t level) const { return !(announced_.fetch_or(1U << level) >> level & 1); }
    bool announced(uint32_t level) const { return announced_.load(std::memory_order_relaxed) >> level & 1; }

    const visc_id id;
    const uint64_t user;
    const MeshLevels levels;
    visc_box box{};
    Sphere sphere;
    Extremes extremes;
    uint32_t ready_levels = 0; // a bit for each that the caller has marked
    uint32_t users = 0;

private:
    const Allocator& allocator_;
    mutable std::atomic<uint32_t> announced_{0};
    mutable std::array<std::atomic<const Occluder*>, VISC_MAX_LEVELS> published_{};
    mutable std::array<Owned<Occluder>, VISC_MAX_LEVELS> occluders_;
    mutable std::mutex preparing_;
};

class MeshTable {
public:
    explicit MeshTable(const Allocator& allocator) : meshes_(allocator), slots_(allocator) {}

    visc_id add(const MeshView& data, const visc_mesh_options& options, uint64_t serial);
    void remove(visc_id id);
    // Throws for a stale id; `what` names it in the message.
    uint32_t find(visc_id id, const char* what) const;
    // Safe beside add and remove, and keeps the mesh alive.
    std::shared_ptr<const Mesh> share(visc_id id) const;

    Mesh& operator[](uint32_t slot) { return *meshes_[slot]; }
    const Mesh& operator[](uint32_t slot) const { return *meshes_[slot]; }
    visc_id id_or_none(uint32_t slot) const { return slot == kNone ? 0 : meshes_[slot]->id; }
    uint32_t end() const { return slots_.end(); }

private:
    Vector<std::shared_ptr<Mesh>> meshes_;
    Slots slots_;
    mutable std::mutex changing_;
};

} // namespace visc
