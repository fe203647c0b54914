#include "simplify/deviation.hpp"

namespace visc::simplifier {
namespace {

// A cluster is trusted if its mean squared distance to its planes is below this share of the largest found.
constexpr float kTrustedShare = 0.15f;
constexpr uint32_t kLeastMeasured = 32;
constexpr uint32_t kMostFans = 48;
constexpr uint32_t kLargestFan = 1024;

// Walks from the fan of `root` toward the point, and stops at the first triangle within `enough`. All is squared.
float distance_near(Surface& surface, FanBuffer& fan, uint32_t point, uint32_t root, float enough) {
    uint32_t queue[kMostFans] = {root};
    uint32_t queued = 1;
    const auto enqueue = [&](uint32_t centre) {
        if (queued < kMostFans && surface.clusters[centre].count <= kLargestFan &&
            std::find(queue, queue + queued, centre) == queue + queued)
            queue[queued++] = centre;
    };
    const Vec3f gap = position(surface.points[point]) - position(surface.points[root]);
    float least = dot(gap, gap);
    for (uint32_t done = 0; done < queued && least > enough; ++done) {
        surface.gather(queue[done], fan);
        if (fan.count == 0) continue;
        uint32_t nearest = 0;
        const float found = surface.kernels.distance_squared(surface.points, surface.points[queue[done]], fan,
                                                             surface.points[point], nearest);
        least = std::min(least, found);
        enqueue(fan.next[nearest]);
        enqueue(fan.previous[nearest]);
    }
    return least;
}

// Calls visit(point, root) for the last `count` merged points. Going backward, each parent already points at its root.
// The worst merges come first too, so most later searches end early.
template <class Visit>
void for_each_member(Surface& surface, uint32_t count, const Visit& visit) {
    Point* points = surface.points;
    const uint32_t end = surface.tables.merged_count;
    for (uint32_t i = end; i-- > end - std::min(count, end);) {
        const uint32_t point = surface.merged[i];
        visit(point, points[point].parent = points[points[point].parent].parent);
    }
}

} // namespace

float estimate_deviation(Surface& surface) {
    FanBuffer fan(surface.allocator);
    float largest = surface.tables.largest_plane_error;
    for_each_member(surface, std::max(surface.live_faces() / 2, kLeastMeasured), [&](uint32_t point, uint32_t root) {
        const Cluster& q = surface.clusters[root];
        if (q.c > (q.xx + q.yy + q.zz) * (largest * kTrustedShare))
            largest = std::max(largest, distance_near(surface, fan, point, root, largest));
    });
    return std::sqrt(largest);
}

float measure_deviation(Surface& surface, float limit, Vector<uint32_t>& strays) {
    FanBuffer fan(surface.allocator);
    float largest = surface.tables.largest_plane_error;
    for_each_member(surface, kNone, [&](uint32_t point, uint32_t root) {
        const float distance = distance_near(surface, fan, point, root, std::min(largest, limit * limit));
        if (distance > limit * limit) strays.push_back(point);
        largest = std::max(largest, distance);
    });
    return std::sqrt(largest);
}

} // namespace visc::simplifier
