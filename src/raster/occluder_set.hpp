// Occluders that stay still, prepared together so that the seams between them close.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/occluder.hpp"
#include "raster/seams.hpp"
#include "visc.h"

namespace visc::raster {

class OccluderSet {
public:
    // Copies what it needs. A null occluder keeps a member number unused.
    OccluderSet(const Placement* placements, uint32_t count, const Allocator& allocator);
    OccluderSet(const OccluderSet&) = delete;
    OccluderSet& operator=(const OccluderSet&) = delete;

    uint32_t member_count() const { return uint32_t(outlines.size()); }

    // All that is read of a member that turns out to be hidden.
    struct alignas(32) Outline {
        visc_box box{};
        uint32_t triangle_count = 0;
        uint32_t face_count : 31;
        uint32_t has_seams : 1;
    };

    struct alignas(64) Member {
        Shape shape;
        Affine transform;
        uint32_t first_contact = 0, contact_count = 0, first_seam = 0, seam_count = 0;
        bool has_border_seam = false;
    };

    // A member's seams are sorted by the member that they lead to.
    struct Contact {
        uint32_t member, seam_count;
    };

    Vector<Outline> outlines;
    Vector<Member> members;
    Vector<Contact> contacts;
    Vector<Seam> seams;

private:
    void copy_shapes(const Placement* placements, const Allocator& allocator);
    void file_seams(Vector<MemberSeam> found);

    Vector<CacheLine> blocks_;
};

} // namespace visc::raster

namespace visc {
using raster::OccluderSet;
} // namespace visc
