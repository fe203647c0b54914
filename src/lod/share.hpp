// How much of a view's height a sphere spans.
#pragma once

#include <cfloat>

#include "core/view.hpp"
#include "lod/sphere.hpp"

namespace visc {

// Rounds to a float. Overflow and NaN give the largest share, and so the finest level.
inline float clamp_share(double share) { return share < FLT_MAX ? float(share) : FLT_MAX; }

inline float span_of(const View& view, double radius, double distance) {
    return clamp_share(radius * view.zoom / (view.orthographic ? 1 : distance));
}

// The largest there is, with the eye inside.
inline float share_of(const View& view, const Sphere& sphere) {
    const double distance = length(sphere.center - view.eye);
    return distance > sphere.radius ? span_of(view, sphere.radius, distance) : FLT_MAX;
}

inline float biased(float share, double bias) { return share == FLT_MAX ? share : clamp_share(share * bias); }

} // namespace visc
