// A caller's matrices, understood: every convention is resolved here, in double precision.
#pragma once

#include "core/math.hpp"
#include "visc.h"

namespace visc {

// All planes are functions of world position.
struct View {
    // The screen is -w <= x, y <= w, with y pointing up. For a perspective view w is the view depth in
    // world units; for an orthographic one it is 1.
    Plane x, y, w;
    Plane depth;      // view depth in world units; equal to w for a perspective view
    Plane near_plane; // positive on the drawn side, with a unit normal
    Plane far_plane;  // positive on the drawn side, at any scale; its normal is 0 when infinitely far
    Vec3d eye;
    double zoom = 1; // 1 / tan(fov / 2), or 1 / half height for an orthographic view
    bool orthographic = false;
    bool left_handed = false;
    bool depth_clamp = false;
};

// Throws for matrices that are not finite, are singular or contradict the flags.
View interpret_view(const visc_view& view);

} // namespace visc
