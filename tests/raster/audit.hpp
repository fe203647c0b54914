// Holds a picture against the reference, with rays aimed where mistakes are likely.
#pragma once

#include <string>

#include "raster/reference.hpp"
#include "support/random.hpp"

namespace test {

struct Findings {
    std::string first_fault; // empty if there was none
    size_t faults = 0;
    size_t boxes_behind = 0; // small boxes well behind a surface
    size_t boxes_hidden = 0; // of those

    double hidden_share() const { return double(boxes_hidden) / double(boxes_behind); }
};

class Audit {
public:
    Audit(const World& world, uint32_t seed, uint32_t rays = 400);

    // The label starts the message of a fault.
    void check(const Picture& picture, const std::string& label, Findings& findings) const;

    Boxes boxes;

private:
    struct Ray {
        double x, y, surface;
    };

    void aim_at_face();
    void aim_at_pixel(double x, double y);
    void aim(double x, double y);
    void add_boxes(const Ray& ray);
    bool sees_any_corner(const visc_box& box) const;

    Reference reference_;
    Random random_;
    double farthest_ = 0; // past every surface that a ray met
    std::vector<Ray> rays_;
    Bytes seen_, corner_seen_, behind_; // for each box
    // A turned box beside each, which shares the corner on its ray.
    Boxes local_boxes_;
    std::vector<Matrix> transforms_;
};

} // namespace test
