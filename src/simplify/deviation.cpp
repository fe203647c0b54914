#include "simplify/deviation.hpp"

namespace visc::simplifier {
namespace {

// A cluster is trusted if its mean squared distance to its planes is below this share of the largest found.
constexpr float kTrustedShare = 0.15f;
constexpr uint32_t kMostFans = 24;
constexpr uint32_t kLargestFan = 1024;

// The squared distance to the cluster's planes: their weights add up to the quadric's trace.
float plane_error(const Cluster& q) { return q.c / (q.xx + q.yy + q.zz + 1e-30f); }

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
        least = std::min(least, surface.kernels.distance_squared(surface.points, surface.points[centre], fan,
                                                                 surface.points[point], nearest));
        for (const uint32_t next : {fan.next[nearest], fan.previous[nearest]})
            if (queued < kMostFans && std::find(queue, queue + queued, next) == queue + queued) queue[queued++] = next;
    }
    return least;
}

} // namespace

float measure_deviation(Surface& surface, bool thorough) {
    Point* points = surface.points;
    const Tables& tables = surface.tables;
    Scratch<float> errors(surface.point_count(), surface.allocator);
    float largest = 0;
    for (uint32_t point = 0; point < surface.point_count(); ++point) {
        errors[point] = plane_error(tables.clusters[point]);
        largest = std::max(largest, errors[point] * float(points[point].parent == point));
    }
    FanBuffer fan(surface.allocator);
    // Going backward, each parent already points at its root. The worst merges come first too, so the rest end early.
    for (uint32_t i = tables.merged_count; i-- > 0;) {
        const uint32_t point = tables.merged[i];
        const uint32_t root = points[point].parent = points[points[point].parent].parent;
        if (thorough || errors[root] > largest * kTrustedShare)
            largest = std::max(largest, distance_near(surface, fan, point, root, largest));
    }
    return std::sqrt(largest);
}

} // namespace visc::simplifier
