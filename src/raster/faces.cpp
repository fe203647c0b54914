#include "raster/faces.hpp"

#include <algorithm>
#include <array>

#include "raster/hash_index.hpp"

namespace visc::raster {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
constexpr size_t kMostFacesAtEdge = 8;      // pairing is quadratic in this; any more stay open
constexpr double kLeastQuadFlatness = 0.98; // a quad that is bent more is too often dented on screen
constexpr double kLeastCornerSine = 0.05;   // a straighter corner would be in doubt on screen

// Edge 3t + s is the side of triangle t that starts at its corner s.
uint32_t next(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
uint32_t previous(uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

class Builder {
public:
    Builder(const MeshView& mesh, const Allocator& allocator)
        : allocator_(allocator),
          double_sided_(mesh.double_sided),
          positions_(allocator),
          corners_(allocator),
          normals_(allocator),
          twins_(allocator) {
        read_triangles(mesh);
        pair_edges();
    }

    Faces finish() {
        Vector<Face> faces = make_faces(choose_diagonals());
        return {std::move(positions_), std::move(faces)};
    }

private:
    using Triangle = std::array<uint32_t, 3>;

    Vec3d at(uint32_t edge) const { return widen(positions_[corners_[edge]]); }
    bool opposed(uint32_t a, uint32_t b) const { return corners_[a] == corners_[b]; }
    uint32_t edge_count() const { return uint32_t(corners_.size()); }

    // Equal for triangles that cover the same ground.
    Triangle canonical(const uint32_t* corners) const {
        Triangle triangle{corners[0], corners[1], corners[2]};
        std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
        if (double_sided_ && triangle[1] > triangle[2]) std::swap(triangle[1], triangle[2]);
        return triangle;
    }

    void read_triangles(const MeshView& mesh) {
        const size_t corner_count = size_t(3) * mesh.triangle_count;
        HashIndex vertices(std::min<size_t>(mesh.vertex_count, corner_count), allocator_);
        HashIndex triangles(mesh.triangle_count, allocator_);
        corners_.reserve(corner_count);
        normals_.reserve(mesh.triangle_count);
        for (size_t first = 0; first < corner_count; first += 3) {
            Triangle triangle;
            for (size_t i = 0; i < 3; ++i) {
                const Vec3f position = mesh.positions[mesh.index(first + i)];
                triangle[i] = vertices.find_or_add(hash_of(position), uint32_t(positions_.size()),
                                                   [&](uint32_t other) { return positions_[other] == position; });
                if (triangle[i] == positions_.size()) positions_.push_back(position);
            }
            if (mesh.clockwise) std::swap(triangle[1], triangle[2]);
            add_triangle(triangle, triangles);
        }
    }

    void add_triangle(const Triangle& triangle, HashIndex& known) {
        const Vec3d origin = widen(positions_[triangle[0]]);
        const Vec3d normal = cross(widen(positions_[triangle[1]]) - origin, widen(positions_[triangle[2]]) - origin);
        const double size = length(normal);
        if (size == 0) return;
        const Triangle key = canonical(triangle.data());
        const auto number = uint32_t(normals_.size());
        const auto same = [&](uint32_t other) { return canonical(&corners_[size_t(3) * other]) == key; };
        if (known.find_or_add(mix(mix(mix(0, key[0]), key[1]), key[2]), number, same) != number) return;
        corners_.insert(corners_.end(), triangle.begin(), triangle.end());
        normals_.push_back(narrow(normal * (1 / size)));
    }

    uint64_t edge_key(uint32_t edge) const {
        const uint32_t a = corners_[edge], b = corners_[next(edge)];
        return uint64_t(std::min(a, b)) << 32 | std::max(a, b);
    }

    // 1 where two triangles continue each other, and -1 where they fold shut.
    double flatness(uint32_t a, uint32_t b) const {
        return double(dot(normals_[a / 3], normals_[b / 3])) * (opposed(a, b) ? -1 : 1);
    }

    void pair_edges() {
        HashIndex edges(edge_count(), allocator_);
        Vector<uint32_t> following(edge_count(), kNone, allocator_); // chains the edges that coincide
        Vector<uint32_t> heads(allocator_);
        for (uint32_t edge = 0; edge < edge_count(); ++edge) {
            const uint64_t key = edge_key(edge);
            const uint32_t head =
                edges.find_or_add(mix(mix(0, key), 0), edge, [&](uint32_t other) { return edge_key(other) == key; });
            if (head == edge) continue;
            if (following[head] == kNone) heads.push_back(head);
            following[edge] = following[head];
            following[head] = edge;
        }
        twins_.assign(edge_count(), kNone);
        for (const uint32_t head : heads) {
            uint32_t group[kMostFacesAtEdge];
            size_t count = 0;
            for (uint32_t edge = head; edge != kNone && count < kMostFacesAtEdge; edge = following[edge])
                group[count++] = edge;
            for (size_t left = count; left >= 2 && pair_flattest(group, count);) left -= 2;
        }
    }

    bool pair_flattest(const uint32_t* group, size_t count) {
        double best = -2;
        uint32_t first = kNone, second = kNone;
        for (size_t i = 0; i < count; ++i)
            for (size_t j = 0; j < i; ++j) {
                const uint32_t a = group[i], b = group[j];
                if (twins_[a] != kNone || twins_[b] != kNone || (opposed(a, b) && !double_sided_)) continue;
                if (flatness(a, b) <= best) continue;
                best = flatness(a, b);
                first = a;
                second = b;
            }
        if (first == kNone) return false;
        twins_[first] = second;
        twins_[second] = first;
        return true;
    }

    bool makes_convex_quad(uint32_t edge) const {
        const uint32_t twin = twins_[edge];
        if (twin == kNone || opposed(edge, twin) || flatness(edge, twin) < kLeastQuadFlatness) return false;
        const auto turns_left = [&](Vec3d from, Vec3d corner, Vec3d to) {
            const Vec3d in = corner - from, out = to - corner;
            const double turn = dot(cross(in, out), widen(normals_[edge / 3]));
            return turn > 0 && turn * turn > kLeastCornerSine * kLeastCornerSine * dot(in, in) * dot(out, out);
        };
        const Vec3d apex = at(previous(edge)), other_apex = at(previous(twin));
        return turns_left(apex, at(edge), other_apex) && turns_left(other_apex, at(twin), apex);
    }

    // For each triangle, the edge that vanishes inside a quad.
    Vector<uint32_t> choose_diagonals() const {
        Vector<uint32_t> diagonals(normals_.size(), kNone, allocator_);
        const auto join = [&](uint32_t edge) {
            if (diagonals[edge / 3] != kNone || twins_[edge] == kNone || diagonals[twins_[edge] / 3] != kNone) return;
            if (!makes_convex_quad(edge)) return;
            diagonals[edge / 3] = edge;
            diagonals[twins_[edge] / 3] = twins_[edge];
        };
        const auto span = [&](uint32_t edge) { return dot(at(next(edge)) - at(edge), at(next(edge)) - at(edge)); };
        // A quad that a modelling tool split is mostly split along its triangles' longest sides.
        for (uint32_t first = 0; first < edge_count(); first += 3)
            if (diagonals[first / 3] == kNone)
                join(
                    std::max({first, first + 1, first + 2}, [&](uint32_t a, uint32_t b) { return span(a) < span(b); }));
        for (uint32_t edge = 0; edge < edge_count(); ++edge) join(edge);
        return diagonals;
    }

    Vector<Face> make_faces(const Vector<uint32_t>& diagonals) const {
        Vector<uint32_t> face_of(diagonals.size(), kNone, allocator_);
        Vector<Face> faces(allocator_);
        faces.reserve(diagonals.size());
        // Until all faces have numbers, each corner holds the edge that starts at it.
        for (uint32_t triangle = 0; triangle < diagonals.size(); ++triangle) {
            if (face_of[triangle] != kNone) continue;
            face_of[triangle] = uint32_t(faces.size());
            const uint32_t diagonal = diagonals[triangle], first = 3 * triangle;
            if (diagonal == kNone) {
                faces.push_back({{first, first + 1, kNone, first + 2}, {}});
                continue;
            }
            const uint32_t twin = twins_[diagonal];
            face_of[twin / 3] = face_of[triangle];
            faces.push_back({{next(diagonal), previous(diagonal), next(twin), previous(twin)}, {}});
        }
        for (uint32_t number = 0; number < faces.size(); ++number) {
            Face& face = faces[number];
            for (int side = 3; side >= 0; --side) {
                const uint32_t edge = face.corners[side];
                Link& link = face.links.across[side];
                face.corners[side] = edge == kNone ? face.corners[3] : corners_[edge];
                if (edge == kNone)
                    link = Link::between(number, number, false);
                else if (twins_[edge] == kNone)
                    link = Link::none();
                else
                    link = Link::between(number, face_of[twins_[edge] / 3], opposed(edge, twins_[edge]));
            }
        }
        return faces;
    }

    const Allocator& allocator_;
    bool double_sided_;
    Vector<Vec3f> positions_;
    Vector<uint32_t> corners_;
    Vector<Vec3f> normals_;
    Vector<uint32_t> twins_;
};

} // namespace

Faces find_faces(const MeshView& mesh, const Allocator& allocator) { return Builder(mesh, allocator).finish(); }

} // namespace visc::raster
