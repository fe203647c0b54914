#include "raster/lens.hpp"

#include <limits>

namespace visc::raster {
namespace {

// Rounding a row to floats and applying it takes 5 roundings, or 6 after subtracting an origin.
constexpr double kRowError = 7.0 * kRounding;
constexpr double kDoubleError = 32 * DBL_EPSILON;
constexpr double kLargest = 1e18; // a product of two such numbers is still a float

float saturate(double value) { return float(std::clamp<double>(value, -FLT_MAX, FLT_MAX)); }

Row to_floats(const Plane& plane, double shift = 0) {
    return {saturate(plane.normal.x), saturate(plane.normal.y), saturate(plane.normal.z),
            saturate(plane.offset + shift)};
}

// The sum of the sizes of a row's terms, which its rounding is proportional to.
double magnitude(const Plane& plane, Vec3d reach) { return dot(abs(plane.normal), reach) + std::abs(plane.offset); }

double spread(const Plane& plane) { return dot(abs(plane.normal), {1, 1, 1}); }

// The nearest view depth that the far plane has anywhere on screen.
double nearest_far_depth(const View& view) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const double x : {-1.0, 1.0})
        for (const double y : {-1.0, 1.0}) {
            const Plane side = view.x - view.w * x, end = view.y - view.w * y;
            const Vec3d ray = cross(side.normal, end.normal);
            const Vec3d start = (cross(end.normal, view.depth.normal) * side.offset +
                                 cross(view.depth.normal, side.normal) * end.offset + ray * view.depth.offset) *
                                (-1 / dot(ray, view.depth.normal));
            const double fall = -dot(view.far_plane.normal, ray) / dot(view.depth.normal, ray);
            if (fall > 0) nearest = std::min(nearest, view.far_plane.at(start) / fall);
        }
    return nearest;
}

float least_nearness(const View& view) {
    if (!view.depth_clamp) return kEmpty;
    const double depth = nearest_far_depth(view);
    if (!view.orthographic && !(depth > 0)) return FLT_MAX;
    const double nearness = view.orthographic ? -depth : 1 / depth;
    return saturate(std::isfinite(nearness) ? nearness + std::abs(nearness) * kRowError : nearness);
}

float round_down(double value) {
    const double lower = value - std::abs(value) * FLT_EPSILON - FLT_MIN;
    return std::abs(lower) < FLT_MAX ? float(lower) : std::numeric_limits<float>::quiet_NaN();
}

} // namespace

Lens::Lens(const View& view, int width, int height, float margin)
    : rows_{(view.x + view.w) * (0.5 * width), (view.y + view.w) * (0.5 * height), view.depth, view.near_plane,
            view.orthographic},
      size_(std::max(width, height) + 4),
      margin_(margin), zoom_(view.zoom * height / 2) {
    // With x right and y up, a right-handed world has its depth axis reversed.
    const bool keeps_hand = dot(cross(view.x.normal, view.y.normal), view.depth.normal) > 0;
    facing_ = keeps_hand != view.left_handed ? -1 : 1;

    const Vec3f origin{saturate(view.eye.x), saturate(view.eye.y), saturate(view.eye.z)};
    const auto centred = [&](const Plane& plane) { return Plane{plane.normal, plane.at(widen(origin))}; };
    const auto offset_error = [&](const Plane& plane) {
        return kRowError * std::abs(centred(plane).offset) + kDoubleError * magnitude(plane, abs(widen(origin))) +
               FLT_MIN;
    };
    const double widest = std::max(spread(rows_.x), spread(rows_.y));
    const double depth_share = view.orthographic ? 0 : 2 * size_;
    boxes_.rows = {to_floats(centred(rows_.x)), to_floats(centred(rows_.y)), to_floats(centred(rows_.depth)),
                   to_floats(centred(rows_.near_plane)), view.orthographic};
    for (int axis = 0; axis < 3; ++axis) boxes_.origin[axis] = origin[axis];
    boxes_.least_nearness = least_nearness(view);
    boxes_.longest_reach = saturate(1e30 / (widest + size_));
    boxes_.depth_clamp = view.depth_clamp;
    boxes_.screen_error = saturate(2 * kRowError * (widest + depth_share * spread(rows_.depth)));
    boxes_.screen_error_offset = saturate(
        2 * (std::max(offset_error(rows_.x), offset_error(rows_.y)) + depth_share * offset_error(rows_.depth)));
    boxes_.depth_error = saturate(2 * kRowError * spread(rows_.depth));
    boxes_.depth_error_offset = saturate(2 * offset_error(rows_.depth));
    boxes_.near_error = saturate(kRowError * spread(rows_.near_plane));
    boxes_.near_error_offset = saturate(offset_error(rows_.near_plane));
}

bool Lens::place(const Placement& placement, MeshLens& mesh) const {
    const Occluder& occluder = *placement.occluder;
    const Affine& transform = placement.transform;
    const Vec3d axes[3] = {widen(transform.columns[0]), widen(transform.columns[1]), widen(transform.columns[2])};
    const Vec3d origin = transform.point(widen(occluder.origin));
    const auto local = [&](const Plane& plane) {
        return Plane{{dot(plane.normal, axes[0]), dot(plane.normal, axes[1]), dot(plane.normal, axes[2])},
                     plane.at(origin)};
    };
    ExactRows& rows = mesh.exact;
    rows = {local(rows_.x), local(rows_.y), local(rows_.depth), local(rows_.near_plane), rows_.orthographic};

    // Composing the rows cancels terms as large as the world's coordinates.
    const Vec3d reach = widen(max(abs(occluder.low), abs(occluder.high)));
    const Vec3d span = reach + abs(widen(occluder.origin));
    const Vec3d world =
        abs(axes[0]) * span.x + abs(axes[1]) * span.y + abs(axes[2]) * span.z + abs(widen(transform.columns[3]));
    const double screen_slack = kDoubleError * std::max(magnitude(rows_.x, world), magnitude(rows_.y, world));
    mesh.depth_slack = kDoubleError * magnitude(rows_.depth, world);
    const double screen_size = std::max(magnitude(rows.x, reach), magnitude(rows.y, reach));
    const double depth_size = magnitude(rows.depth, reach);
    const double steepest = std::max(spread(rows.x), spread(rows.y)) + spread(rows.depth);
    const double longest = std::max({reach.x, reach.y, reach.z});
    if (!(screen_size + depth_size + screen_slack + steepest + longest < kLargest)) return false;

    const double underflow = 4 * FLT_MIN * (1 + longest);
    const double depth_error = kRowError * depth_size + mesh.depth_slack + underflow;
    const double near_error =
        kRowError * magnitude(rows.near_plane, reach) + kDoubleError * magnitude(rows_.near_plane, world) + underflow;
    const double error = kRowError * screen_size + screen_slack + underflow;
    const double growth = rows.orthographic ? 0 : 2 * depth_error;
    const double allowed = margin_ / 2;
    mesh.least_depth = std::max((screen_slack + 2 * size_ * mesh.depth_slack) / allowed, 1 / kLargest);
    if (rows.orthographic && screen_slack > allowed) return false;

    const Vec3d centre = (widen(occluder.low) + widen(occluder.high)) * 0.5;
    const Vec3d half = widen(occluder.high) - centre;
    MeshProjection& projection = mesh.projection;
    projection.rows = {to_floats(rows.x), to_floats(rows.y), to_floats(rows.depth, depth_error),
                       to_floats(rows.near_plane, -near_error), rows.orthographic};
    projection.error = float(error);
    projection.error_growth = float(growth);
    projection.least_w = float(std::max((error + size_ * growth) / allowed, 1 / kLargest));
    projection.facing = float(transform.determinant() < 0 ? -facing_ : facing_);
    const Plane w = rows.orthographic ? Plane{{}, 1} : rows.depth;
    const Vec3d across = cross(rows.y.normal, w.normal);
    const Vec3d toward = across * rows.x.offset + cross(w.normal, rows.x.normal) * rows.y.offset + cross(rows.x.normal, rows.y.normal) * w.offset;
    const double volume = dot(rows.x.normal, across);
    const double scale = occluder.double_sided ? 0 : projection.facing / (dot(abs(toward), {1, 1, 1}) + std::abs(volume) + DBL_MIN);
    for (int axis = 0; axis < 3; ++axis) projection.eye[axis] = float(toward[axis] * scale);
    projection.eye[3] = float(volume * scale);
    static const float relax = getenv("RELAX") ? atof(getenv("RELAX")) : 1, worth = getenv("WORTH") ? atof(getenv("WORTH")) : 0;
    projection.relax = relax;
    const double stretch = std::sqrt(std::max({dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])}));
    projection.least_worth = saturate(worth / (stretch * zoom_ + DBL_MIN));
    projection.double_sided = occluder.double_sided;
    projection.near_plane_cuts = rows.near_plane.at(centre) - dot(abs(rows.near_plane.normal), half) <= near_error;
    return true;
}

visc_box place_box(Vec3d low, Vec3d high, const Affine& transform) {
    const Vec3d centre = (low + high) * 0.5;
    const Vec3d half = (high - low) * 0.5 + abs(centre) * kDoubleError;
    const Vec3d middle = transform.point(centre);
    const Vec3d reach = abs(widen(transform.columns[0])) * half.x + abs(widen(transform.columns[1])) * half.y +
                        abs(widen(transform.columns[2])) * half.z;
    const Vec3d slack = reach * (1 + kDoubleError) + abs(widen(transform.columns[3])) * kDoubleError;
    const Vec3d least = middle - slack, most = middle + slack;
    return {{round_down(least.x), round_down(least.y), round_down(least.z)},
            {-round_down(-most.x), -round_down(-most.y), -round_down(-most.z)}};
}

visc_box world_box(const Placement& placement) {
    const Occluder& occluder = *placement.occluder;
    return place_box(widen(occluder.origin + occluder.low), widen(occluder.origin + occluder.high),
                     placement.transform);
}

} // namespace visc::raster
