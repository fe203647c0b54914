// Decodes KHR_draco_mesh_compression.
#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>

#include "load/gltf_parts.hpp"

namespace visc::tools {
namespace {

constexpr const char* kExtension = "KHR_draco_mesh_compression";

// The decoder allocates whatever a stream declares, so those counts are read and paid for first.
void spend_on_stream(draco::DecoderBuffer stream, Budget& budget) {
    constexpr uint16_t kVersion = DRACO_BITSTREAM_VERSION(2, 2);
    draco::DracoHeader header{};
    const bool has_header = stream.Decode(&header.draco_string) && stream.Decode(&header.version_major) &&
                            stream.Decode(&header.version_minor) && stream.Decode(&header.encoder_type) &&
                            stream.Decode(&header.encoder_method) && stream.Decode(&header.flags);
    if (!has_header || DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor) != kVersion)
        throw InputError("its data is not Draco's bitstream 2.2, which glTF requires");
    stream.set_bitstream_version(kVersion);
    draco::GeometryMetadata metadata;
    bool read =
        !(header.flags & METADATA_FLAG_MASK) || draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata);
    uint8_t traversal = 0;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) read = read && stream.Decode(&traversal);
    uint32_t counts[2] = {}; // of faces and vertices, in either order
    if (!read || !draco::DecodeVarint(&counts[0], &stream) || !draco::DecodeVarint(&counts[1], &stream))
        throw InputError("its Draco data is cut off");
    budget.spend(uint64_t{counts[0]} + counts[1], 48, "Draco faces and vertices");
}

std::unique_ptr<draco::Mesh> decode_stream(const tinygltf::Model& model, int view_index, Budget& budget) {
    const tinygltf::BufferView& view = element(model.bufferViews, view_index, "buffer view");
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char*>(model.buffers[view.buffer].data.data()) + view.byteOffset,
                view.byteLength);
    spend_on_stream(stream, budget);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) throw InputError("its Draco data is broken: " + decoded.status().error_msg_string());
    return std::move(decoded).value();
}

// Appends an accessor like `original` that holds `values`, in the model's last buffer.
template <class T>
int add_accessor(tinygltf::Model& model, tinygltf::Accessor original, const std::vector<T>& values, int target) {
    std::vector<unsigned char>& data = model.buffers.back().data;
    data.resize((data.size() + 3) / 4 * 4);
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = static_cast<int>(model.buffers.size() - 1);
    view.byteOffset = data.size();
    view.byteLength = values.size() * sizeof(T);
    view.target = target;
    const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
    data.insert(data.end(), bytes, bytes + view.byteLength);

    original.bufferView = static_cast<int>(model.bufferViews.size() - 1);
    original.byteOffset = 0;
    original.count = values.size() / static_cast<size_t>(tinygltf::GetNumComponentsInType(original.type));
    original.sparse.isSparse = false;
    model.accessors.push_back(std::move(original));
    return static_cast<int>(model.accessors.size() - 1);
}

template <class T>
int add_attribute(tinygltf::Model& model, const tinygltf::Accessor& original, const draco::Mesh& mesh,
                  const draco::PointAttribute& attribute) {
    const auto components = static_cast<size_t>(tinygltf::GetNumComponentsInType(original.type));
    std::vector<T> values(mesh.num_points() * components);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, static_cast<int8_t>(components), &values[point.value() * components]))
            throw InputError("a Draco attribute does not fit its accessor");
    }
    return add_accessor(model, original, values, TINYGLTF_TARGET_ARRAY_BUFFER);
}

int decode_attribute(tinygltf::Model& model, int accessor, const draco::Mesh& mesh, int id, Budget& budget) {
    const tinygltf::Accessor& original = element(model.accessors, accessor, "accessor");
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(static_cast<uint32_t>(id));
    if (!attribute) throw InputError("its Draco data has no attribute " + std::to_string(id));
    budget.spend(mesh.num_points(),
                 sizeof(float) * static_cast<size_t>(tinygltf::GetNumComponentsInType(original.type)),
                 "Draco attributes");
    switch (original.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return add_attribute<int8_t>(model, original, mesh, *attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return add_attribute<uint8_t>(model, original, mesh, *attribute);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return add_attribute<int16_t>(model, original, mesh, *attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return add_attribute<uint16_t>(model, original, mesh, *attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return add_attribute<uint32_t>(model, original, mesh, *attribute);
        default:
            return add_attribute<float>(model, original, mesh, *attribute);
    }
}

int decode_indices(tinygltf::Model& model, const draco::Mesh& mesh) {
    std::vector<uint32_t> indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    return add_accessor(model, accessor, indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
}

void decode_primitive(tinygltf::Model& model, tinygltf::Primitive& primitive, Budget& budget) {
    const tinygltf::Value& settings = extension(primitive.extensions, kExtension);
    const std::unique_ptr<draco::Mesh> mesh =
        decode_stream(model, member(settings, "bufferView").GetNumberAsInt(), budget);
    for (auto& [name, accessor] : primitive.attributes) {
        const tinygltf::Value& id = member(member(settings, "attributes"), name.c_str());
        if (id.IsNumber()) accessor = decode_attribute(model, accessor, *mesh, id.GetNumberAsInt(), budget);
    }
    primitive.indices = decode_indices(model, *mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.extensions.erase(kExtension);
}

} // namespace

void decode_draco(tinygltf::Model& model, Budget& budget) {
    const size_t own_buffers = model.buffers.size();
    for (size_t i = 0; i < model.meshes.size(); ++i)
        for (tinygltf::Primitive& primitive : model.meshes[i].primitives) {
            if (primitive.extensions.count(kExtension) == 0) continue;
            model.buffers.resize(own_buffers + 1);
            in_context("mesh " + std::to_string(i), [&] { decode_primitive(model, primitive, budget); });
        }
    for (std::vector<std::string>* names : {&model.extensionsUsed, &model.extensionsRequired})
        names->erase(std::remove(names->begin(), names->end(), kExtension), names->end());
}

} // namespace visc::tools
