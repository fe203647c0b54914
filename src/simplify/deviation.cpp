#include "simplify/deviation.hpp"

namespace visc::simplifier {
namespace {

// A cluster is trusted if its mean squared distance to its planes is below this share of the largest found.
constexpr float kTrustedShare = 0.03f;
constexpr uint32_t kMostFans = 24;
constexpr uint32_t kLargestFan = 1024;

// The squared distance to the cluster's planes: their weights add up to the quadric's trace.
float plane_error(const Cluster& q) { return q.c > 0 ? q.c / (q.xx + q.yy + q.zz) : 0; }

// Searches outward from the fan of `root`, and stops at the first triangle within `enough`. All is squared.
float distance_near(Surface& surface, FanBuffer& fan, uint32_t point, uint32_t root, float enough) {
    uint32_t queue[kMostFans] = {root};
    uint32_t queued = 1;
    const Vec3f gap = position(surface.points[point]) - position(surface.points[root]);
    float least = dot(gap, gap);
    for (uint32_t done = 0; done < queued && least > enough; ++done) {
        const uint32_t centre = queue[done];
        if (done > 0 && surface.clusters[centre].count > kLargestFan) continue;
        surface.gather(centre, fan);
        if (fan.count == 0) continue;
        uint32_t nearest = 0;
        least = std::min(least, surface.kernels.distance_squared(surface.points.data(), surface.points[centre], fan,
                                                                 surface.points[point], nearest));
        for (const uint32_t next : {fan.next[nearest], fan.previous[nearest]})
            if (queued < kMostFans && std::find(queue, queue + queued, next) == queue + queued) queue[queued++] = next;
    }
    return least;
}

uint32_t find_root(Point* points, uint32_t point) {
    uint32_t root = points[points[point].parent].parent;
    while (points[root].parent != root) root = points[root].parent = points[points[root].parent].parent;
    return points[point].parent = root;
}

} // namespace

float measure_deviation(Surface& surface, bool thorough) {
    Point* points = surface.points.data();
    Vector<float> errors(surface.point_count(), surface.allocator);
    float largest = 0;
    for (uint32_t point = 0; point < surface.point_count(); ++point) {
        if (points[point].parent != point) continue;
        errors[point] = plane_error(surface.clusters[point]);
        largest = std::max(largest, errors[point]);
    }
    FanBuffer fan(surface.allocator);
    for (uint32_t point = 0; point < surface.point_count(); ++point) {
        const uint32_t root = find_root(points, point);
        if (!thorough && errors[root] <= largest * kTrustedShare) continue;
        largest = std::max(largest, distance_near(surface, fan, point, root, largest));
    }
    return std::sqrt(largest);
}

} // namespace visc::simplifier
