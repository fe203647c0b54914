// What each frame really shows.
#pragma once

#include <cstdint>
#include <vector>

#include "picture/workload.hpp"

namespace visc::benchmarks {

using PixelCounts = std::vector<uint32_t>; // by object

// Casts a ray through the centre of every pixel of a 16:9 display, for each frame. Back faces are
// culled as a renderer would; objects that are not solid are seen, and hide nothing.
std::vector<PixelCounts> cast_rays(const Workload& workload, uint32_t display_height);

} // namespace visc::benchmarks
