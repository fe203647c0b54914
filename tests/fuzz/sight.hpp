// What a renderer would show, by casting rays in extended precision. It looks hardest just past the
// triangles' edges, where slits are. When rounding leaves it in doubt, it says that nothing is seen.
#pragma once

#include <optional>
#include <vector>

#include "fuzz/arbitrary.hpp"

namespace fuzz {

class Sight {
public:
    using Real = long double;
    using Vector = std::array<Real, 3>;

    // The view is one that visc has accepted.
    explicit Sight(const visc_view& view);

    void add(const Mesh& mesh, const float* transform);
    bool sees(const visc_box& box, const float* transform) const;
    // Whether something behind a pixel's depth can be seen, in a picture from visc_picture_read_depths.
    bool sees_through(const std::vector<float>& depths, uint32_t width, uint32_t height) const;

private:
    struct Plane {
        Vector normal{};
        Real offset = 0;
        Real at(const Vector& point) const;
    };
    using Triangle = std::array<Vector, 3>;

    Vector toward_viewer(const Vector& point) const;
    bool clipped(const Vector& point, Real slack) const;
    bool blocks(const Triangle& triangle, const Vector& point) const;
    bool sees(const Vector& point) const;
    Vector point_at(Real screen_x, Real screen_y, Real depth) const;

    Plane x_, y_, w_, near_, far_, depth_;
    Vector eye_{};
    bool orthographic_ = false;
    uint32_t flags_;
    std::vector<Triangle> triangles_; // those that face the viewer
    std::vector<Vector> probes_;      // points just outside their edges
};

} // namespace fuzz
