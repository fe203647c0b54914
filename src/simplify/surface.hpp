// The mesh as the simplifier works on it: welded points, faces, and for each point its cluster and its corners.
#pragma once

#include "simplify/kernels.hpp"
#include "simplify/simplify.hpp"

namespace visc::simplifier {

inline Vec3f position(const Point& point) { return {point.x, point.y, point.z}; }
inline uint32_t next_corner(uint32_t corner) { return (corner & ~3u) | (0x09u >> 2 * (corner & 3) & 3); }
inline uint32_t previous_corner(uint32_t corner) { return (corner & ~3u) | (0x12u >> 2 * (corner & 3) & 3); }

// Leaves new elements unset, which saves a pass over arrays that are about to be filled.
template <class T>
struct UnsetAllocator : StdAllocator<T> {
    using StdAllocator<T>::StdAllocator;
    template <class U>
    void construct(U* place) const {
        ::new (static_cast<void*>(place)) U;
    }
};
template <class T>
using Scratch = std::vector<T, UnsetAllocator<T>>;

// Owns a fan's arrays. Kernels read past its count, so every entry always names some point.
class FanBuffer : public Fan {
public:
    explicit FanBuffer(const Allocator& allocator) : Fan{}, storage_(allocator) {}
    FanBuffer(const FanBuffer&) = delete;
    FanBuffer& operator=(const FanBuffer&) = delete;

    void make_room(uint32_t triangles) {
        if (triangles >= room_) grow(triangles);
    }

private:
    void grow(uint32_t triangles);

    Vector<uint32_t> storage_;
    uint32_t room_ = 0;
};

class Surface {
public:
    // Leaves out triangles that have no area or repeat another. Throws if none is left.
    Surface(const MeshView& source, const SimplifyOptions& settings, const Allocator& memory);

    uint32_t point_count() const { return uint32_t(point_vertices.size()); }
    uint32_t point_at(uint32_t corner) const { return faces[corner >> 2].points[corner & 3]; }
    bool is_live(uint32_t corner) const { return faces[corner >> 2].points[0] != kNone; }
    uint32_t live_faces() const { return tables.live_faces; }
    uint32_t material_at(uint32_t corner) const { return options.materials ? options.materials[corner >> 2] : 0; }
    // The original vertex that a corner has now.
    uint32_t vertex_at(uint32_t corner) const {
        const uint32_t point = point_at(corner);
        return flags[point] & kSplit ? corner_vertices[corner - (corner >> 2)] : point_vertices[point];
    }

    void remove_face(uint32_t face) {
        std::fill_n(faces[face].points, 3, kNone);
        --tables.live_faces;
    }

    // The point must not have merged into another.
    void gather(uint32_t point, FanBuffer& fan) const {
        fan.make_room(clusters[point].count);
        kernels.gather(tables, point, fan);
    }

    const MeshView& mesh;
    const SimplifyOptions& options;
    const Allocator& allocator;
    const Kernels& kernels;
    double scale = 1;            // working units in one of the mesh's; a power of two
    bool loosely_welded = false; // a point's vertices may lie slightly apart; all points are then kSplit
    Tables tables{};
    Scratch<Point> point_storage;
    Point* points = nullptr; // as in Tables
    Vector<uint8_t> flags, keys;
    Vector<Cluster> clusters;
    Scratch<Face> faces; // in the mesh's order
    Vector<Block> blocks;
    Vector<uint32_t> links;
    Scratch<uint32_t> merged;
    Scratch<uint32_t> point_vertices;  // an original vertex at each point
    Scratch<uint32_t> corner_vertices; // 3 a face; kept up only at kSplit points

private:
    void list_corners();
};

// Twice the area, along the normal, in the mesh's units.
inline Vec3d triangle_normal(const MeshView& mesh, uint32_t a, uint32_t b, uint32_t c) {
    const Vec3d origin = widen(mesh.positions[a]);
    return cross(widen(mesh.positions[b]) - origin, widen(mesh.positions[c]) - origin);
}

inline Vec3d source_normal(const Surface& surface, size_t face) {
    const MeshView& mesh = surface.mesh;
    return triangle_normal(mesh, mesh.index(3 * face), mesh.index(3 * face + 1), mesh.index(3 * face + 2));
}

// Fills in the surface's points, faces, locks and vertices.
void weld(Surface& surface);
// Joins the points of a soup that nearly meet. Does nothing to other meshes.
void weld_near_points(Surface& surface);
// Removes repeated faces, flags borders, and adds planes that hold borders, seams and hard edges in place.
void mark_edges(Surface& surface);

} // namespace visc::simplifier
