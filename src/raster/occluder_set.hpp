// Occluders that stay still, prepared together so that the seams between them close.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/occluder.hpp"
#include "visc.h"

namespace visc {

class OccluderSet {
public:
    // Copies what it needs. A null occluder keeps a member number unused.
    OccluderSet(const Placement* placements, uint32_t count, const Allocator& allocator);

    uint32_t member_count() const { return uint32_t(members.size()); }

    struct Member {
        Placement placement;
        visc_box box;
    };

    Vector<Occluder> occluders;
    Vector<Member> members;
};

} // namespace visc
