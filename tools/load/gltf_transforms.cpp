// Where glTF nodes and their instances are.
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "load/gltf_parts.hpp"

namespace visc::tools {
namespace {

constexpr uint32_t kMostNodeDepth = 10000;

// A null pointer leaves its part out. The rotation is x, y, z, w.
template <class Number>
glm::dmat4 compose(const Number* translation, const Number* rotation, const Number* scale) {
    glm::dmat4 transform(1);
    if (translation) transform = glm::translate(transform, glm::dvec3(glm::make_vec3(translation)));
    if (rotation)
        transform *= glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])));
    if (scale) transform = glm::scale(transform, glm::dvec3(glm::make_vec3(scale)));
    return transform;
}

void check_fits_floats(const glm::dmat4& transform) {
    for (int i = 0; i < 16; ++i)
        if (!(std::abs(transform[i / 4][i % 4]) <= std::numeric_limits<float>::max()))
            throw InputError("its transform is not finite");
}

const double* numbers(const std::vector<double>& values, size_t count, const char* name) {
    if (values.empty()) return nullptr;
    if (values.size() != count)
        throw InputError(std::string("its ") + name + " has " + std::to_string(values.size()) + " numbers, not " +
                         std::to_string(count));
    return values.data();
}

std::vector<int> find_parents(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), kNone);
    for (size_t i = 0; i < model.nodes.size(); ++i)
        for (const int child : model.nodes[i].children) {
            element(model.nodes, child, "child node");
            if (parents[child] != kNone)
                throw InputError("node " + std::to_string(child) + " has more than one parent");
            parents[child] = static_cast<int>(i);
        }
    return parents;
}

} // namespace

glm::dmat4 local_transform(const tinygltf::Node& node) {
    const double* matrix = numbers(node.matrix, 16, "matrix");
    if (!matrix)
        return compose(numbers(node.translation, 3, "translation"), numbers(node.rotation, 4, "rotation"),
                       numbers(node.scale, 3, "scale"));
    // Exporters that invert matrices leave rounding in the last row.
    glm::dmat4 transform = glm::make_mat4(matrix);
    for (int column = 0; column < 4; ++column) {
        const double wanted = column == 3 ? 1 : 0;
        if (std::abs(transform[column][3] - wanted) > 1e-4)
            throw InputError("its matrix is not affine; glTF stores matrices column by column");
        transform[column][3] = wanted;
    }
    return transform;
}

std::vector<glm::dmat4> node_worlds(const tinygltf::Model& model) {
    const std::vector<int> parents = find_parents(model);
    std::vector<glm::dmat4> worlds(model.nodes.size());
    std::vector<uint32_t> depths(model.nodes.size()); // 0 until reached
    std::vector<int> pending;
    for (size_t i = 0; i < parents.size(); ++i)
        if (parents[i] == kNone) pending.push_back(static_cast<int>(i));
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = model.nodes[index];
        const int parent = parents[index];
        depths[index] = parent == kNone ? 1 : depths[parent] + 1;
        if (depths[index] > kMostNodeDepth)
            throw InputError("its nodes nest more than " + with_commas(kMostNodeDepth) + " deep");
        in_context("node " + std::to_string(index), [&] {
            const glm::dmat4 local = local_transform(node);
            worlds[index] = parent == kNone ? local : worlds[parent] * local;
            check_fits_floats(local);
            check_fits_floats(worlds[index]);
        });
        pending.insert(pending.end(), node.children.begin(), node.children.end());
    }
    for (size_t i = 0; i < depths.size(); ++i)
        if (depths[i] == 0) throw InputError("the parents of node " + std::to_string(i) + " form a cycle");
    return worlds;
}

std::vector<glm::dmat4> instance_transforms(const tinygltf::Model& model, const tinygltf::Node& node, Budget& budget) {
    const tinygltf::Value& attributes = member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    size_t count = 0;
    for (const std::string& name : attributes.Keys()) {
        const size_t own = element(model.accessors, attributes.Get(name).GetNumberAsInt(), "accessor").count;
        if (own == 0 || (count > 0 && own != count)) throw InputError("its instance attributes differ in length");
        count = own;
    }
    budget.spend(count, 2 * sizeof(glm::dmat4), "instances");
    const auto read = [&](const char* name, int components) {
        const tinygltf::Value& accessor = member(attributes, name);
        return accessor.IsNumber() ? read_floats(model, accessor.GetNumberAsInt(), components) : std::vector<float>();
    };
    const std::vector<float> translations = read("TRANSLATION", 3);
    const std::vector<float> rotations = read("ROTATION", 4);
    const std::vector<float> scales = read("SCALE", 3);
    const auto at = [](const std::vector<float>& values, size_t i) { return values.empty() ? nullptr : &values[i]; };
    std::vector<glm::dmat4> transforms(count);
    for (size_t i = 0; i < count; ++i) {
        transforms[i] = compose(at(translations, 3 * i), at(rotations, 4 * i), at(scales, 3 * i));
        check_fits_floats(transforms[i]);
    }
    return transforms;
}

} // namespace visc::tools
