#include "simplify/simplify.hpp"

#include <limits>

#include "core/failure.hpp"
#include "simplify/deviation.hpp"
#include "simplify/merger.hpp"

namespace visc {
namespace {

using namespace simplifier;

constexpr float kUnlimited = std::numeric_limits<float>::infinity();

void check(const SimplifyTarget& target, uint32_t level) {
    if (!std::isfinite(target.keep) || !std::isfinite(target.max_error))
        fail(VISC_ERROR_NOT_FINITE, "level %u: keep or max_error is not finite", level);
    if (target.keep < 0 || target.keep > 1)
        fail(VISC_ERROR_ARGUMENT, "level %u: keep is %g; it must be above 0 and at most 1", level, double(target.keep));
    if (target.max_error < 0)
        fail(VISC_ERROR_ARGUMENT, "level %u: max_error is %g, below 0", level, double(target.max_error));
    if (target.keep > 0 && target.triangles > 0)
        fail(VISC_ERROR_ARGUMENT, "level %u gives both keep and target_triangles; leave one of them 0", level);
    if (target.keep == 0 && target.triangles == 0 && target.max_error == 0)
        fail(VISC_ERROR_ARGUMENT, "level %u has no target: give keep, target_triangles or max_error", level);
}

void check(const SimplifyOptions& options) {
    if (!std::isfinite(options.hard_edge_degrees)) fail(VISC_ERROR_NOT_FINITE, "hard_edge_degrees is not finite");
    if (options.hard_edge_degrees < 0 || options.hard_edge_degrees > 180)
        fail(VISC_ERROR_ARGUMENT, "hard_edge_degrees is %g; it must be from 0 to 180",
             double(options.hard_edge_degrees));
}

// 0 if only the error is limited.
uint32_t wanted_triangles(const SimplifyTarget& target, uint32_t given) {
    if (target.keep == 0) return target.triangles;
    // A share such as 0.7f lies just below the number that was meant.
    return std::clamp(uint32_t(double(target.keep) * (1 + 6e-8) * given), 1u, std::max(given, 1u));
}

visc_miss find_miss(const Surface& surface, uint32_t wanted) {
    if (wanted == 0) return VISC_MISS_NONE;
    if (surface.live_faces() <= wanted)
        return uint64_t(surface.live_faces()) * 10 < uint64_t(wanted) * 9 ? VISC_MISS_TOO_FEW : VISC_MISS_NONE;
    uint32_t held = 0;
    for (uint32_t face = 0; face < surface.mesh.triangle_count; ++face) {
        if (!surface.is_live(4 * face)) continue;
        const uint32_t* points = surface.faces[face].points;
        held += (surface.flags[points[0]] | surface.flags[points[1]] | surface.flags[points[2]]) & kLocked;
    }
    return held >= surface.live_faces() - wanted ? VISC_MISS_LOCKED : VISC_MISS_STRUCTURE;
}

// `finer` is a level that this surface gave earlier, or null.
void write_triangles(const Surface& surface, const SimplifiedLevel* finer, SimplifiedLevel& level) {
    level.sources.resize(size_t(surface.live_faces()) + 1);
    uint32_t* next = level.sources.data();
    const Face* faces = surface.faces.data();
    const auto offer = [&](uint32_t face) {
        *next = face;
        next += faces[face].points[0] != kNone;
    };
    if (finer)
        for (const uint32_t face : finer->sources) offer(face);
    else
        for (uint32_t face = 0, count = surface.mesh.triangle_count; face < count; ++face) offer(face);
    level.sources.pop_back();
    level.indices.resize(size_t(3) * surface.live_faces());
    uint32_t* index = level.indices.data();
    for (const uint32_t face : level.sources)
        for (uint32_t k = 0; k < 3; ++k) *index++ = surface.vertex_at(4 * face + k);
}

void finish_level(const Surface& surface, float deviation, uint32_t wanted, SimplifiedLevel& level,
                  const SimplifiedLevel* finer = nullptr) {
    level.error = float(std::min(deviation / surface.scale, double(std::numeric_limits<float>::max())));
    level.miss = find_miss(surface, wanted);
    write_triangles(surface, finer, level);
}

// Makes levels from the finest to the coarsest in one run. Each is {triangles wanted, its number}.
void make_sized_levels(const MeshView& mesh, const SimplifyOptions& options, const Allocator& allocator,
                       const Vector<std::pair<uint32_t, uint32_t>>& sized, Vector<SimplifiedLevel>& levels) {
    Surface surface(mesh, options, allocator);
    Merger merger(surface, kUnlimited, kUnlimited);
    const SimplifiedLevel* finer = nullptr;
    for (const auto& [wanted, i] : sized) {
        merger.reduce_to(wanted);
        finish_level(surface, std::max(estimate_deviation(surface), merger.widest_lost()), wanted, levels[i], finer);
        finer = &levels[i];
    }
}

// The last few triangles before the floor cost far more than they save, so levels that cannot reach their target
// stop an eighth above the floor.
void relax_stuck_levels(const MeshView& mesh, const SimplifyOptions& options, const Allocator& allocator,
                        Vector<SimplifiedLevel>& levels) {
    size_t floor = 0;
    for (const SimplifiedLevel& level : levels)
        if (level.miss == VISC_MISS_STRUCTURE) floor = level.sources.size();
    if (floor < 64) return;
    Surface surface(mesh, options, allocator);
    Merger merger(surface, kUnlimited, kUnlimited);
    merger.reduce_to(uint32_t(floor + floor / 8));
    const float deviation = std::max(estimate_deviation(surface), merger.widest_lost());
    for (SimplifiedLevel& level : levels) {
        if (level.miss != VISC_MISS_STRUCTURE) continue;
        finish_level(surface, deviation, 0, level);
        level.miss = VISC_MISS_STRUCTURE;
    }
}

// The merger knows only a mean distance to planes. So the result is measured, and made again with the points that
// strayed too far locked, until it fits. The last attempt merges nothing.
void make_limited_level(const MeshView& mesh, const SimplifyOptions& options, uint32_t wanted, float max_error,
                        const Allocator& allocator, SimplifiedLevel& level) {
    constexpr int kAttempts = 16, kPatientAttempts = 3;
    Vector<uint32_t> strays(allocator);
    float share = 0.5f;
    for (int attempt = 0;; ++attempt) {
        Surface surface(mesh, options, allocator);
        for (const uint32_t point : strays) surface.flags[point] |= kLocked;
        const auto limit = float(std::min(max_error * surface.scale, 1e9));
        Merger merger(surface, limit * share, limit);
        merger.reduce_to(attempt < kAttempts ? wanted : mesh.triangle_count);
        finish_level(surface, std::max(measure_deviation(surface, limit, strays), merger.widest_lost()), wanted, level);
        if (level.error <= max_error) return;
        if (attempt >= kPatientAttempts) share *= 0.8f;
    }
}

// The error limit is to blame only if the mesh would go lower without it.
visc_miss find_limited_miss(const MeshView& mesh, const SimplifyOptions& options, uint32_t reached,
                            const Allocator& allocator) {
    Surface surface(mesh, options, allocator);
    Merger(surface, kUnlimited, kUnlimited).reduce_to(reached - 1);
    return surface.live_faces() < reached ? visc_miss(VISC_MISS_ERROR_LIMIT) : find_miss(surface, reached - 1);
}

} // namespace

Vector<SimplifiedLevel> simplify(const MeshView& mesh, const SimplifyOptions& options, const SimplifyTarget* targets,
                                 uint32_t target_count, const Allocator& allocator) {
    check(options);
    Vector<SimplifiedLevel> levels(allocator);
    levels.reserve(target_count);
    Vector<std::pair<uint32_t, uint32_t>> sized(allocator); // triangles wanted, and the level
    for (uint32_t i = 0; i < target_count; ++i) {
        check(targets[i], i);
        levels.emplace_back(allocator);
        if (targets[i].max_error == 0) sized.emplace_back(wanted_triangles(targets[i], mesh.triangle_count), i);
    }
    std::sort(sized.rbegin(), sized.rend());
    if (!sized.empty()) make_sized_levels(mesh, options, allocator, sized, levels);
    relax_stuck_levels(mesh, options, allocator, levels);
    for (uint32_t i = 0; i < target_count; ++i) {
        if (targets[i].max_error == 0) continue;
        const uint32_t wanted = wanted_triangles(targets[i], mesh.triangle_count);
        make_limited_level(mesh, options, wanted, targets[i].max_error, allocator, levels[i]);
        if (wanted > 0 && levels[i].sources.size() > wanted)
            levels[i].miss = find_limited_miss(mesh, options, uint32_t(levels[i].sources.size()), allocator);
    }
    return levels;
}

} // namespace visc
