#include "raster/lens.hpp"

#include <cstring>
#include <limits>

namespace visc::raster {
namespace {

// Rounding a row to floats, composing it with a transform and applying it take 9 roundings in all.
constexpr double kRowError = 10.0 * kRounding;
constexpr double kDoubleError = 32 * DBL_EPSILON;
constexpr double kUnderflow = 16.0 * FLT_MIN;
constexpr double kLeastWorth = 4 * kCellsUp; // rows on screen
constexpr double kLargest = 1e18;            // a product of two such numbers is still a float

float saturate(double value) { return float(std::clamp<double>(value, -FLT_MAX, FLT_MAX)); }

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

Lens::Lens(const View& view, const Grid& grid) {
    const double cells = grid.window.right + 1, height = grid.window.top + 1;
    rows_ = {(view.x + view.w) * (cells / 2), (view.y + view.w) * (height / 2), view.depth, view.near_plane,
             view.orthographic};
    size_ = std::max(cells / kCellAspect, height) + 4;
    allowed_ = grid.margin / 2.0;
    least_worth_ = kLeastWorth * grid.size_share / (view.zoom * height / 2);
    // With x right and y up, a right-handed world has its depth axis reversed.
    const bool keeps_hand = dot(cross(view.x.normal, view.y.normal), view.depth.normal) > 0;
    facing_ = keeps_hand != view.left_handed ? -1 : 1;
    origin_ = {saturate(view.eye.x), saturate(view.eye.y), saturate(view.eye.z)};
    eye_ = view.orthographic ? view.depth.normal * -1 : view.eye - origin_;
    front_ = view.left_handed ? -1 : 1;

    const Plane planes[4] = {rows_.x, rows_.y, rows_.depth, rows_.near_plane};
    Row rows[4];
    Error errors[4];
    for (int i = 0; i < 4; ++i) {
        const Vec3d normal = planes[i].normal;
        const double offset = planes[i].at(origin_);
        rows[i] = {saturate(normal.x), saturate(normal.y), saturate(normal.z), saturate(offset)};
        std::memcpy(columns_[i], &rows[i], sizeof(Row));
        errors[i] = {kRowError * spread(planes[i]),
                     kRowError * std::abs(offset) + kDoubleError * magnitude(planes[i], abs(origin_)) + kUnderflow};
    }
    for (int i = 0; i < 4; ++i)
        for (int j = 0; j < i; ++j) std::swap(columns_[i][j], columns_[j][i]);
    screen_error_ = {std::max(errors[0].rate / kCellAspect, errors[1].rate),
                     std::max(errors[0].offset / kCellAspect, errors[1].offset)};
    depth_error_ = errors[2];
    near_error_ = errors[3];
    const double steepest = (errors[0].rate + errors[1].rate) / kRowError + 1;
    const bool fits = steepest + (errors[0].offset + errors[1].offset + errors[2].offset) / kRowError < kLargest;
    longest_reach_ = fits ? kLargest / steepest : 0;

    // A box's rough bounds take about twice the roundings, and hold for centres up to a window outside.
    const double depth_share = view.orthographic ? 0 : 2 * size_;
    boxes_ = {{rows[0], rows[1], rows[2], rows[3], view.orthographic},
              {float(origin_.x), float(origin_.y), float(origin_.z)},
              least_nearness(view),
              fits ? saturate(1e30 / (steepest + size_)) : 0,
              view.depth_clamp,
              saturate(2 * (screen_error_.rate + depth_share * depth_error_.rate)),
              saturate(2 * (screen_error_.offset + depth_share * depth_error_.offset)),
              saturate(2 * depth_error_.rate),
              saturate(2 * depth_error_.offset),
              saturate(2 * near_error_.rate),
              saturate(2 * near_error_.offset)};
}

bool Lens::place(const Shape& shape, const Affine& transform, MeshLens& mesh) const {
    const Vec3f* axes = transform.columns;
    const Vec3d x = widen(axes[0]), y = widen(axes[1]), z = widen(axes[2]);
    const Vec3d position = transform.direction(widen(shape.origin)) + (widen(axes[3]) - origin_);

    // Each term counts at its full size, since terms that cancel still round. Doubles round 2^29 times less.
    const Vec3d local =
        widen(max(abs(shape.low), abs(shape.high))) + abs(widen(shape.origin)) * (kDoubleError / kRowError);
    const Vec3d terms = abs(x) * local.x + abs(y) * local.y + abs(z) * local.z + abs(position);
    const double reach = std::max({terms.x, terms.y, terms.z}) + kUnderflow / kRowError * (local.x + local.y + local.z);
    const double stretch = std::sqrt(std::max({dot(x, x), dot(y, y), dot(z, z)}));
    if (!(reach + stretch < longest_reach_)) return false;

    const double error = screen_error_.at(reach), depth_error = depth_error_.at(reach),
                 near_error = near_error_.at(reach);
    const double growth = rows_.orthographic ? 0 : 2 * depth_error;
    const Vec3f steps[4] = {axes[0], axes[1], axes[2], narrow(position)};
    const float shifts[4] = {0, 0, float(depth_error), float(-near_error)};
    float composed[4][4];
    for (int step = 0; step < 4; ++step)
        for (int row = 0; row < 4; ++row)
            composed[step][row] =
                columns_[0][row] * steps[step].x + columns_[1][row] * steps[step].y + columns_[2][row] * steps[step].z;
    const auto row = [&](int i) {
        return Row{composed[0][i], composed[1][i], composed[2][i], composed[3][i] + (columns_[3][i] + shifts[i])};
    };

    mesh.lens = this;
    mesh.shape = &shape;
    mesh.transform = &transform;
    MeshProjection& projection = mesh.projection;
    projection.rows = {row(0), row(1), row(2), row(3), rows_.orthographic};
    projection.error = float(error);
    projection.error_growth = float(growth);
    projection.least_w = float(std::max((error + size_ * growth) / allowed_, 1 / kLargest));
    projection.closes_gaps = false;
    projection.least_worth = saturate(least_worth_ / (stretch + DBL_MIN));
    projection.double_sided = shape.double_sided;

    const Row& near_plane = projection.rows.near_plane;
    const Vec3f normal{near_plane.x, near_plane.y, near_plane.z};
    const auto lower = [&](int axis) {
        return std::min(normal[axis] * shape.low[axis], normal[axis] * shape.high[axis]);
    };
    projection.near_plane_cuts = lower(0) + lower(1) + lower(2) + near_plane.offset <= near_error;

    // The eye in the mesh's own space, times the transform's determinant.
    const Vec3d across = cross(y, z), toward = rows_.orthographic ? eye_ : eye_ - position;
    const double volume = dot(x, across);
    const Vec3d eye{dot(across, toward), dot(cross(z, x), toward), dot(cross(x, y), toward)};
    const double mirror = volume < 0 ? -1 : 1;
    const double scale =
        shape.double_sided ? 0 : mirror * front_ / (dot(abs(eye), {1, 1, 1}) + std::abs(volume) + DBL_MIN);
    for (int axis = 0; axis < 3; ++axis) projection.eye[axis] = float(eye[axis] * scale);
    projection.eye[3] = rows_.orthographic ? 0 : float(-volume * scale);
    projection.facing = float(mirror * facing_);
    return true;
}

ExactLens Lens::place_exactly(const Shape& shape, const Affine& transform) const {
    const Vec3d x = widen(transform.columns[0]), y = widen(transform.columns[1]), z = widen(transform.columns[2]);
    const Vec3d origin = transform.point(widen(shape.origin));
    const auto local = [&](const Plane& plane) {
        return Plane{{dot(plane.normal, x), dot(plane.normal, y), dot(plane.normal, z)}, plane.at(origin)};
    };
    // Composing the rows cancels terms as large as the world's coordinates.
    const Vec3d span = widen(max(abs(shape.low), abs(shape.high))) + abs(widen(shape.origin));
    const Vec3d world = abs(x) * span.x + abs(y) * span.y + abs(z) * span.z + abs(widen(transform.columns[3]));
    const double screen_slack =
        kDoubleError * std::max(magnitude(rows_.x, world) / kCellAspect, magnitude(rows_.y, world));
    const double depth_slack = kDoubleError * magnitude(rows_.depth, world);
    const double least_depth = std::max((screen_slack + 2 * size_ * depth_slack) / allowed_, 1 / kLargest);
    return {{local(rows_.x), local(rows_.y), local(rows_.depth), local(rows_.near_plane), rows_.orthographic},
            least_depth,
            depth_slack,
            transform.determinant() < 0 ? -facing_ : facing_,
            shape.double_sided};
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

visc_box world_box(const Shape& shape, const Affine& transform) {
    return place_box(widen(shape.origin + shape.low), widen(shape.origin + shape.high), transform);
}

} // namespace visc::raster
