#include "raster/occluder_set.hpp"

#include "raster/hash_index.hpp"
#include "raster/lens.hpp"

namespace visc::raster {

OccluderSet::OccluderSet(const Placement* placements, uint32_t count, const Allocator& allocator)
    : occluders(allocator), members(count, allocator), seams(allocator) {
    HashIndex index(count, allocator);
    Vector<uint32_t> first_user(count, allocator);
    size_t distinct = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const Occluder* occluder = placements[i].occluder;
        first_user[i] = index.find_or_add(hash_of(occluder), i,
                                          [&](uint32_t other) { return placements[other].occluder == occluder; });
        distinct += first_user[i] == i;
    }
    occluders.reserve(distinct);
    for (uint32_t i = 0; i < count; ++i) {
        if (!placements[i].occluder) continue;
        const Occluder* copy = first_user[i] == i ? &occluders.emplace_back(*placements[i].occluder, allocator)
                                                  : members[first_user[i]].placement.occluder;
        members[i] = {{copy, placements[i].transform}, world_box(placements[i]), copy->triangle_count(), copy->face_count()};
    }
    file_seams(find_seams(placements, count, allocator));
}

// Both members get each seam, since either may be drawn later.
void OccluderSet::file_seams(const Vector<OwnedSeam>& found) {
    for (const auto& [owner, seam] : found) {
        ++members[owner].seam_count;
        ++members[seam.member].seam_count;
        members[owner].has_border_seam |= seam.side == seam.twin;
        members[seam.member].has_border_seam |= seam.other_side == seam.other_twin;
    }
    uint32_t total = 0;
    for (Member& member : members) member.first_seam = total += member.seam_count;
    seams.resize(total);
    for (const auto& [owner, seam] : found) {
        seams[--members[owner].first_seam] = seam;
        seams[--members[seam.member].first_seam] = {owner, seam.other_side, seam.other_twin, seam.side, seam.twin, seam.opposed};
    }
}

} // namespace visc::raster
