// Puts on screen, in double precision, a face that reaches behind the eye or far out of the picture.
#pragma once

#include <cstdint>

#include "raster/layout.hpp"
#include "raster/lens.hpp"

namespace visc::raster {

// A convex counter-clockwise polygon, no larger than the window and a rim around it.
struct Polygon {
    static constexpr int kMostCorners = 10;
    // What lies along an edge, besides one of the face's sides 0 to 3.
    static constexpr uint8_t kInside = 4, kNearPlane = 5;

    int count;
    float x[kMostCorners], y[kMostCorners], nearness[kMostCorners];
    uint8_t side[kMostCorners]; // of the edge that starts at each corner
};

// A quad that the near plane cuts is split in two, since it may not be quite flat.
struct ClippedFace {
    Polygon parts[2];
    int part_count;
    // The stretches of its sides that the near plane took. A neighbour's may reach a little farther.
    Segment lost[4];
    int lost_count;
    bool reversed; // clockwise on screen
    float area;
};

// False if the face is turned away, in doubt or off the window.
bool clip_face(const ExactLens& lens, const Quad& quad, const CellRect& window, ClippedFace& face);

} // namespace visc::raster
