// Vectors, matrices and views for the tests, in doubles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "visc.h"

namespace test {

struct Vec {
    double x = 0, y = 0, z = 0;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec unit(Vec a) { return a * (1 / length(a)); }

// A linear function of position, such as a matrix's row.
struct Plane {
    Vec normal;
    double offset = 0;

    double at(Vec point) const { return dot(normal, point) + offset; }
};

inline Plane operator+(Plane a, Plane b) { return {a.normal + b.normal, a.offset + b.offset}; }
inline Plane operator-(Plane a, Plane b) { return {a.normal - b.normal, a.offset - b.offset}; }
inline Plane operator*(Plane a, double scale) { return {a.normal * scale, a.offset * scale}; }

inline Vec meet(Plane a, Plane b, Plane c) {
    const Vec sum = cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
                    cross(a.normal, b.normal) * c.offset;
    return sum * (-1 / dot(a.normal, cross(b.normal, c.normal)));
}

using Point = std::array<float, 3>;
using Matrix = std::array<float, 16>;

inline Point rounded(Vec a) { return {float(a.x), float(a.y), float(a.z)}; }
inline Vec widened(Point a) { return {a[0], a[1], a[2]}; }
inline Plane row(const float* matrix, int i) { return {{matrix[i], matrix[4 + i], matrix[8 + i]}, matrix[12 + i]}; }

inline void set_rows(float* matrix, const std::array<Plane, 4>& rows) {
    for (const Plane& plane : rows) {
        matrix[0] = float(plane.normal.x);
        matrix[4] = float(plane.normal.y);
        matrix[8] = float(plane.normal.z);
        matrix[12] = float(plane.offset);
        ++matrix;
    }
}

struct Axes {
    Vec x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
};

inline Matrix affine(Vec position = {}, const Axes& axes = {}) {
    const Point x = rounded(axes.x), y = rounded(axes.y), z = rounded(axes.z), at = rounded(position);
    return {x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, at[0], at[1], at[2], 1};
}

inline Vec to_world(const Matrix& m, Vec local) {
    return {row(m.data(), 0).at(local), row(m.data(), 1).at(local), row(m.data(), 2).at(local)};
}

inline Vec to_local(const Matrix& m, Vec world) {
    return meet(row(m.data(), 0) - Plane{{}, world.x}, row(m.data(), 1) - Plane{{}, world.y},
                row(m.data(), 2) - Plane{{}, world.z});
}

inline bool mirrors(const Matrix& m) {
    return dot(row(m.data(), 0).normal, cross(row(m.data(), 1).normal, row(m.data(), 2).normal)) < 0;
}

// The least box of floats that holds both points.
inline visc_box box_between(Vec a, Vec b) {
    const auto down = [](double at) { return float(at) > at ? std::nextafter(float(at), -INFINITY) : float(at); };
    const auto low = [&](double p, double q) { return down(std::min(p, q)); };
    const auto high = [&](double p, double q) { return -down(-std::max(p, q)); };
    return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)}, {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}};
}

// By default at the origin, looking down -Z with a view 90 degrees high.
struct Camera {
    Vec eye;
    Axes axes;
    uint32_t flags = VISC_VIEW_OPENGL;
    bool orthographic = false;
    double half_height = 1; // at a depth of 1
    double aspect = 16.0 / 9;
    double near_depth = 0.1, far_depth = 1000; // a perspective view's far depth may be infinite
    Vec shift;                                 // off-centre, in half screens
    Vec tilt;                                  // of an oblique near plane

    visc_view view() const {
        const Plane one{{}, 1}, depth{{0, 0, flags & VISC_VIEW_LEFT_HANDED ? 1.0 : -1.0}};
        const Plane w = orthographic ? one : depth;
        const Plane x = Plane{{1 / (half_height * aspect), 0, 0}} + w * shift.x;
        const Plane y = Plane{{0, 1 / half_height, 0}} + w * shift.y;
        Plane z = (depth + Plane{tilt, -near_depth}) *
                  (orthographic ? 1 / (far_depth - near_depth) : 1 / (1 - near_depth / far_depth));
        if (!orthographic && length(tilt) > 0) z = z * 0.5; // keeps the skewed far plane off screen
        if (flags & VISC_VIEW_REVERSED_Z) z = w - z;
        if (flags & VISC_VIEW_DEPTH_MINUS_ONE) z = z * 2 - w;
        visc_view result{sizeof(visc_view), flags, {}, {}};
        const auto along = [&](Vec axis) { return Plane{axis, -dot(axis, eye)}; };
        set_rows(result.view, {along(axes.x), along(axes.y), along(axes.z), one});
        set_rows(result.projection, {x, y * (flags & VISC_VIEW_Y_DOWN ? -1 : 1), z, w});
        return result;
    }
};

} // namespace test
