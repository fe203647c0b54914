// The mesh as the simplifier works on it: welded points, faces, and for each point its cluster and its corners.
#pragma once

#include "simplify/kernels.hpp"
#include "simplify/simplify.hpp"

namespace visc::simplifier {

// What is special about a point.
enum : uint8_t {
    kLocked = 1,
    kOnBorder = 2, // some edge at it has a triangle on one side only
    kSplit = 4,    // its corners differ in their vertex or their material
    kInPart = 8,   // it belongs to a part that can only be dropped whole
};

inline Vec3f position(const Point& point) { return {point.x, point.y, point.z}; }
inline uint32_t next_corner(uint32_t corner) { return (corner & ~3u) | (0x09u >> 2 * (corner & 3) & 3); }
inline uint32_t previous_corner(uint32_t corner) { return (corner & ~3u) | (0x12u >> 2 * (corner & 3) & 3); }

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

    uint32_t point_count() const { return uint32_t(points.size()); }
    uint32_t point_at(uint32_t corner) const { return faces[corner >> 2].points[corner & 3]; }
    bool is_live(uint32_t corner) const { return faces[corner >> 2].points[0] != kNone; }
    uint32_t material_at(uint32_t corner) const { return options.materials ? options.materials[corner >> 2] : 0; }
    // The original vertex that a corner has now.
    uint32_t vertex_at(uint32_t corner) const {
        return corner_vertices.empty() ? point_vertices[point_at(corner)] : corner_vertices[corner - (corner >> 2)];
    }

    void remove_face(uint32_t face) {
        faces[face].points[0] = faces[face].points[1] = faces[face].points[2] = kNone;
        --live_faces;
    }

    // Also drops the faces that are gone from the point's list. The fan lasts until the pool is next changed.
    void gather(uint32_t point, FanBuffer& fan) {
        Cluster& cluster = clusters[point];
        fan.make_room(cluster.count);
        uint32_t* corners = pool.data() + cluster.first;
        const Face* all = faces.data();
        uint32_t *next = fan.next, *previous = fan.previous, *normals = fan.normals;
        uint32_t live = 0;
        for (uint32_t i = 0, count = cluster.count; i < count; ++i) {
            const uint32_t corner = corners[i];
            const Face& face = all[corner >> 2];
            const uint32_t after = face.points[next_corner(corner) & 3];
            corners[live] = corner;
            next[live] = after;
            previous[live] = face.points[previous_corner(corner) & 3];
            normals[live] = face.normal;
            live += after != kNone;
        }
        next[live] = previous[live] = point;
        fan.corners = corners;
        fan.count = cluster.count = live;
    }

    // Lists every point's live corners afresh, which frees the rest of the pool.
    void list_corners();

    const MeshView& mesh;
    const SimplifyOptions& options;
    const Allocator& allocator;
    const Kernels& kernels;
    double scale = 1; // working units in one of the mesh's; a power of two
    uint32_t live_faces = 0;
    Vector<Point> points;
    Vector<uint8_t> flags;
    Vector<Cluster> clusters;
    Vector<Face> faces; // in the mesh's order
    Vector<uint32_t> pool;
    uint32_t pool_used = 0;
    Vector<uint32_t> point_vertices;  // an original vertex at each point
    Vector<uint32_t> corner_vertices; // 3 a face; empty unless some point is kSplit
};

// Fills in the surface's points, faces, locks and vertices.
void weld(Surface& surface);
// Removes repeated faces, flags borders, and adds planes that hold borders, seams and hard edges in place.
void mark_edges(Surface& surface);

} // namespace visc::simplifier
