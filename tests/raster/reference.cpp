#include "raster/reference.hpp"

namespace test {
namespace {

Plane clip_row(const visc_view& view, int index) {
    Plane sum;
    for (int k = 0; k < 4; ++k) sum = sum + row(view.view, k) * double(view.projection[4 * k + index]);
    return sum;
}

int bin_of(double share, int bins) { return int(std::clamp(share * bins, 0.0, bins - 1.0)); }

} // namespace

Optics::Optics(const World& world)
    : w(clip_row(world.view, 3)),
      eye(meet(row(world.view.view, 0), row(world.view.view, 1), row(world.view.view, 2))),
      width(world.width),
      height(world.height),
      orthographic(length(w.normal) == 0),
      left_handed((world.view.flags & VISC_VIEW_LEFT_HANDED) != 0),
      depth_clamp((world.view.flags & VISC_VIEW_DEPTH_CLAMP) != 0) {
    const uint32_t flags = world.view.flags;
    x = (w + clip_row(world.view, 0)) * (width / 2);
    y = (w + clip_row(world.view, 1) * (flags & VISC_VIEW_Y_DOWN ? 1 : -1)) * (height / 2);
    const Plane z = clip_row(world.view, 2);
    near_plane = flags & VISC_VIEW_DEPTH_MINUS_ONE ? z + w : z;
    far_plane = w - z;
    if (flags & VISC_VIEW_REVERSED_Z) std::swap(near_plane, far_plane);
    Vec forward = unit(orthographic ? cross(x.normal, y.normal) : w.normal);
    if (orthographic && dot(forward, near_plane.normal) < 0) forward = forward * -1;
    depth = {forward, -dot(forward, eye)};
}

Vec Optics::point_at(Vec spot) const {
    const auto from_eye = [&](const Plane& plane) { return Plane{plane.normal, orthographic ? plane.at(eye) : 0}; };
    return eye + meet(from_eye(x - w * spot.x), from_eye(y - w * spot.y), {depth.normal, -spot.z});
}

Vec Optics::spot_of(Vec point) const { return {x.at(point) / w.at(point), y.at(point) / w.at(point), depth.at(point)}; }

bool Optics::draws(Vec point) const {
    const Vec spot = spot_of(point);
    const bool on_screen = w.at(point) > 0 && spot.x >= 0 && spot.x <= width && spot.y >= 0 && spot.y <= height;
    return on_screen && (depth_clamp || (near_plane.at(point) >= 0 && far_plane.at(point) >= 0));
}

bool Optics::sees_front(Vec a, Vec b, Vec c) const {
    return (dot(cross(b - a, c - a), orthographic ? depth.normal : a - eye) < 0) != left_handed;
}

Reference::Reference(const World& world) : optics(world), bins_(size_t(kBins) * kBins) {
    for (const uint32_t number : world.drawn) {
        const auto& [mesh, transform] = world.objects[number];
        const bool flipped = mirrors(transform) != ((mesh.flags & VISC_MESH_CLOCKWISE) != 0);
        for (const Triangle& triangle : mesh.triangles) {
            Vec corners[3];
            for (size_t i = 0; i < 3; ++i) corners[i] = to_world(transform, widened(mesh.points[triangle[i]]));
            if (mesh.flags & VISC_MESH_DOUBLE_SIDED || optics.sees_front(corners[0], corners[1], corners[2]) != flipped)
                add(corners[0], corners[1], corners[2]);
        }
    }
}

void Reference::add(Vec a, Vec b, Vec c) {
    const auto project = [&](Vec p) {
        return Corner{p, optics.x.at(p), optics.y.at(p), optics.w.at(p), optics.depth.at(p), optics.near_plane.at(p)};
    };
    const std::array<Corner, 3> face{project(a), project(b), project(c)};
    double left = HUGE_VAL, right = -HUGE_VAL, top = HUGE_VAL, bottom = -HUGE_VAL;
    int behind = 0;
    for (const Corner& corner : face) {
        behind += corner.w <= 0;
        const double x = corner.x / corner.w / optics.width, y = corner.y / corner.w / optics.height;
        const double doubt = corner.w > 0 ? 1e-6 : HUGE_VAL;
        left = std::min(left, corner.w > 0 ? x - doubt : -doubt);
        right = std::max(right, corner.w > 0 ? x + doubt : doubt);
        top = std::min(top, corner.w > 0 ? y - doubt : -doubt);
        bottom = std::max(bottom, corner.w > 0 ? y + doubt : doubt);
    }
    if (behind == 3 || right < 0 || left > 1 || bottom < 0 || top > 1) return;
    for (int y = bin_of(top, kBins); y <= bin_of(bottom, kBins); ++y)
        for (int x = bin_of(left, kBins); x <= bin_of(right, kBins); ++x)
            bins_[size_t(y) * kBins + size_t(x)].push_back(uint32_t(faces.size()));
    faces.push_back(face);
}

// Two faces judge the edge they share from the same numbers, so no ray slips between them.
double Reference::cast(double x, double y) const {
    double nearest = HUGE_VAL;
    const size_t bin = size_t(bin_of(y / optics.height, kBins)) * kBins + size_t(bin_of(x / optics.width, kBins));
    for (const uint32_t number : bins_[bin]) {
        const Corner* const face = faces[number].data();
        const auto side = [&](const Corner& p, const Corner& q) {
            return (p.x - x * p.w) * (q.y - y * q.w) - (p.y - y * p.w) * (q.x - x * q.w);
        };
        const double a = side(face[1], face[2]), b = side(face[2], face[0]), c = side(face[0], face[1]);
        if (((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0)) || a + b + c == 0) continue;
        const auto at_hit = [&](double Corner::*value) {
            return (a * (face[0].*value) + b * (face[1].*value) + c * (face[2].*value)) / (a + b + c);
        };
        if (at_hit(&Corner::w) > 0 && (optics.depth_clamp || at_hit(&Corner::near_plane) >= 0))
            nearest = std::min(nearest, at_hit(&Corner::depth));
    }
    return nearest;
}

bool Reference::sees(Vec point) const {
    if (!optics.draws(point)) return false;
    const Vec spot = optics.spot_of(point);
    const double surface = cast(spot.x, spot.y);
    if (spot.z <= surface) return true;
    // A depth clamp makes ties at either plane.
    return optics.near_plane.at(point) <= 0 || optics.far_plane.at(optics.point_at({spot.x, spot.y, surface})) <= 0;
}

} // namespace test
