#include "fuzz/sight.hpp"

#include <algorithm>

namespace fuzz {
namespace {

using Real = Sight::Real;
using Vector = Sight::Vector;

constexpr Real kDoubt = 1e-13L;

Vector operator+(const Vector& a, const Vector& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Vector operator*(const Vector& a, Real s) { return {a[0] * s, a[1] * s, a[2] * s}; }
Vector operator-(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Real dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Real length(const Vector& a) { return std::sqrt(dot(a, a)); }
Vector cross(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vector column(const float* matrix, int index) {
    return {matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]};
}

Vector transformed(const float* matrix, const Vector& p) {
    return column(matrix, 0) * p[0] + column(matrix, 1) * p[1] + column(matrix, 2) * p[2] + column(matrix, 3);
}

// The point whose dot products with a, b and c are `values`.
Vector solve(const Vector& a, const Vector& b, const Vector& c, const Vector& values) {
    return (cross(b, c) * values[0] + cross(c, a) * values[1] + cross(a, b) * values[2]) * (1 / dot(a, cross(b, c)));
}

// The point that `matrix` takes to `p`, less its translation.
Vector untransformed(const float* m, const Vector& p) {
    return solve({m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, p);
}

// The middle of the part of a line that lies in the box.
std::optional<Vector> meet(const visc_box& box, const Vector& origin, const Vector& direction) {
    Real enter = -HUGE_VALL, leave = HUGE_VALL;
    for (int k = 0; k < 3; ++k) {
        const Real low = (box.min[k] - origin[k]) / direction[k], high = (box.max[k] - origin[k]) / direction[k];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    Vector point = origin + direction * ((enter + leave) / 2);
    if (!(enter <= leave) || !std::isfinite(dot(point, point))) return {};
    for (int k = 0; k < 3; ++k) point[k] = std::clamp<Real>(point[k], box.min[k], box.max[k]);
    return point;
}

} // namespace

Real Sight::Plane::at(const Vector& point) const { return dot(normal, point) + offset; }

Sight::Sight(const visc_view& view) : flags_(view.flags) {
    // The plane that is clip z times `z`, plus clip `row` times `factor`.
    const auto clip = [&](int row, Real factor, Real z = 0) {
        Plane plane;
        for (int k = 0; k < 4; ++k) {
            const Real weight = factor * view.projection[4 * k + row] + z * view.projection[4 * k + 2];
            plane.normal = plane.normal + Vector{view.view[k], view.view[4 + k], view.view[8 + k]} * weight;
            plane.offset += weight * view.view[12 + k];
        }
        return plane;
    };
    x_ = clip(0, 1);
    y_ = clip(1, flags_ & VISC_VIEW_Y_DOWN ? -1 : 1);
    w_ = clip(3, 1);
    near_ = clip(3, flags_ & VISC_VIEW_DEPTH_MINUS_ONE ? 1 : 0, 1);
    far_ = clip(3, 1, -1);
    if (flags_ & VISC_VIEW_REVERSED_Z) std::swap(near_, far_);

    orthographic_ = w_.normal == Vector{};
    Vector forward = w_.normal;
    if (orthographic_) {
        eye_ = untransformed(view.view, column(view.view, 3) * -1);
        forward = cross(x_.normal, y_.normal);
        if (dot(forward, near_.normal) < 0) forward = forward * -1;
    } else {
        eye_ = solve(x_.normal, y_.normal, w_.normal, {-x_.offset, -y_.offset, -w_.offset});
    }
    depth_.normal = forward * (1 / length(forward));
    depth_.offset = -dot(depth_.normal, eye_);
}

Vector Sight::toward_viewer(const Vector& point) const { return orthographic_ ? depth_.normal * -1 : eye_ - point; }

void Sight::add(const Mesh& mesh, const float* transform) {
    bool flipped = dot(column(transform, 0), cross(column(transform, 1), column(transform, 2))) < 0;
    flipped ^= (mesh.flags & VISC_MESH_CLOCKWISE) != 0;
    flipped ^= (flags_ & VISC_VIEW_LEFT_HANDED) != 0;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        Triangle t;
        for (size_t k = 0; k < 3; ++k) {
            const Point& p = mesh.positions[mesh.indices[first + k]];
            t[k] = transformed(transform, {p[0], p[1], p[2]});
        }
        const Real facing = dot(cross(t[1] - t[0], t[2] - t[0]), toward_viewer(t[0])) * (flipped ? -1 : 1);
        const Real doubt = kDoubt * length(t[1] - t[0]) * length(t[2] - t[0]) * length(toward_viewer(t[0]));
        if (facing == 0 || (facing < -doubt && !(mesh.flags & VISC_MESH_DOUBLE_SIDED))) continue;
        triangles_.push_back(t);
        for (size_t k = 0; k < 3; ++k) {
            for (const Real along : {0.01L, 0.47L}) {
                const Vector on_edge = t[k] + (t[(k + 1) % 3] - t[k]) * along;
                probes_.push_back(on_edge + (on_edge - t[(k + 2) % 3]) * 1e-6L);
            }
        }
    }
}

// A positive `slack` clips more in doubt, and a negative one less.
bool Sight::clipped(const Vector& point, Real slack) const {
    const auto outside = [&](const Plane& plane) {
        return !(plane.at(point) >= slack * (length(plane.normal) * length(point) + std::abs(plane.offset)));
    };
    return outside(w_) || (!(flags_ & VISC_VIEW_DEPTH_CLAMP) && (outside(near_) || outside(far_)));
}

bool Sight::blocks(const Triangle& triangle, const Vector& point) const {
    const Vector ray = toward_viewer(point);
    const Vector normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const Real approach = dot(normal, ray);
    const Real distance = dot(normal, triangle[0] - point) / approach;
    if (!(distance > 0)) return false;
    for (size_t k = 0; k < 3; ++k) {
        const Vector a = triangle[k] - point, b = triangle[(k + 1) % 3] - point;
        const Real side = dot(ray, cross(a, b)) * (approach > 0 ? 1 : -1);
        if (side < 0 && side * side > kDoubt * kDoubt * dot(ray, ray) * dot(a, a) * dot(b, b)) return false;
    }
    return !clipped(point + ray * distance, -kDoubt);
}

bool Sight::sees(const Vector& point) const {
    const Real edge = w_.at(point) * (1 - 1e-9L);
    return std::abs(x_.at(point)) < edge && std::abs(y_.at(point)) < edge && !clipped(point, kDoubt) &&
           std::none_of(triangles_.begin(), triangles_.end(), [&](const Triangle& t) { return blocks(t, point); });
}

bool Sight::sees(const visc_box& box, const float* transform) const {
    for (int i = 0; i < 27; ++i) {
        const int steps[3] = {i % 3, i / 3 % 3, i / 9};
        Vector point;
        for (int k = 0; k < 3; ++k) point[k] = (Real(box.min[k]) * (2 - steps[k]) + Real(box.max[k]) * steps[k]) / 2;
        if (sees(transformed(transform, point))) return true;
    }
    return std::any_of(probes_.begin(), probes_.end(), [&](const Vector& probe) {
        const auto point = meet(box, untransformed(transform, probe - column(transform, 3)),
                                untransformed(transform, toward_viewer(probe)));
        return point && sees(transformed(transform, *point));
    });
}

Vector Sight::point_at(Real screen_x, Real screen_y, Real depth) const {
    return solve(x_.normal - w_.normal * screen_x, y_.normal - w_.normal * screen_y, depth_.normal,
                 {screen_x * w_.offset - x_.offset, screen_y * w_.offset - y_.offset, depth - depth_.offset});
}

bool Sight::sees_through(const std::vector<float>& depths, uint32_t width, uint32_t height) const {
    // x and y are in pixels, from the top left.
    const auto leaks = [&](Real x, Real y) {
        if (!(x >= 0 && x < width && y >= 0 && y < height)) return false;
        const float depth = depths[size_t(y) * width + size_t(x)];
        if (std::isinf(depth)) return false;
        const Real behind = depth + 1e-6L * (std::abs(depth) + 1); // past the rounding of the float
        return sees(point_at(2 * x / width - 1, 1 - 2 * y / height, behind));
    };
    for (const Vector& probe : probes_) {
        const Real w = w_.at(probe);
        if (leaks((1 + x_.at(probe) / w) / 2 * width, (1 - y_.at(probe) / w) / 2 * height)) return true;
    }
    // The corners of pixels on the rim of a filled area, and of a few others.
    constexpr Real kInset = 1e-6L;
    size_t budget = 128;
    for (size_t i = 0; i < depths.size() && budget > 0; ++i) {
        const auto empty = [&](size_t at) { return at < depths.size() && std::isinf(depths[at]); };
        if (empty(i) || !(empty(i - 1) || empty(i + 1) || empty(i - width) || empty(i + width) || i % 61 == 0))
            continue;
        --budget;
        const size_t row = i / width;
        for (const Real x : {kInset, 1 - kInset})
            for (const Real y : {kInset, 1 - kInset})
                if (leaks(Real(i % width) + x, Real(row) + y)) return true;
    }
    return false;
}

} // namespace fuzz
