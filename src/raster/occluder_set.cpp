#include "raster/occluder_set.hpp"

#include <algorithm>
#include <tuple>

#include "raster/hash_index.hpp"
#include "raster/lens.hpp"

namespace visc::raster {

OccluderSet::OccluderSet(const Placement* placements, uint32_t count, const Allocator& allocator)
    : outlines(count, allocator), members(count, allocator), contacts(allocator), seams(allocator), blocks_(allocator) {
    copy_shapes(placements, allocator);
    file_seams(find_seams(placements, count, allocator));
}

void OccluderSet::copy_shapes(const Placement* placements, const Allocator& allocator) {
    const uint32_t count = member_count();
    HashIndex index(count, allocator);
    Vector<uint32_t> first_user(count, allocator);
    size_t lines = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const Occluder* occluder = placements[i].occluder;
        first_user[i] = index.find_or_add(hash_of(occluder), i,
                                          [&](uint32_t other) { return placements[other].occluder == occluder; });
        if (occluder && first_user[i] == i) lines += occluder->shape().lines();
    }
    blocks_.reserve(lines);
    for (uint32_t i = 0; i < count; ++i) {
        if (!placements[i].occluder) continue;
        const Shape& shape = placements[i].occluder->shape();
        outlines[i] = {world_box(shape, placements[i].transform), placements[i].occluder->triangle_count(),
                       shape.face_count() & INT32_MAX, 0};
        members[i] = {shape, placements[i].transform};
        members[i].shape.block =
            first_user[i] == i ? blocks_.data() + blocks_.size() : members[first_user[i]].shape.block;
        if (first_user[i] == i) blocks_.insert(blocks_.end(), shape.block, shape.block + shape.lines());
    }
}

void OccluderSet::file_seams(Vector<MemberSeam> found) {
    // Both members get each seam, since either may be drawn later.
    const size_t count = found.size();
    found.reserve(2 * count);
    for (size_t i = 0; i < count; ++i) {
        const auto [owner, other, seam] = found[i];
        found.push_back({other, owner, {seam.other_side, seam.other_twin, seam.side, seam.twin, seam.opposed}});
    }
    std::sort(found.begin(), found.end(), [](const MemberSeam& a, const MemberSeam& b) {
        return std::tie(a.owner, a.other, a.seam.side) < std::tie(b.owner, b.other, b.seam.side);
    });
    seams.reserve(found.size());
    for (const auto& [owner, other, seam] : found) {
        Member& member = members[owner];
        if (member.contact_count == 0) {
            outlines[owner].has_seams = 1;
            member.first_contact = uint32_t(contacts.size());
            member.first_seam = uint32_t(seams.size());
        }
        if (member.contact_count == 0 || contacts.back().member != other) {
            contacts.push_back({other, 0});
            ++member.contact_count;
        }
        ++contacts.back().seam_count;
        ++member.seam_count;
        member.has_border_seam |= seam.side == seam.twin;
        seams.push_back(seam);
    }
}

} // namespace visc::raster
