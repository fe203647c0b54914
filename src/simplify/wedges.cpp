#include "simplify/wedges.hpp"

namespace visc::simplifier {
namespace {

// UVs this close are one UV that was rounded twice: a quarter of a texel of a 16384 texture.
constexpr float kSameUv = 1.0f / 65536;
// A normal that turns by a radian costs as much as moving its triangle by the root of this share of its area.
constexpr float kNormalWeight = 0.02f;

// 2 - 2 cos(angle). Normals may have any length; ones that make no sense count as alike.
float turn(Vec3f a, Vec3f b) {
    const float cosine = dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
    return cosine >= -2 && cosine < 1 ? 2 - 2 * cosine : 0;
}

// Of the triangles that collapse, the corner at the target of one that is on the same side as triangle i.
// kNone if there is none, or if a seam that ends at the fan's centre leaves the side in doubt.
uint32_t find_bridge(const Surface& surface, const Fan& fan, uint32_t i, uint32_t target, bool& same_vertex) {
    const uint32_t vertex = surface.vertex_at(fan.corners[i]);
    uint32_t found = kNone;
    same_vertex = false;
    for (uint32_t j = 0; j < fan.count; ++j) {
        if (fan.next[j] != target && fan.previous[j] != target) continue;
        if (!same_side(surface, fan.corners[i], fan.corners[j])) continue;
        const uint32_t bridge = fan.next[j] == target ? next_corner(fan.corners[j]) : previous_corner(fan.corners[j]);
        if (found != kNone && !same_side(surface, found, bridge)) return kNone;
        const bool same = surface.vertex_at(fan.corners[j]) == vertex;
        if (same && same_vertex)
            same_vertex = surface.vertex_at(found) == surface.vertex_at(bridge);
        else if (same)
            same_vertex = true;
        if (same || found == kNone) found = bridge;
    }
    return found;
}

// Whether the triangle still faces as its original does with `vertex` at `corner`, by the vertices' own positions.
bool is_upright(const Surface& surface, uint32_t corner, uint32_t vertex) {
    const Vec3d before = source_normal(surface, corner >> 2);
    const Vec3d after = triangle_normal(surface.mesh, vertex, surface.vertex_at(next_corner(corner)),
                                        surface.vertex_at(previous_corner(corner)));
    return dot(before, after) > 0.1 * length(before) * length(after);
}

} // namespace

bool same_side(const Surface& surface, uint32_t corner, uint32_t other) {
    if (surface.material_at(corner) != surface.material_at(other)) return false;
    const uint32_t a = surface.vertex_at(corner), b = surface.vertex_at(other);
    if (a == b || !surface.mesh.uvs) return true;
    const Uv first = surface.mesh.uvs[a], second = surface.mesh.uvs[b];
    return !(std::abs(first.u - second.u) > kSameUv || std::abs(first.v - second.v) > kSameUv);
}

float choose_vertices(const Surface& surface, const Fan& fan, uint32_t target, const Fan& target_fan,
                      uint32_t* vertices) {
    const Strided<Vec3f> normals = surface.mesh.normals;
    const Vec3f apex = position(surface.points[target]);
    float cost = 0;
    for (uint32_t i = 0; i < fan.count; ++i) {
        if (fan.next[i] == target || fan.previous[i] == target) continue;
        bool same_vertex = false;
        const uint32_t bridge = find_bridge(surface, fan, i, target, same_vertex);
        if (bridge == kNone) return -1;
        vertices[i] = surface.vertex_at(bridge);
        if (same_vertex || !normals) continue;

        // The corner crosses a hard edge, so it takes the target's normal that is most like its own.
        const Vec3f own = normals[surface.vertex_at(fan.corners[i])];
        float least = turn(own, normals[vertices[i]]);
        for (uint32_t j = 0; j < target_fan.count; ++j) {
            const uint32_t vertex = surface.vertex_at(target_fan.corners[j]);
            if (vertex == vertices[i] || !same_side(surface, bridge, target_fan.corners[j])) continue;
            const float other = turn(own, normals[vertex]);
            if (other < least) least = other, vertices[i] = vertex;
        }
        const Vec3f doubled =
            cross(position(surface.points[fan.next[i]]) - apex, position(surface.points[fan.previous[i]]) - apex);
        cost += least * dot(doubled, doubled) * (kNormalWeight / 12);
    }
    for (uint32_t i = 0; surface.loosely_welded && i < fan.count; ++i)
        if (fan.next[i] != target && fan.previous[i] != target && !is_upright(surface, fan.corners[i], vertices[i]))
            return -1;
    return cost;
}

} // namespace visc::simplifier
