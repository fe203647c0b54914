// A view as seen through a picture's grid, and the rows that meshes and boxes are projected with.
#pragma once

#include "core/math.hpp"
#include "core/view.hpp"
#include "raster/layout.hpp"
#include "raster/occluder.hpp"

namespace visc::raster {

// Functions of position, as in Projection.
struct ExactRows {
    Plane x, y, depth, near_plane;
    bool orthographic = false;
};

// One placed mesh, projected in doubles.
struct ExactLens {
    ExactRows rows;
    double least_depth; // nearer than this, even doubles are too coarse
    double depth_slack; // bounds the error of a depth
    double facing;      // as in MeshProjection
    bool double_sided;
};

class Lens;

// One placed mesh, projected in floats.
struct MeshLens {
    MeshProjection projection;
    const Lens* lens;
    const Shape* shape;
    const Affine* transform;
};

class Lens {
public:
    Lens() = default;
    Lens(const View& view, const Grid& grid);

    // False if the numbers are too extreme to draw with.
    bool place(const Shape& shape, const Affine& transform, MeshLens& mesh) const;
    ExactLens place_exactly(const Shape& shape, const Affine& transform) const;
    const BoxProjection& boxes() const { return boxes_; }
    // An occluder whose nearness times this is hidden would add little, and is left out.
    float discount() const { return rows_.orthographic ? 1 : kDiscount; }
    bool orthographic() const { return rows_.orthographic; }

private:
    // Bounds the rounding of a row's value at a point, by the point's largest coordinate from the origin.
    struct Error {
        double rate = 0, offset = 0;
        double at(double reach) const { return rate * reach + offset; }
    };

    ExactRows rows_;
    Vec3d origin_;          // near the eye, and made of floats
    Vec3d eye_;             // from the origin; for an orthographic view, the direction to it
    float columns_[4][4]{}; // each holds one term of x, y, depth and the near plane, from the origin
    Error screen_error_, depth_error_, near_error_; // the first in rows
    double size_ = 0;                               // rows along the longer side, and a rim
    double allowed_ = 0;                            // rows that a corner may be off by
    double least_worth_ = 0;                        // in the world, at a w of 1
    double facing_ = 1;                             // as in MeshProjection, for a transform that does not mirror
    double front_ = 1;                              // -1 where a face's cross product points away from its front
    double longest_reach_ = 0;
    BoxProjection boxes_{};
};

// A world box that holds the placed box. It is not finite if the matrix is not.
visc_box place_box(Vec3d low, Vec3d high, const Affine& transform);
visc_box world_box(const Shape& shape, const Affine& transform);

} // namespace visc::raster
