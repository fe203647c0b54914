// Chooses which of a call's occluders to draw, and when, and keeps their data coming from memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/bits.hpp"
#include "core/strided.hpp"
#include "raster/kernels.hpp"
#include "raster/painter.hpp"

namespace visc::raster {

inline const unsigned char* bytes_of(const visc_box* boxes) { return reinterpret_cast<const unsigned char*>(boxes); }

// The two kinds of source.

struct PlacementList {
    const Placement* placements;

    const Shape& shape(uint32_t i) const { return placements[i].occluder->shape(); }
    void measure(uint32_t i, Workload& workload) const {
        workload.triangles += placements[i].occluder->triangle_count();
        workload.most_faces = std::max(workload.most_faces, shape(i).face_count());
    }
    visc_box box(uint32_t i) const { return world_box(shape(i), placements[i].transform); }
    void fetch_header(uint32_t /*i*/) const {}
    void fetch_faces(uint32_t i) const { shape(i).fetch_ahead(); }
    void draw(uint32_t i, Painter& painter) const { painter.draw(shape(i), placements[i].transform); }
};

struct MemberList {
    const OccluderSet& set;
    Strided<uint32_t> numbers;

    void measure(uint32_t i, Workload& workload) const {
        const OccluderSet::Outline& outline = set.outlines[numbers[i]];
        const uint32_t faces = outline.face_count;
        workload.triangles += outline.triangle_count;
        workload.most_faces = std::max(workload.most_faces, faces);
        workload.seamed_faces += outline.has_seams ? faces : 0;
        workload.set_members = set.member_count();
    }
    visc_box box(uint32_t i) const { return set.outlines[numbers[i]].box; }
    void fetch_header(uint32_t i) const { prefetch(&set.members[numbers[i]], sizeof(OccluderSet::Member)); }
    void fetch_faces(uint32_t i) const {
        const OccluderSet::Member& member = set.members[numbers[i]];
        member.shape.fetch_ahead();
        if (member.contact_count == 0) return;
        prefetch(&set.contacts[member.first_contact], 2 * sizeof(CacheLine));
        prefetch(&set.seams[member.first_seam], std::min<size_t>(member.seam_count, 64) * sizeof(Seam));
    }
    void draw(uint32_t i, Painter& painter) const { painter.draw(set, numbers[i]); }
};

// Lists the occluders that touch the window, in room for twice their count. Those that reach the near
// plane go first: a building around the eye hides the most, however far away its centre is.
template <class Source>
std::pair<Candidate*, Candidate*> list_candidates(const Source& source, uint32_t count, const RasterKernel& kernel,
                                                  const Grid& grid, const Lens& lens, Candidate* room) {
    Candidate* const others = room + count;
    Candidate *nearest_end = room, *end = others;
    for (uint64_t next = 0; next < count; next += kMostLanes) {
        const auto first = uint32_t(next);
        const uint32_t size = std::min<uint32_t>(kMostLanes, count - first);
        visc_box boxes[kMostLanes];
        for (uint32_t i = 0; i < size; ++i) boxes[i] = source.box(first + i);
        BoxRects rects;
        for (uint32_t left = kernel.place_boxes(grid, lens.boxes(), bytes_of(boxes), sizeof(visc_box), size, rects);
             left; left &= left - 1) {
            const uint32_t i = lowest_bit(left);
            *(rects.nearness[i] == FLT_MAX ? nearest_end : end)++ = {
                {rects.left[i], rects.bottom[i], rects.right[i], rects.top[i]},
                rects.nearness[i] * lens.discount(),
                first + i};
        }
    }
    return {nearest_end == others ? room : std::copy_backward(room, nearest_end, others), end};
}

template <class Source>
void draw_in_order(const Source& source, uint32_t count, const RasterKernel& kernel, const Grid& grid, const Lens& lens,
                   Painter& painter) {
    painter.start(grid, lens);
    const auto shows = [&](Candidate& candidate) {
        return kernel.trim_hidden(grid, candidate.rect, candidate.nearness);
    };
    const auto listed = list_candidates(source, count, kernel, grid, lens, painter.candidates());
    Candidate *next = listed.first, *const end = listed.second;
    const auto find = [&]() -> Candidate* {
        while (next != end && !shows(*next)) ++next;
        if (next == end) return nullptr;
        source.fetch_header(next->index);
        return next++;
    };
    // While one is drawn, the next one's faces are on their way, and so is the header of the one after it.
    Candidate* current = find();
    for (Candidate* following = find(); current;) {
        Candidate* after = find();
        if (following) source.fetch_faces(following->index);
        if (shows(*current)) source.draw(current->index, painter);
        current = following;
        following = after;
    }
    painter.finish();
}

} // namespace visc::raster
