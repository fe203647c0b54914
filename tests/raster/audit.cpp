#include "raster/audit.hpp"

#include <sstream>

#include "raster/random_world.hpp"

namespace test {
namespace {

constexpr double kHair = 1e-7;         // pixels; far below what floats resolve, and far above what doubles do
constexpr double kDoubleSlack = 1e-10; // of a depth, for the reference's own rounding

Vec low_of(const visc_box& box) { return {box.min[0], box.min[1], box.min[2]}; }
Vec high_of(const visc_box& box) { return {box.max[0], box.max[1], box.max[2]}; }

} // namespace

Audit::Audit(const World& world, uint32_t seed, uint32_t rays) : reference_(world), random_(seed) {
    while (rays_.size() < rays) {
        const Vec anywhere{random_.uniform(0, world.width), random_.uniform(0, world.height), 0};
        aim_at_pixel(anywhere.x, anywhere.y);
        for (int i = 0; i < 3 && !reference_.faces.empty(); ++i) aim_at_face();
    }
    for (const Ray& ray : rays_) add_boxes(ray);
}

// To either side of a corner, a point of an edge, or the place where the near plane cuts it.
void Audit::aim_at_face() {
    const auto& face = reference_.faces[random_.below(uint32_t(reference_.faces.size()))];
    const uint32_t side = random_.below(3);
    const Reference::Corner &from = face[side], &to = face[(side + 1) % 3], &apex = face[(side + 2) % 3];
    const auto cut = [&](const Reference::Corner& end) {
        return from.point + (end.point - from.point) * (from.near_plane / (from.near_plane - end.near_plane));
    };
    const auto is_cut = [&](const Reference::Corner& end) { return (from.near_plane < 0) != (end.near_plane < 0); };
    Vec start = from.point, end = to.point;
    if (is_cut(to) && is_cut(apex) && random_.chance(0.5)) start = cut(to), end = cut(apex);
    for (int tries = 0; tries < 8; ++tries) {
        const Vec point = start + (end - start) * (random_.chance(0.2) ? 0 : random_.uniform(0, 1));
        const Vec spot = reference_.optics.spot_of(point), step = unit(random_vector(random_)) * kHair;
        const size_t before = rays_.size();
        aim(spot.x + step.x, spot.y + step.y);
        aim(spot.x - step.x, spot.y - step.y);
        if (rays_.size() == before) continue;
        // Where the edge has just entered a pixel, if it runs near a line of the grid.
        for (const double hair : {-kHair, kHair}) {
            aim(std::round(spot.x) + hair, spot.y);
            aim(spot.x, std::round(spot.y) + hair);
        }
        return aim_at_pixel(spot.x, spot.y);
    }
}

void Audit::aim_at_pixel(double x, double y) {
    for (const double across : {kHair, 1 - kHair})
        for (const double down : {kHair, 1 - kHair}) aim(std::floor(x) + across, std::floor(y) + down);
}

void Audit::aim(double x, double y) {
    if (!(x > 0 && x < reference_.optics.width && y > 0 && y < reference_.optics.height)) return;
    const double surface = reference_.cast(x, y);
    rays_.push_back({x, y, surface});
    if (std::isfinite(surface)) farthest_ = std::max(farthest_, 2 * std::abs(surface));
}

// One box just pokes through the ray's surface, or peeks through its gap. Another lies well behind.
void Audit::add_boxes(const Ray& ray) {
    const Optics& optics = reference_.optics;
    const bool hit = std::isfinite(ray.surface);
    const double poking = hit ? ray.surface - std::abs(ray.surface) * kDoubleSlack : farthest_;
    for (const bool behind : {false, true}) {
        const double depth = behind ? ray.surface + std::abs(ray.surface) : poking;
        if (!std::isfinite(depth) || farthest_ == 0) continue;
        const Vec corner = optics.point_at({ray.x, ray.y, depth});
        const double pixel = length(optics.point_at({ray.x, ray.y + 1, depth}) - corner);
        const double pixels = behind ? optics.height * 0.01 : random_size(random_, 1e-4, optics.height);
        Vec size = random_vector(random_) * (pixel * pixels);
        if (random_.chance(0.3)) size = {};
        const Vec ahead = optics.depth.normal;
        if (random_.chance(0.7))
            size = {std::copysign(size.x, ahead.x), std::copysign(size.y, ahead.y), std::copysign(size.z, ahead.z)};
        // A long box's centre says least about its nearest corner.
        if (!behind && random_.chance(0.2)) size = size + ahead * (std::abs(depth) * random_size(random_, 1, 1e4));
        boxes.push_back(box_between(corner, corner + size));
        corner_seen_.push_back(reference_.sees(corner));
        seen_.push_back(corner_seen_.back() || sees_any_corner(boxes.back()));
        const Axes axes = random_rotation(random_);
        const Matrix transform = affine(corner + axes.x * pixel, {axes.x * -2, axes.y + axes.z * 0.25, axes.z});
        transforms_.push_back(transform);
        local_boxes_.push_back(box_between(to_local(transform, corner), to_local(transform, corner + size)));
        behind_.push_back(behind && optics.draws(corner));
    }
}

bool Audit::sees_any_corner(const visc_box& box) const {
    const Vec low = low_of(box), high = high_of(box);
    bool seen = false;
    for (int i = 0; i < 8 && !seen; ++i)
        seen = reference_.sees({i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z});
    return seen;
}

void Audit::check(const Picture& picture, const std::string& label, Findings& findings) const {
    const auto report = [&](const auto&... parts) {
        if (findings.faults++ > 0) return;
        std::ostringstream text;
        text.precision(12);
        ((text << label << ": ") << ... << parts);
        findings.first_fault = text.str();
    };
    const std::vector<float> depths = picture.depths();
    for (const Ray& ray : rays_) {
        const float held = depths[size_t(ray.y) * size_t(reference_.optics.width) + size_t(ray.x)];
        if (!(held + std::abs(held) * kDoubleSlack >= ray.surface))
            report("the picture holds ", held, " at ", ray.x, ", ", ray.y, ", where the surface is at ", ray.surface);
    }
    const Bytes visible = picture.test(boxes), visible_as_local = picture.test_local(local_boxes_, transforms_);
    for (size_t i = 0; i < boxes.size(); ++i) {
        if (seen_[i] && !visible[i]) report("box ", i, " is called hidden, but a ray reaches it");
        if (corner_seen_[i] && !visible_as_local[i]) report("local box ", i, " is called hidden, but a ray reaches it");
        findings.boxes_behind += behind_[i];
        findings.boxes_hidden += behind_[i] && !visible[i] && !visible_as_local[i];
    }
}

} // namespace test
