// How much of a view's height a sphere spans.
#pragma once

#include <cfloat>

#include "core/view.hpp"
#include "lod/sphere.hpp"

namespace visc {

// Rounds to a float. Overflow and NaN give the largest share, and so the finest level.
inline float clamp_share(double share) { return share < FLT_MAX ? float(share) : FLT_MAX; }

inline float share_of(const View& view, const Sphere& sphere) {
    const double distance = length(sphere.center - view.eye);
    if (!(distance > sphere.radius)) return FLT_MAX;
    return clamp_share(sphere.radius * view.zoom / (view.orthographic ? 1 : distance));
}

inline float biased(float share, double bias) { return share == FLT_MAX ? share : clamp_share(share * bias); }

} // namespace visc
