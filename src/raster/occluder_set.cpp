#include "raster/occluder_set.hpp"

#include "raster/hash_index.hpp"
#include "raster/lens.hpp"

namespace visc {

OccluderSet::OccluderSet(const Placement* placements, uint32_t count, const Allocator& allocator)
    : occluders(allocator), members(count, allocator) {
    HashIndex index(count, allocator);
    Vector<uint32_t> first_user(count, allocator);
    size_t distinct = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const Occluder* occluder = placements[i].occluder;
        first_user[i] = index.find_or_add(mix(mix(0, reinterpret_cast<uintptr_t>(occluder)), 0), i,
                                          [&](uint32_t other) { return placements[other].occluder == occluder; });
        distinct += first_user[i] == i;
    }
    occluders.reserve(distinct);
    for (uint32_t i = 0; i < count; ++i) {
        if (!placements[i].occluder) continue;
        const Occluder* copy = first_user[i] == i ? &occluders.emplace_back(*placements[i].occluder, allocator)
                                                  : members[first_user[i]].placement.occluder;
        members[i] = {{copy, placements[i].transform}, world_box(placements[i])};
    }
}

} // namespace visc
