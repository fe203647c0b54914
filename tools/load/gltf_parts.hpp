// What the files of the glTF reader share.
#pragma once

#include <string>
#include <vector>

#include "load/budget.hpp"
#include "load/gltf_document.hpp"

namespace visc::tools {

// Throws InputError if the file has no such element.
template <class T>
const T& element(const std::vector<T>& list, int64_t index, const char* what) {
    if (index < 0 || static_cast<uint64_t>(index) >= list.size())
        throw InputError(std::string(what) + " " + std::to_string(index) + " is out of range; the file has " +
                         std::to_string(list.size()));
    return list[static_cast<size_t>(index)];
}

// Each gives a null value if there is no such member.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);
const tinygltf::Value& member(const tinygltf::Value& object, const char* name);

// Throws unless every view and accessor lies inside its buffer.
void check_ranges(const tinygltf::Model& model, Budget& budget);

// Pays for reading an accessor once.
void spend_on_accessor(const tinygltf::Model& model, int accessor, Budget& budget);
// The same for read_primitive.
void spend_on_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, Budget& budget);

// Replaces every Draco primitive with plain accessors.
void decode_draco(tinygltf::Model& model, Budget& budget);

// Adds the primitive's morph targets to a mesh that read_primitive gave.
void apply_morphs(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                  const std::vector<double>& weights, Mesh& mesh, Budget& budget);

// Each joint's transform from the bind pose into the space of the node whose world transform is given.
std::vector<glm::dmat4> joint_transforms(const tinygltf::Model& model, const tinygltf::Skin& skin,
                                         const std::vector<glm::dmat4>& worlds, const glm::dmat4& node_world,
                                         Budget& budget);

void apply_skin(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                const std::vector<glm::dmat4>& joints, Mesh& mesh, Budget& budget);

// A node's transform to its parent.
glm::dmat4 local_transform(const tinygltf::Node& node);

// One for each node. Throws unless the nodes form trees that are not too deep.
std::vector<glm::dmat4> node_worlds(const tinygltf::Model& model);

// The transforms of EXT_mesh_gpu_instancing, or none without it.
std::vector<glm::dmat4> instance_transforms(const tinygltf::Model& model, const tinygltf::Node& node, Budget& budget);

} // namespace visc::tools
