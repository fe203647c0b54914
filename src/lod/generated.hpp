// A copy of a mesh, and the coarser levels made from it when they are first wanted.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "core/memory.hpp"
#include "core/mesh_view.hpp"

namespace visc {

visc_mesh_options default_mesh_options();

struct GeneratedLevel {
    explicit GeneratedLevel(const Allocator& allocator) : indices(allocator) {}
    uint32_t triangle_count() const { return uint32_t(indices.size() / 3); }

    Vector<uint32_t> indices; // empty if no triangle of the mesh has an area
    float error = 0;
    visc_miss miss = VISC_MISS_NONE;
};

// Any threads may share one. Levels count from 1, except where 0 is said to mean the original.
class MeshLevels {
public:
    MeshLevels(const MeshView& mesh, const visc_mesh_options& options, const Allocator& allocator);

    // Null until the level has been made.
    const GeneratedLevel* find(uint32_t level) const { return published_[level].load(std::memory_order_acquire); }
    // A thread that comes second waits for the first.
    const GeneratedLevel& make(uint32_t level) const {
        if (!find(level)) make(level, level + 1);
        return *find(level);
    }
    // Makes those from `first` up to `end` that are missing, sharing the work.
    void make(uint32_t first, uint32_t end) const;

    // Level 0 is the original; any other must have been made.
    MeshView view(uint32_t level) const;
    // Level 0 is the original; one not made yet gives its target.
    uint32_t triangle_count(uint32_t level) const {
        return level == 0 ? uint32_t(indices_.size() / 3) : coarse_triangle_count(level);
    }
    // Those that no triangle uses are moved onto one that is used.
    const Vector<Vec3f>& positions() const { return positions_; }

private:
    uint32_t coarse_triangle_count(uint32_t level) const;

    const Allocator& allocator_;
    Vector<uint32_t> indices_;
    Vector<Vec3f> positions_;
    Vector<Vec3f> normals_;
    Vector<Uv> uvs_;
    uint32_t mesh_flags_;
    bool lock_borders_;
    std::array<float, VISC_MAX_LEVELS> keep_{};
    mutable std::array<std::atomic<const GeneratedLevel*>, VISC_MAX_LEVELS> published_{};
    mutable std::array<Owned<GeneratedLevel>, VISC_MAX_LEVELS> levels_;
    mutable std::mutex making_;
};

} // namespace visc
