// What a renderer of endless resolution would show: a ray caster in doubles.
#pragma once

#include <vector>

#include "raster/world.hpp"

namespace test {

// A world's view. A spot is x and y in pixels from the picture's top left corner, and a view depth.
class Optics {
public:
    explicit Optics(const World& world);

    Vec point_at(Vec spot) const;
    Vec spot_of(Vec point) const;
    // Whether the renderer would draw the point, if nothing were before it.
    bool draws(Vec point) const;
    // Whether it sees the corners wind counter-clockwise.
    bool sees_front(Vec a, Vec b, Vec c) const;

    Plane x, y, w; // x / w and y / w are pixels
    Plane depth, near_plane, far_plane;
    Vec eye;
    double width, height;
    bool orthographic, left_handed, depth_clamp;
};

class Reference {
public:
    explicit Reference(const World& world);

    // The view depth of the first solid surface along a ray, or infinity. Edges count as solid.
    double cast(double x, double y) const;
    // Whether the point could reach the screen.
    bool sees(Vec point) const;

    struct Corner {
        Vec point;
        double x, y, w, depth, near_plane;
    };

    Optics optics;
    std::vector<std::array<Corner, 3>> faces; // those that are drawn, and not wholly off screen

private:
    static constexpr int kBins = 32; // along each side of the screen

    void add(Vec a, Vec b, Vec c);

    std::vector<std::vector<uint32_t>> bins_;
};

} // namespace test
