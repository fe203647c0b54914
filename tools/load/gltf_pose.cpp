// Puts morphed and skinned meshes in the pose that their file rests in.
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "load/gltf_parts.hpp"

namespace visc::tools {
namespace {

void check_length(size_t length, size_t wanted, const std::string& what) {
    if (length != wanted) throw InputError(what + " does not have an element for each vertex");
}

void add_displacements(const tinygltf::Model& model, const std::map<std::string, int>& target, const char* name,
                       float weight, std::vector<glm::vec3>& values, Budget& budget) {
    const auto found = target.find(name);
    if (found == target.end() || values.empty()) return;
    spend_on_accessor(model, found->second, budget);
    const std::vector<float> displacements = read_floats(model, found->second, 3);
    check_length(displacements.size(), 3 * values.size(), "a morph target");
    for (size_t i = 0; i < values.size(); ++i) values[i] += weight * glm::make_vec3(&displacements[3 * i]);
}

void normalize_normals(Mesh& mesh) {
    for (glm::vec3& normal : mesh.normals) {
        const float length = glm::length(normal);
        normal = length > 0 && std::isfinite(length) ? normal / length : glm::vec3(0);
    }
}

} // namespace

void apply_morphs(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                  const std::vector<double>& weights, Mesh& mesh, Budget& budget) {
    for (size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
        if (weights[i] == 0) continue;
        const auto weight = static_cast<float>(glm::clamp(weights[i], -1e30, 1e30));
        add_displacements(model, primitive.targets[i], "POSITION", weight, mesh.positions, budget);
        add_displacements(model, primitive.targets[i], "NORMAL", weight, mesh.normals, budget);
    }
    normalize_normals(mesh);
}

std::vector<glm::dmat4> joint_transforms(const tinygltf::Model& model, const tinygltf::Skin& skin,
                                         const std::vector<glm::dmat4>& worlds, const glm::dmat4& node_world,
                                         Budget& budget) {
    budget.spend(skin.joints.size(), sizeof(glm::dmat4), "joints");
    std::vector<float> inverse_binds;
    if (skin.inverseBindMatrices >= 0) {
        spend_on_accessor(model, skin.inverseBindMatrices, budget);
        inverse_binds = read_floats(model, skin.inverseBindMatrices, 16);
        if (inverse_binds.size() < 16 * skin.joints.size())
            throw InputError("its skin has fewer inverse bind matrices than joints");
    }
    // glTF ignores the transform of a skinned mesh's node, so the pose undoes it.
    const glm::dmat4 to_node = glm::determinant(node_world) == 0 ? glm::dmat4(1) : glm::inverse(node_world);
    std::vector<glm::dmat4> joints(skin.joints.size());
    for (size_t i = 0; i < joints.size(); ++i) {
        joints[i] = to_node * element(worlds, skin.joints[i], "joint node");
        if (!inverse_binds.empty()) joints[i] *= glm::dmat4(glm::make_mat4(&inverse_binds[16 * i]));
    }
    return joints;
}

void apply_skin(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                const std::vector<glm::dmat4>& joints, Mesh& mesh, Budget& budget) {
    budget.spend(mesh.positions.size(), sizeof(glm::dmat4), "skinned vertices");
    std::vector<glm::dmat4> blends(mesh.positions.size(), glm::dmat4(0));
    for (int set = 0;; ++set) {
        const auto joints_found = primitive.attributes.find("JOINTS_" + std::to_string(set));
        const auto weights_found = primitive.attributes.find("WEIGHTS_" + std::to_string(set));
        if (joints_found == primitive.attributes.end() || weights_found == primitive.attributes.end()) break;
        spend_on_accessor(model, joints_found->second, budget);
        spend_on_accessor(model, weights_found->second, budget);
        const std::vector<uint32_t> numbers = read_integers(model, joints_found->second, 4);
        const std::vector<float> weights = read_floats(model, weights_found->second, 4);
        check_length(numbers.size(), 4 * blends.size(), joints_found->first);
        check_length(weights.size(), 4 * blends.size(), weights_found->first);
        for (size_t i = 0; i < weights.size(); ++i)
            if (weights[i] != 0) blends[i / 4] += element(joints, numbers[i], "joint") * double{weights[i]};
    }
    for (size_t i = 0; i < blends.size(); ++i) {
        const double total_weight = blends[i][3][3];
        if (total_weight == 0) continue;
        const glm::dmat4 blend = blends[i] / total_weight;
        mesh.positions[i] = blend * glm::dvec4(mesh.positions[i], 1);
        if (!mesh.normals.empty())
            mesh.normals[i] = glm::transpose(glm::inverse(glm::dmat3(blend))) * glm::dvec3(mesh.normals[i]);
    }
    normalize_normals(mesh);
}

} // namespace visc::tools
