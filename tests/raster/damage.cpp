#include "raster/damage.hpp"

#include "raster/random_world.hpp"

namespace test {
namespace {

Vec centre_of(const Mesh& mesh, const Triangle& face) {
    return (widened(mesh.points[face[0]]) + widened(mesh.points[face[1]]) + widened(mesh.points[face[2]])) * (1.0 / 3);
}

size_t any_face(Random& random, const Mesh& mesh) { return random.below(uint32_t(mesh.triangles.size())); }

uint32_t add_point(Mesh& mesh, Vec point) {
    mesh.points.push_back(rounded(point));
    return uint32_t(mesh.points.size() - 1);
}

} // namespace

void tear(Random& random, Mesh& mesh) {
    const Vec through = centre_of(mesh, mesh.triangles[any_face(random, mesh)]), away = random_vector(random);
    const double steps = random.chance(0.7) ? 1 + random.below(4) : random_size(random, 4, 1e4);
    const auto count = uint32_t(mesh.points.size());
    for (uint32_t i = 0; i < count; ++i) {
        Point point = mesh.points[i];
        const Point direction = rounded(away);
        for (size_t axis = 0; axis < 3; ++axis) {
            const float next = std::nextafter(point[axis], direction[axis] > 0 ? INFINITY : -INFINITY);
            point[axis] += float(steps * (next - point[axis]));
        }
        mesh.points.push_back(point);
    }
    for (Triangle& face : mesh.triangles)
        if (dot(centre_of(mesh, face) - through, away) > 0)
            for (uint32_t& corner : face) corner += count;
}

void punch_holes(Random& random, Mesh& mesh) {
    for (size_t left = mesh.triangles.size() / 40 + 1; left > 0 && mesh.triangles.size() > 2; --left) {
        mesh.triangles[any_face(random, mesh)] = mesh.triangles.back();
        mesh.triangles.pop_back();
    }
}

void add_junk(Random& random, Mesh& mesh) {
    for (uint32_t left = 1 + random.below(6); left > 0; --left) {
        const size_t chosen = any_face(random, mesh);
        const auto [a, b, c] = mesh.triangles[chosen];
        const Vec from = widened(mesh.points[a]), along = widened(mesh.points[b]) - from;
        const uint32_t on_edge = add_point(mesh, from + along * random.uniform(0.1, 0.9));
        switch (random.below(6)) {
            case 0:
                mesh.triangles.push_back({b, c, a});
                break;
            case 1:
                mesh.triangles.push_back({a, c, b});
                break;
            case 2:
                mesh.triangles.insert(mesh.triangles.end(), {{a, a, b}, {c, c, c}, {a, on_edge, b}});
                break;
            case 3:
                mesh.triangles[chosen] = {a, on_edge, c};
                mesh.triangles.push_back({on_edge, b, c});
                break;
            case 4:
                for (uint32_t fins = 1 + random.below(10); fins > 0; --fins) {
                    const uint32_t tip = add_point(mesh, from + random_vector(random) * (length(along) / 2));
                    mesh.triangles.push_back(random.chance(0.5) ? Triangle{a, b, tip} : Triangle{b, a, tip});
                }
                break;
            default:
                mesh.triangles[chosen] = {a, c, b};
        }
    }
    if (mesh.flags & VISC_MESH_DOUBLE_SIDED)
        for (Triangle& face : mesh.triangles)
            if (random.chance(0.5)) std::swap(face[1], face[2]);
}

std::vector<Mesh> cut_up(Random& random, const Mesh& mesh, uint32_t count) {
    std::vector<Mesh> parts(count, {mesh.points, {}, mesh.flags});
    std::vector<Vec> seeds(count);
    for (Vec& seed : seeds) seed = centre_of(mesh, mesh.triangles[any_face(random, mesh)]);
    const bool scattered = random.chance(0.2);
    for (const Triangle& face : mesh.triangles) {
        const Vec centre = centre_of(mesh, face);
        const auto nearer = [&](Vec a, Vec b) { return length(a - centre) < length(b - centre); };
        const auto nearest = size_t(std::min_element(seeds.begin(), seeds.end(), nearer) - seeds.begin());
        parts[scattered ? random.below(count) : nearest].triangles.push_back(face);
    }
    return parts;
}

} // namespace test
