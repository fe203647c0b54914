// Builds small glTF files.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/fixtures.hpp"

namespace visc::tools::test {

using Json = nlohmann::json;

constexpr int kByte = 5120, kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123, kFloat = 5126;

// It starts as one node with one triangle: (0,0,0), (1,0,0), (0,1,0).
struct GltfFile {
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Thing", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string binary;

    GltfFile() { add_floats({0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    // Replaces the value at a JSON pointer with parsed text.
    GltfFile& set(const char* pointer, const std::string& text) {
        json[Json::json_pointer(pointer)] = Json::parse(text);
        return *this;
    }

    template <class T>
    size_t add_view(const std::vector<T>& values) {
        const size_t bytes = values.size() * sizeof(T);
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes}});
        binary.append(reinterpret_cast<const char*>(values.data()), bytes).append((4 - bytes % 4) % 4, '\0');
        json["buffers"][0]["byteLength"] = binary.size();
        return json["bufferViews"].size() - 1;
    }

    template <class T>
    size_t add(const std::vector<T>& values, int component_type, size_t components) {
        const size_t view = add_view(values);
        const std::string type = components == 1    ? "SCALAR"
                                 : components == 16 ? "MAT4"
                                                    : "VEC" + std::to_string(components);
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", component_type},
                                     {"type", type},
                                     {"count", values.size() / components}});
        return json["accessors"].size() - 1;
    }

    size_t add_floats(const std::vector<float>& values, size_t components = 3) {
        return add(values, kFloat, components);
    }

    std::string glb() const {
        const auto word = [](size_t number) {
            const auto value = static_cast<uint32_t>(number);
            return std::string(reinterpret_cast<const char*>(&value), sizeof value);
        };
        std::string text = json.dump();
        text.append((4 - text.size() % 4) % 4, ' ');
        const std::string chunks = word(text.size()) + "JSON" + text + word(binary.size()) + "BIN" + '\0' + binary;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    // The text of a .gltf file whose buffer is at `uri`.
    std::string text(const std::string& uri) const {
        Json copy = json;
        copy["buffers"][0]["uri"] = uri;
        return copy.dump(1);
    }

    Level load(const LoadOptions& options = {}) const {
        return load_level(Scratch().write("test.glb", glb()), options);
    }
};

} // namespace visc::tools::test
