#include "fuzz/arbitrary.hpp"

#include <algorithm>

namespace fuzz {
namespace {

constexpr float kReach = 8;

Point arbitrary_point(Input& input) {
    return {input.near_step(kReach), input.near_step(kReach), input.near_step(kReach)};
}

void add_cube(Mesh& mesh) {
    for (int i = 0; i < 8; ++i) mesh.positions.push_back({i & 1 ? 3.F : -3.F, i & 2 ? 3.F : -3.F, i & 4 ? 3.F : -3.F});
    mesh.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                    2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
}

void add_grid(Mesh& mesh, Input& input, uint32_t most_cells) {
    const uint32_t columns = 1 + input.below(most_cells);
    const uint32_t rows = 1 + input.below(most_cells);
    const float bend = input.step(0.5F);
    const float ripple = input.step(2);
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const float x = kReach * (float(column) / float(columns) - 0.5F);
            const float y = kReach * (float(row) / float(rows) - 0.5F);
            mesh.positions.push_back({x, y, bend * x * x + ripple * float((row * 3 + column * column) % 4)});
            if (row == rows || column == columns) continue;
            const uint32_t low = row * (columns + 1) + column;
            const uint32_t high = low + columns + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high, low + 1, high + 1, high});
        }
    }
}

void damage(Mesh& mesh, Input& input) {
    const auto vertex = [&] { return input.below(uint32_t(mesh.positions.size())); };
    const auto triangle = [&] { return mesh.indices.begin() + 3 * input.below(uint32_t(mesh.indices.size() / 3)); };
    const auto split = [&](uint32_t& index, Point position) {
        index = uint32_t(mesh.positions.size());
        mesh.positions.push_back(position);
    };
    switch (input.below(7)) {
        case 0:
            mesh.indices.insert(mesh.indices.end(), {vertex(), vertex(), vertex()});
            break;
        case 1: {
            const Point position = arbitrary_point(input);
            mesh.positions[vertex()] = position;
            break;
        }
        case 2: { // a repeated face, perhaps reversed
            const auto first = triangle();
            const int second = 1 + int(input.below(2));
            mesh.indices.insert(mesh.indices.end(), {first[0], first[second], first[3 - second]});
            break;
        }
        case 3: { // a seam, perhaps with a slit in it
            uint32_t& index = *triangle();
            Point position = mesh.positions[index];
            const float gap = input.near_step(kReach) / 64;
            position[input.below(3)] += gap;
            split(index, position);
            break;
        }
        case 4: { // a T-junction
            const auto first = triangle();
            const uint32_t b = first[1], c = first[2];
            Point middle{};
            for (int k = 0; k < 3; ++k) middle[k] = (mesh.positions[b][k] + mesh.positions[first[0]][k]) / 2;
            split(first[1], middle);
            mesh.indices.insert(mesh.indices.end(), {first[1], b, c});
            break;
        }
        case 5: { // a hole
            const auto first = triangle();
            if (mesh.indices.size() > 3) mesh.indices.erase(first, first + 3);
            break;
        }
        default: {
            const auto first = triangle();
            std::swap(first[0], first[1]);
        }
    }
}

// Turns the matrix's columns in the plane of two axes, by twice the arctangent of `turn`.
void rotate(Matrix& matrix, int first, int second, float turn) {
    const float cosine = (1 - turn * turn) / (1 + turn * turn);
    const float sine = 2 * turn / (1 + turn * turn);
    for (int column = 0; column < 12; column += 4) {
        const float a = matrix[column + first], b = matrix[column + second];
        matrix[column + first] = cosine * a - sine * b;
        matrix[column + second] = sine * a + cosine * b;
    }
}

Matrix arbitrary_rotation(Input& input, float most_turn) {
    Matrix matrix = kIdentity;
    if (input.one_in(2))
        for (int axis = 0; axis < 3; ++axis) rotate(matrix, axis, (axis + 1) % 3, input.step(most_turn));
    return matrix;
}

void spoil(Input& input, float* values, uint32_t count) {
    if (!input.one_in(64)) return;
    const float value = input.any_float();
    values[input.below(count)] = value;
}

// Looks down -Z, with clip depth from 0 at the near plane to w at the far one.
Matrix plain_projection(Input& input) {
    const float near_depth = input.pick({0.1F, 0.001F, 1.F, 14.F});
    const float far_depth = input.pick({1000.F, 20.F, 1e5F});
    const float zoom = input.pick({1.5F, 1.F, 0.2F, 4.F, 60.F});
    const bool orthographic = input.one_in(4);
    Matrix matrix{};
    matrix[5] = orthographic ? zoom / 16 : zoom;
    matrix[0] = matrix[5] * input.pick({0.5625F, 1.F, 2.F});
    if (orthographic) {
        matrix[10] = -1 / (far_depth - near_depth);
        matrix[15] = 1;
    } else {
        matrix[10] = input.one_in(4) ? -1 : -far_depth / (far_depth - near_depth);
        matrix[11] = -1;
    }
    matrix[14] = matrix[10] * near_depth;
    if (input.one_in(4)) // off-centre
        for (int axis = 0; axis < 2; ++axis) matrix[(orthographic ? 12 : 8) + axis] = input.near_step(1);
    if (input.one_in(8)) // an oblique near plane
        for (const int element : {2, 6}) matrix[element] = input.step(1) * matrix[10];
    return matrix;
}

} // namespace

visc_mesh_data Mesh::data() const {
    visc_mesh_data mesh{};
    mesh.size = sizeof mesh;
    mesh.flags = flags;
    mesh.vertex_count = uint32_t(positions.size());
    mesh.triangle_count = uint32_t(indices.size() / 3);
    mesh.positions = positions.data();
    mesh.indices = indices.data();
    return mesh;
}

Mesh arbitrary_mesh(Input& input, uint32_t most_cells) {
    Mesh mesh;
    mesh.flags = input.below(4);
    const uint32_t shape = input.below(3);
    if (shape == 0) add_cube(mesh);
    if (shape == 1) add_grid(mesh, input, most_cells);
    if (shape == 2) {
        for (uint32_t count = 3 + input.below(6); count > 0; --count) mesh.positions.push_back(arbitrary_point(input));
        mesh.indices = {0, 1, 2};
    }
    for (uint32_t count = input.below(2 * most_cells); count > 0; --count) damage(mesh, input);
    spoil(input, mesh.positions[input.below(uint32_t(mesh.positions.size()))].data(), 3);
    if (input.one_in(128)) mesh.indices.back() = uint32_t(mesh.positions.size());
    show("mesh flags", &mesh.flags, 1);
    show("positions", mesh.positions[0].data(), 3 * mesh.positions.size());
    show("indices", mesh.indices.data(), mesh.indices.size());
    return mesh;
}

Matrix arbitrary_transform(Input& input, const Point& center) {
    Matrix matrix = arbitrary_rotation(input, 1);
    for (uint32_t count = input.below(3); count > 0; --count) { // scales, mirrors and shears
        const uint32_t to = 4 * input.below(3), from = 4 * input.below(3);
        const float factor = input.near_step(4);
        for (uint32_t k = 0; k < 3; ++k) matrix[to + k] += factor * matrix[from + k];
    }
    for (int k = 0; k < 3; ++k) matrix[12 + k] = center[k] + input.near_step(2 * kReach);
    spoil(input, matrix.data(), 16);
    show("transform", matrix.data(), 16);
    return matrix;
}

visc_box arbitrary_box(Input& input, const Point& center) {
    const float half = input.pick({0.5F, 0.F, 0.001F, 0.05F, 2.F, 10.F});
    visc_box box{};
    for (int k = 0; k < 3; ++k) {
        const float middle = center[k] + input.near_step(k == 2 ? 2 * kReach : kReach);
        box.min[k] = middle - half;
        box.max[k] = middle + half;
    }
    spoil(input, input.one_in(2) ? box.min : box.max, 3);
    show("box min", box.min, 3);
    show("box max", box.max, 3);
    return box;
}

visc_view arbitrary_view(Input& input, const Point& center) {
    visc_view view{};
    view.size = sizeof view;
    view.flags = input.below(32);

    Matrix to_view = arbitrary_rotation(input, 0.5F);
    for (int k = 0; k < 3; ++k) {
        to_view[12 + k] = k == 2 ? input.step(2 * kReach) - 2 * kReach : input.step(2);
        for (int axis = 0; axis < 3; ++axis) to_view[12 + k] -= to_view[4 * axis + k] * center[axis];
    }
    Matrix projection = plain_projection(input);
    for (int column = 0; column < 16; column += 4) {
        float& z = projection[column + 2];
        const float w = projection[column + 3];
        if (view.flags & VISC_VIEW_REVERSED_Z) z = w - z;
        if (view.flags & VISC_VIEW_DEPTH_MINUS_ONE) z = 2 * z - w;
        if (view.flags & VISC_VIEW_Y_DOWN) projection[column + 1] *= -1;
    }
    if (input.one_in(2)) { // view space looks down +Z
        for (int k = 0; k < 4; ++k) {
            to_view[4 * k + 2] *= -1;
            projection[8 + k] *= -1;
        }
    }
    spoil(input, to_view.data(), 16);
    spoil(input, projection.data(), 16);
    std::copy(to_view.begin(), to_view.end(), view.view);
    std::copy(projection.begin(), projection.end(), view.projection);
    show("view flags", &view.flags, 1);
    show("view", view.view, 16);
    show("projection", view.projection, 16);
    return view;
}

Point arbitrary_center(Input& input) {
    if (!input.one_in(4)) return {};
    return {input.step(1e5F), input.step(1e3F), input.step(1e5F)};
}

std::vector<visc_kernel> supported_kernels() {
    std::vector<visc_kernel> kernels;
    for (visc_kernel kernel = VISC_KERNEL_PORTABLE; visc_kernel_name(kernel); ++kernel)
        if (visc_kernel_supported(kernel)) kernels.push_back(kernel);
    return kernels;
}

visc_jobs backward_jobs(uint32_t workers) {
    const auto run = [](void*, visc_job_fn job, void* data, uint32_t count) {
        while (count > 0) job(data, --count);
    };
    return {sizeof(visc_jobs), workers, run, nullptr};
}

bool accepted(visc_status status, const visc_error& error) {
    if (status == VISC_OK) return true;
    PROMISE(status != VISC_ERROR_INTERNAL);
    PROMISE(error.status == status && error.message[0] != 0);
    return false;
}

} // namespace fuzz
