// A view as seen through a picture's grid, and the float rows that the kernels project with.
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

// One placed mesh, projected.
struct MeshLens {
    ExactRows exact;
    double least_depth; // nearer than this, even doubles are too coarse
    double depth_slack; // bounds the error of a depth in doubles
    MeshProjection projection;
};

class Lens {
public:
    Lens() = default;
    // `width` and `height` count cells, and `margin` is the grid's.
    Lens(const View& view, int width, int height, float margin);

    // False if the numbers are too extreme to draw with.
    bool place(const Placement& placement, MeshLens& mesh) const;
    const BoxProjection& boxes() const { return boxes_; }
    bool orthographic() const { return rows_.orthographic; }

private:
    ExactRows rows_;
    double size_ = 0; // cells along the longer side
    double margin_ = 0;
    double zoom_ = 0; // rows that a unit of length spans, at a w of 1
    double facing_ = 1;
    BoxProjection boxes_{};
};

// A world box that holds the placed box. It is not finite if the matrix is not.
visc_box place_box(Vec3d low, Vec3d high, const Affine& transform);
visc_box world_box(const Placement& placement);

} // namespace visc::raster
