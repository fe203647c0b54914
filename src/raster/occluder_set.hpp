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

    uint32_t member_count() const { return uint32_t(members.size()); }

    struct Member {
        Placement placement;
        visc_box box{};
        uint32_t triangle_count = 0, face_count = 0;
        uint32_t first_seam = 0, seam_count = 0;
        bool has_border_seam = false;
    };

    Vector<Occluder> occluders;
    Vector<Member> members;
    Vector<Seam> seams;

private:
    void file_seams(const Vector<OwnedSeam>& found);
};

} // namespace visc::raster

namespace visc {
using raster::OccluderSet;
} // namespace visc
