#include "raster/clip.hpp"

namespace visc::raster {
namespace {

constexpr double kRim = 2;         // cells; puts the window's own edges out of reach of every margin
constexpr double kDoubt = 1e-7;    // a face this nearly edge-on would amplify the rounding too much
constexpr double kSlack = 1e-14;   // bounds the relative rounding of a line's coefficients
constexpr double kThinnest = 1e-4; // cells

// A Vec3d here is a point (x, y, w), or a line: a function of the screen, dot(line, (x, y, 1)).
struct Corner {
    Vec3d point;
    double nearness_times_w;
    double near_plane;
};

class Outline {
public:
    explicit Outline(const CellRect& window) {
        const double left = window.left - kRim, right = window.right + 1 + kRim;
        const double bottom = window.bottom - kRim, top = window.top + 1 + kRim;
        points_[0] = {left, bottom, Polygon::kInside};
        points_[1] = {right, bottom, Polygon::kInside};
        points_[2] = {right, top, Polygon::kInside};
        points_[3] = {left, top, Polygon::kInside};
    }

    // Keeps the part where the line is positive.
    void cut(Vec3d line, uint8_t side) {
        double values[Polygon::kMostCorners] = {};
        int lowest = 0;
        for (int i = 0; i < count_; ++i) {
            values[i] = at(line, i);
            if (values[i] < values[lowest]) lowest = i;
        }
        if (count_ == 0 || values[lowest] >= 0) return;
        // Only the run around the lowest corner goes, so rounding can never add more than one corner.
        int first = lowest, last = lowest, removed = 1;
        for (; removed < count_ && values[before(first)] < 0; ++removed) first = before(first);
        for (; removed < count_ && values[after(last)] < 0; ++removed) last = after(last);
        if (removed == count_) {
            count_ = 0;
            return;
        }
        Point kept[Polygon::kMostCorners];
        int count = 0;
        kept[count++] = crossing(before(first), first, values, side);
        kept[count++] = crossing(after(last), last, values, points_[last].side);
        for (int i = after(last); i != first; i = after(i)) kept[count++] = points_[i];
        std::copy_n(kept, count, points_);
        count_ = count;
    }

    bool within(Vec3d line) const {
        for (int i = 0; i < count_; ++i)
            if (at(line, i) < 0) return false;
        return true;
    }

    // Adds the part of each side on which the line is negative.
    void list_lost_sides(Vec3d line, ClippedFace& face) const {
        for (int i = 0; i < count_; ++i) {
            const int next = after(i);
            double values[Polygon::kMostCorners] = {};
            values[i] = at(line, i);
            values[next] = at(line, next);
            if (points_[i].side >= Polygon::kInside || (values[i] >= 0 && values[next] >= 0)) continue;
            const Point from = values[i] < 0 ? points_[i] : crossing(i, next, values, 0);
            const Point to = values[next] < 0 ? points_[next] : crossing(next, i, values, 0);
            face.lost[face.lost_count++] = {float(from.x), float(from.y), float(to.x), float(to.y)};
        }
    }

    bool empty() const { return count_ == 0; }

    // Returns the area, or 0 if it is too thin to trust. Nearness is the lesser of two planes.
    double finish(Vec3d nearness, Vec3d other_nearness, double push, bool orthographic, Polygon& polygon) const {
        double twice_area = 0, perimeter = 0;
        polygon.count = count_;
        for (int i = 0; i < count_; ++i) {
            const Point &point = points_[i], &next = points_[after(i)];
            twice_area += point.x * next.y - point.y * next.x;
            perimeter += std::abs(next.x - point.x) + std::abs(next.y - point.y);
            const double value = std::min(at(nearness, i), at(other_nearness, i));
            const double pushed = value - (orthographic ? push : push * value * value);
            if (!(std::abs(pushed) < 1e19)) return 0;
            polygon.x[i] = float(point.x);
            polygon.y[i] = float(point.y);
            polygon.nearness[i] = float(pushed);
            polygon.side[i] = point.side;
        }
        return twice_area > kThinnest * perimeter ? twice_area / 2 : 0;
    }

private:
    struct Point {
        double x, y;
        uint8_t side;
    };

    int before(int i) const { return (i == 0 ? count_ : i) - 1; }
    int after(int i) const { return i + 1 == count_ ? 0 : i + 1; }
    double at(Vec3d line, int i) const { return line.x * points_[i].x + line.y * points_[i].y + line.z; }

    Point crossing(int inside, int outside, const double* values, uint8_t side) const {
        const double share = values[inside] / (values[inside] - values[outside]);
        const Point &from = points_[inside], &to = points_[outside];
        return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, side};
    }

    Point points_[Polygon::kMostCorners];
    int count_ = 4;
};

// A triangle's values as functions of the screen.
struct Surface {
    Vec3d nearness;
    Vec3d near_plane;
    Vec3d far_enough; // positive where the depth is at least the lens's least
};

class Clipper {
public:
    Clipper(const ExactLens& lens, const Quad& quad, const CellRect& window)
        : lens_(lens), window_(window), size_(std::max(window.right, window.top) + 1 + kRim) {
        const ExactRows& rows = lens.rows;
        Vec3d positions[4];
        for (int i = 0; i < 4; ++i) {
            positions[i] = {quad.x[i], quad.y[i], quad.z[i]};
            const double depth = rows.depth.at(positions[i]);
            corners_[i] = {{rows.x.at(positions[i]), rows.y.at(positions[i]), rows.orthographic ? 1 : depth},
                           rows.orthographic ? -depth : 1,
                           rows.near_plane.at(positions[i])};
        }
        triangle_ = positions[2] == positions[3];
    }

    bool clip(ClippedFace& face) {
        if (lens_.rows.orthographic && lens_.least_depth > 1) return false; // there, w is 1
        sign_ = turn(0, 1, 2);
        if (sign_ == 0 || (!lens_.double_sided && sign_ != lens_.facing)) return false;
        if (!triangle_ && turn(2, 3, 0) != sign_) return false;
        face.reversed = sign_ < 0;
        face.part_count = face.lost_count = 0;
        face.area = 0;
        if (triangle_) return add_triangle(0, 1, 2, 3, face) && face.part_count > 0;
        if (turn(1, 2, 3) == sign_ && turn(3, 0, 1) == sign_) {
            Outline outline(window_);
            for (int i = 0; i < 4; ++i) outline.cut(line(i, (i + 1) & 3), uint8_t(i));
            if (outline.empty()) return false;
            const Surface first = surface(0, 1, 2), second = surface(2, 3, 0);
            if (outline.within(first.near_plane) && outline.within(second.near_plane) &&
                outline.within(first.far_enough) && outline.within(second.far_enough))
                return add(outline, first, second, face);
        }
        return add_triangle(0, 1, 2, Polygon::kInside, face) && add_triangle(2, 3, 0, Polygon::kInside, face) &&
               face.part_count > 0;
    }

private:
    Vec3d line(int from, int to) const { return cross(corners_[from].point, corners_[to].point) * sign_; }

    // 1 for counter-clockwise, -1 for clockwise and 0 in doubt.
    double turn(int a, int b, int c) const {
        const Vec3d p = corners_[a].point, q = corners_[b].point, r = corners_[c].point;
        const Vec3d u = q - p, v = r - p;
        const auto size = [&](Vec3d point) {
            return std::abs(point.x) + std::abs(point.y) + size_ * std::abs(point.z);
        };
        const double volume = dot(p, cross(u, v)) * size_;
        const double doubt = kDoubt * size(p) * size(u) * size(v) +
                             lens_.least_depth * (size(p) + size(u) + size(v)) * (size(u) + size(v));
        return volume > doubt ? 1 : volume < -doubt ? -1 : 0;
    }

    Surface surface(int a, int b, int c) const {
        const Corner &p = corners_[a], &q = corners_[b], &r = corners_[c];
        // Differences keep a small face far from the eye well conditioned.
        const Vec3d u = q.point - p.point, v = r.point - p.point;
        const Vec3d normal = cross(u, v), toward_q = cross(v, p.point), toward_r = cross(p.point, u);
        const double scale = 1 / dot(p.point, normal);
        const auto interpolate = [&](double at_p, double at_q, double at_r) {
            return (normal * at_p + toward_q * (at_q - at_p) + toward_r * (at_r - at_p)) * scale;
        };
        Vec3d nearness = interpolate(p.nearness_times_w, q.nearness_times_w, r.nearness_times_w);
        nearness.z -= kSlack / kDoubt * dot(abs(nearness), {size_, size_, 1});
        const Vec3d far_enough =
            lens_.rows.orthographic ? Vec3d{0, 0, 1} : Vec3d{0, 0, 1 / lens_.least_depth} - nearness;
        return {nearness,
                interpolate(p.near_plane - lens_.least_depth, q.near_plane - lens_.least_depth,
                            r.near_plane - lens_.least_depth),
                far_enough};
    }

    // False if what is left of it is too thin or too near to trust.
    bool add_triangle(int a, int b, int c, uint8_t last_side, ClippedFace& face) const {
        Outline outline(window_);
        outline.cut(line(a, b), uint8_t(a));
        outline.cut(line(b, c), uint8_t(b));
        outline.cut(line(c, a), last_side);
        const Surface plane = surface(a, b, c);
        outline.list_lost_sides(plane.near_plane, face);
        outline.cut(plane.near_plane, Polygon::kNearPlane);
        if (!outline.within(plane.far_enough)) return false;
        return outline.empty() || add(outline, plane, plane, face);
    }

    bool add(const Outline& outline, const Surface& first, const Surface& second, ClippedFace& face) const {
        const double area = outline.finish(first.nearness, second.nearness, lens_.depth_slack, lens_.rows.orthographic,
                                           face.parts[face.part_count++]);
        face.area += float(area);
        return area > 0;
    }

    const ExactLens& lens_;
    const CellRect& window_;
    double size_;
    Corner corners_[4];
    bool triangle_;
    double sign_ = 0;
};

} // namespace

bool clip_face(const ExactLens& lens, const Quad& quad, const CellRect& window, ClippedFace& face) {
    return Clipper(lens, quad, window).clip(face);
}

} // namespace visc::raster
