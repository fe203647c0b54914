// Reads glTF accessors and primitives.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "load/gltf_parts.hpp"

namespace visc::tools {
namespace {

using tinygltf::Accessor;
using tinygltf::Model;

// Calls `visit` with a zero of the component's type.
template <class Visit>
auto with_component_type(int type, Visit visit) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return visit(int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return visit(uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return visit(int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return visit(uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return visit(uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return visit(float{});
        default:
            throw InputError("the component type " + std::to_string(type) + " is not one of glTF's");
    }
}

size_t component_bytes(int type) {
    return with_component_type(type, [](auto zero) { return sizeof zero; });
}

int component_count(const Accessor& accessor) { return tinygltf::GetNumComponentsInType(accessor.type); }

size_t element_bytes(const Accessor& accessor) {
    return component_bytes(accessor.componentType) * static_cast<size_t>(component_count(accessor));
}

struct Run {
    const uint8_t* data;
    size_t stride;
};

// Finds `count` elements in a view, and throws if they do not fit.
Run find_run(const Model& model, int view_index, uint64_t offset, uint64_t count, size_t bytes_each) {
    const tinygltf::BufferView& view = element(model.bufferViews, view_index, "buffer view");
    const size_t stride = view.byteStride > 0 ? view.byteStride : bytes_each;
    if (stride < bytes_each) throw InputError("its elements are longer than their stride");
    const uint64_t end = count == 0 ? offset : offset + (count - 1) * stride + bytes_each;
    if (end > view.byteLength)
        throw InputError("its " + with_commas(count) + " elements need " + with_commas(end) +
                         " bytes, but buffer view " + std::to_string(view_index) + " has " +
                         with_commas(view.byteLength));
    return {model.buffers[view.buffer].data.data() + view.byteOffset + offset, stride};
}

Run dense_values(const Model& model, const Accessor& accessor) {
    return find_run(model, accessor.bufferView, accessor.byteOffset, accessor.count, element_bytes(accessor));
}

Run sparse_indices(const Model& model, const Accessor& accessor) {
    const auto& indices = accessor.sparse.indices;
    return find_run(model, indices.bufferView, indices.byteOffset, accessor.sparse.count,
                    component_bytes(indices.componentType));
}

Run sparse_values(const Model& model, const Accessor& accessor) {
    const auto& values = accessor.sparse.values;
    return find_run(model, values.bufferView, values.byteOffset, accessor.sparse.count, element_bytes(accessor));
}

template <class T>
T load(const uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

void apply_sparse_values(const Model& model, const Accessor& accessor, std::vector<uint8_t>& elements) {
    const Run indices = sparse_indices(model, accessor);
    const Run values = sparse_values(model, accessor);
    const size_t bytes_each = element_bytes(accessor);
    for (size_t i = 0; i < static_cast<size_t>(accessor.sparse.count); ++i) {
        const double index = with_component_type(accessor.sparse.indices.componentType, [&](auto zero) {
            return static_cast<double>(load<decltype(zero)>(indices.data + i * indices.stride));
        });
        if (!(index >= 0 && index < static_cast<double>(accessor.count)))
            throw InputError("the sparse index " + short_number(index) + " is out of range");
        std::memcpy(&elements[static_cast<size_t>(index) * bytes_each], values.data + i * values.stride, bytes_each);
    }
}

const Accessor& accessor_with(const Model& model, int index, int components) {
    const Accessor& accessor = element(model.accessors, index, "accessor");
    if (component_count(accessor) != components)
        throw InputError("accessor " + std::to_string(index) + " has " + std::to_string(component_count(accessor)) +
                         " components where " + std::to_string(components) + " are needed");
    return accessor;
}

template <class Vector>
std::vector<Vector> read_attribute(const Model& model, const tinygltf::Primitive& primitive, const char* name) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    const std::vector<float> floats = read_floats(model, found->second, Vector::length());
    std::vector<Vector> vectors(floats.size() / Vector::length());
    for (size_t i = 0; i < floats.size(); ++i) vectors[i / Vector::length()][i % Vector::length()] = floats[i];
    return vectors;
}

// Exporters write NaN for the normals and UVs of degenerate faces; that is no reason to refuse a file.
template <class Vector>
void tidy_attribute(std::vector<Vector>& values, const char* name, size_t vertex_count) {
    if (!values.empty() && values.size() != vertex_count)
        throw InputError(std::string(name) + " has " + with_commas(values.size()) + " elements, but POSITION has " +
                         with_commas(vertex_count));
    for (Vector& value : values)
        for (int i = 0; i < Vector::length(); ++i)
            if (!std::isfinite(value[i])) value = Vector(0);
}

std::vector<uint32_t> triangle_list(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        if (indices.size() % 3 != 0)
            throw InputError("its " + with_commas(indices.size()) + " corners do not make whole triangles");
        return indices;
    }
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        else
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
    }
    return list;
}

} // namespace

void check_ranges(const Model& model, Budget& budget) {
    for (size_t i = 0; i < model.bufferViews.size(); ++i)
        in_context("buffer view " + std::to_string(i), [&] {
            const tinygltf::BufferView& view = model.bufferViews[i];
            const size_t size = element(model.buffers, view.buffer, "buffer").data.size();
            if (uint64_t{view.byteOffset} + view.byteLength > size)
                throw InputError("it reaches past the " + with_commas(size) + " bytes of its buffer");
        });
    for (size_t i = 0; i < model.accessors.size(); ++i)
        in_context("accessor " + std::to_string(i), [&] {
            const Accessor& accessor = model.accessors[i];
            if (accessor.bufferView >= 0) dense_values(model, accessor);
            budget.spend(accessor.count, element_bytes(accessor), "elements");
            if (!accessor.sparse.isSparse) return;
            if (static_cast<size_t>(accessor.sparse.count) > accessor.count)
                throw InputError("it has more sparse values than elements");
            sparse_indices(model, accessor);
            sparse_values(model, accessor);
        });
}

void spend_on_accessor(const Model& model, int accessor, Budget& budget) {
    const Accessor& source = element(model.accessors, accessor, "accessor");
    budget.spend(source.count, 2 * sizeof(float) * static_cast<size_t>(component_count(source)),
                 "vertices and indices");
}

void spend_on_primitive(const Model& model, const tinygltf::Primitive& primitive, Budget& budget) {
    budget.spend(1, sizeof(Mesh), "meshes");
    if (primitive.indices >= 0) spend_on_accessor(model, primitive.indices, budget);
    for (const auto& [name, accessor] : primitive.attributes)
        if (name == "POSITION" || name == "NORMAL" || name == "TEXCOORD_0") spend_on_accessor(model, accessor, budget);
}

std::vector<uint8_t> read_elements(const Model& model, int accessor) {
    const Accessor& source = element(model.accessors, accessor, "accessor");
    const size_t bytes_each = element_bytes(source);
    std::vector<uint8_t> elements(source.count * bytes_each);
    if (source.bufferView >= 0) {
        const Run run = dense_values(model, source);
        for (size_t i = 0; i < source.count; ++i)
            std::memcpy(&elements[i * bytes_each], run.data + i * run.stride, bytes_each);
    }
    if (source.sparse.isSparse)
        in_context("accessor " + std::to_string(accessor), [&] { apply_sparse_values(model, source, elements); });
    return elements;
}

std::vector<float> read_floats(const Model& model, int accessor, int components) {
    const Accessor& source = accessor_with(model, accessor, components);
    const std::vector<uint8_t> elements = read_elements(model, accessor);
    return with_component_type(source.componentType, [&](auto zero) {
        using Component = decltype(zero);
        const bool scaled = source.normalized && std::is_integral_v<Component>;
        const auto most = static_cast<float>(std::numeric_limits<Component>::max());
        std::vector<float> floats(elements.size() / sizeof zero);
        for (size_t i = 0; i < floats.size(); ++i) {
            const auto value = static_cast<float>(load<Component>(&elements[i * sizeof zero]));
            floats[i] = scaled ? std::max(value / most, -1.0f) : value;
        }
        return floats;
    });
}

std::vector<uint32_t> read_integers(const Model& model, int accessor, int components) {
    const Accessor& source = accessor_with(model, accessor, components);
    const std::vector<uint8_t> elements = read_elements(model, accessor);
    return with_component_type(source.componentType, [&](auto zero) -> std::vector<uint32_t> {
        using Component = decltype(zero);
        if constexpr (std::is_unsigned_v<Component>) {
            std::vector<uint32_t> integers(elements.size() / sizeof zero);
            for (size_t i = 0; i < integers.size(); ++i) integers[i] = load<Component>(&elements[i * sizeof zero]);
            return integers;
        } else {
            throw InputError("accessor " + std::to_string(accessor) + " must hold unsigned integers");
        }
    });
}

Mesh read_primitive(const Model& model, const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        throw InputError("the mode " + std::to_string(primitive.mode) + " is not one of glTF's");
    Mesh mesh;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.attributes.count("POSITION") == 0) return mesh;

    mesh.positions = read_attribute<glm::vec3>(model, primitive, "POSITION");
    mesh.normals = read_attribute<glm::vec3>(model, primitive, "NORMAL");
    mesh.uvs = read_attribute<glm::vec2>(model, primitive, "TEXCOORD_0");
    check_finite(mesh);
    tidy_attribute(mesh.normals, "NORMAL", mesh.positions.size());
    tidy_attribute(mesh.uvs, "TEXCOORD_0", mesh.positions.size());

    std::vector<uint32_t> indices;
    if (primitive.indices >= 0) {
        indices = read_integers(model, primitive.indices, 1);
    } else {
        indices.resize(mesh.positions.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    for (const uint32_t index : indices)
        if (index >= mesh.positions.size())
            throw InputError("the index " + std::to_string(index) + " is out of range; there are " +
                             std::to_string(mesh.positions.size()) + " vertices");
    mesh.indices = triangle_list(std::move(indices), primitive.mode);
    return mesh;
}

} // namespace visc::tools
