// Meshes, matrices and views chosen by a fuzzer. Most are valid and in sight; a few hold any float at all.
#pragma once

#include <array>
#include <vector>

#include "fuzz/input.hpp"
#include "visc.h"

namespace fuzz {

using Point = std::array<float, 3>;
using Matrix = std::array<float, 16>;

constexpr Matrix kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

struct Mesh {
    std::vector<Point> positions;
    std::vector<uint32_t> indices;
    uint32_t flags = 0;

    visc_mesh_data data() const;
};

// A cube, a grid of up to `most_cells` a side or a soup, around the origin, and then damaged.
Mesh arbitrary_mesh(Input& input, uint32_t most_cells);
// Moves the origin to somewhere near `center`.
Matrix arbitrary_transform(Input& input, const Point& center);
visc_box arbitrary_box(Input& input, const Point& center);
// Looks at `center` from about 16 away.
visc_view arbitrary_view(Input& input, const Point& center);
// The origin, or a point up to 100 km from it.
Point arbitrary_center(Input& input);

// The kernels that run here.
std::vector<visc_kernel> supported_kernels();
// Runs jobs on the calling thread, last first.
visc_jobs backward_jobs(uint32_t workers);
// A refusal names its cause, and is never a fault in the library. Returns whether the call succeeded.
bool accepted(visc_status status, const visc_error& error);

} // namespace fuzz
