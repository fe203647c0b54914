#include "gpu_meshes.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>

namespace visc::viewer {
namespace {

enum Attribute : GLuint { position, normal, transform, colour = transform + 4, dither, object, attribute_count };

auto batch_of(const Instance& instance) {
    return std::tuple(instance.see_through(), instance.mesh, instance.mesh_level, instance.mirrored);
}

void point_at_instance(size_t index) {
    const size_t start = index * sizeof(Instance);
    const auto floats = [&](GLuint attribute, GLint count, size_t offset) {
        glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, sizeof(Instance), buffer_offset(start + offset));
    };
    for (GLuint column = 0; column < 4; ++column) {
        floats(transform + column, 4, offsetof(Instance, transform) + column * sizeof(glm::vec4));
    }
    floats(colour, 4, offsetof(Instance, colour));
    floats(dither, 2, offsetof(Instance, dither));
    glVertexAttribIPointer(object, 1, GL_UNSIGNED_INT, sizeof(Instance),
                           buffer_offset(start + offsetof(Instance, object)));
}

} // namespace

void sort_for_drawing(std::vector<Instance>& instances) {
    std::sort(instances.begin(), instances.end(), [](const Instance& a, const Instance& b) {
        return batch_of(a) != batch_of(b) ? batch_of(a) < batch_of(b) : a.object < b.object;
    });
}

void GpuMeshes::add(const visc_mesh_data& data) {
    Mesh& mesh = meshes_.emplace_back();
    mesh.flags = data.flags;
    const auto bytes = GLsizeiptr(data.vertex_count * sizeof(glm::vec3));
    glBindVertexArray(mesh.array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBufferData(GL_ARRAY_BUFFER, data.normals ? 2 * bytes : bytes, nullptr, GL_STATIC_DRAW);
    const auto upload = [&](GLuint attribute, const void* values, GLsizeiptr offset) {
        glBufferSubData(GL_ARRAY_BUFFER, offset, bytes, values);
        glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE, 0, buffer_offset(size_t(offset)));
        glEnableVertexAttribArray(attribute);
    };
    upload(position, data.positions, 0);
    if (data.normals) upload(normal, data.normals, bytes);
    for (GLuint attribute = transform; attribute < attribute_count; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    add_level(uint32_t(meshes_.size() - 1), 0, static_cast<const uint32_t*>(data.indices), data.triangle_count);
}

void GpuMeshes::add_level(uint32_t mesh, uint32_t level, const uint32_t* indices, uint32_t triangle_count) {
    Indices& target = meshes_.at(mesh).levels.at(level).emplace(Indices());
    target.count = GLsizei(3 * triangle_count);
    glBindBuffer(GL_COPY_WRITE_BUFFER, target.buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, GLsizeiptr(size_t(target.count) * sizeof *indices), indices, GL_STATIC_DRAW);
    check_gl("uploading a mesh");
}

void GpuMeshes::draw(const std::vector<Instance>& instances, bool blend) const {
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(instances.size() * sizeof(Instance)), instances.data(), GL_STREAM_DRAW);
    glVertexAttrib3f(normal, 0, 0, 0); // tells the shader that a mesh has no normals
    for (size_t start = 0, end = 0; start < instances.size(); start = end) {
        while (end < instances.size() && batch_of(instances[end]) == batch_of(instances[start])) ++end;
        if (blend && instances[start].see_through()) {
            glEnable(GL_BLEND);
            glDepthMask(GL_FALSE);
        }
        draw_batch(instances[start], start, end - start);
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void GpuMeshes::draw_batch(const Instance& first, size_t start, size_t count) const {
    const Mesh& mesh = meshes_[first.mesh];
    // A culled object can be shown at a level that no frame has needed yet.
    uint32_t level = first.mesh_level;
    while (!mesh.levels[level]) --level;

    if (mesh.flags & VISC_MESH_DOUBLE_SIDED) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
    }
    glFrontFace(first.mirrored != bool(mesh.flags & VISC_MESH_CLOCKWISE) ? GL_CW : GL_CCW);
    glBindVertexArray(mesh.array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.levels[level]->buffer);
    point_at_instance(start);
    glDrawElementsInstanced(GL_TRIANGLES, mesh.levels[level]->count, GL_UNSIGNED_INT, nullptr, GLsizei(count));
}

} // namespace visc::viewer
