#include "town/kit.hpp"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "town/shapes.hpp"

namespace visc::tools {
namespace {

constexpr float kStoreyHeight = 3.2f;

// Collects shapes into `mesh`, and then stores that in the level.
struct Workshop {
    Level& level;
    Mesh mesh;

    // `srgb` is 0xRRGGBB.
    uint32_t paint(const char* name, uint32_t srgb, float alpha = 1) {
        const auto linear = [&](int shift) { return std::pow(static_cast<float>(srgb >> shift & 0xFF) / 255, 2.2f); };
        level.materials.push_back({name, {linear(16), linear(8), linear(0), alpha}, alpha == 1, false});
        return static_cast<uint32_t>(level.materials.size() - 1);
    }

    int32_t finish(const char* name, uint32_t material) {
        mesh.name = name;
        mesh.material = material;
        level.meshes.push_back(std::move(mesh));
        mesh = {};
        return static_cast<int32_t>(level.meshes.size() - 1);
    }
};

// Repeats `window` on every storey and side, leaving a gap for the front door.
void add_windows(Mesh& mesh, const Mesh& window, int storeys) {
    for (int side = 0; side < 4; ++side)
        for (int storey = 0; storey < storeys; ++storey)
            for (int column = -1; column <= 1; ++column) {
                if (side == 0 && storey == 0 && column == 0) continue;
                const glm::vec3 sill(3.6f * column, kStoreyHeight * storey + 1, kLotSize / 2);
                add_copy(mesh, window, placed({}, 90.0f * side) * placed(sill));
            }
}

void make_houses(Workshop& shop, Kit& kit, uint32_t wood) {
    const std::array plasters{shop.paint("cream", 0xF0DDB8), shop.paint("ochre", 0xE6B566),
                              shop.paint("rose", 0xDE9C8B),  shop.paint("sage", 0xB2C4A0),
                              shop.paint("sky", 0xA3BFD4),   shop.paint("brick", 0xC47A5A)};
    const uint32_t white = shop.paint("white", 0xF5F2EA);
    const uint32_t glass = shop.paint("glass", 0x2F4A63, 0.85f);

    Mesh frame;
    add_box(frame, {-0.95f, -0.12f, 0}, {0.95f, 0, 0.2f});
    add_box(frame, {-0.9f, 1.6f, 0}, {0.9f, 1.75f, 0.14f});
    for (const float x : {-0.75f, 0.0f, 0.75f}) add_box(frame, {x - 0.05f, 0, 0}, {x + 0.05f, 1.6f, 0.1f});
    Mesh pane;
    add_face(pane, {{-0.75f, 0, 0.05f}, {0.75f, 0, 0.05f}, {0.75f, 1.6f, 0.05f}, {-0.75f, 1.6f, 0.05f}});

    constexpr float kHalf = kLotSize / 2;
    int storeys = 2;
    for (Kit::House& house : kit.houses) {
        house.height = kStoreyHeight * storeys + 0.4f;
        for (size_t color = 0; color < plasters.size(); ++color) {
            add_box(shop.mesh, {-kHalf, 0, -kHalf}, {kHalf, house.height, kHalf});
            house.walls[color] = shop.finish("Walls", plasters[color]);
        }
        add_windows(shop.mesh, frame, storeys);
        house.frames = shop.finish("Frames", white);
        add_windows(shop.mesh, pane, storeys);
        house.glass = shop.finish("Glass", glass);
        ++storeys;
    }
    const std::array tiles{shop.paint("tile", 0xB5523B), shop.paint("slate", 0x5C6675)};
    for (size_t color = 0; color < tiles.size(); ++color) {
        add_gable(shop.mesh, {-kHalf, 0, -kHalf - 0.5f}, {kHalf, 3.6f, kHalf + 0.5f});
        kit.roofs[color] = shop.finish("Roof", tiles[color]);
    }
    add_box(shop.mesh, {-0.45f, 0, -0.45f}, {0.45f, 3, 0.45f});
    add_box(shop.mesh, {-0.55f, 3, -0.55f}, {0.55f, 3.2f, 0.55f});
    kit.chimney = shop.finish("Chimney", plasters.back());
    add_box(shop.mesh, {-0.8f, 0, 0}, {0.8f, 2.6f, 0.12f});
    kit.front_door = shop.finish("Front door", wood);
}

void make_ground(Workshop& shop, Kit& kit) {
    const auto add_floor = [&](glm::vec2 low, glm::vec2 high, float y) {
        add_face(shop.mesh, {{low.x, y, high.y}, {high.x, y, high.y}, {high.x, y, low.y}, {low.x, y, low.y}});
    };
    constexpr float kHalf = kBlockPitch / 2;
    add_floor(glm::vec2(-kHalf), glm::vec2(kHalf), 0);
    kit.road = shop.finish("Road", shop.paint("asphalt", 0x6B6E75));
    for (int dash = -3; dash <= 3; ++dash) {
        const float middle = 6.0f * dash;
        add_floor({middle - 1.2f, -kHalf - 0.1f}, {middle + 1.2f, -kHalf + 0.1f}, 0.02f);
        add_floor({-kHalf - 0.1f, middle - 1.2f}, {-kHalf + 0.1f, middle + 1.2f}, 0.02f);
    }
    kit.markings = shop.finish("Markings", shop.paint("road paint", 0xE8E4D8));
    add_box(shop.mesh, {-kHalf + 3, 0, -kHalf + 3}, {kHalf - 3, kKerbHeight, kHalf - 3});
    kit.pavement = shop.finish("Pavement", shop.paint("paving", 0xC4BDB0));
    add_box(shop.mesh, {-17, 0, -17}, {17, 0.06f, 17});
    kit.lawn = shop.finish("Lawn", shop.paint("grass", 0x86AD5E));
}

float lumps(glm::vec3 direction, float frequency) {
    const glm::vec3 p = direction * frequency;
    return std::sin(p.x + 1) * std::sin(1.3f * p.y + 2) * std::sin(0.9f * p.z + 4);
}

void make_nature(Workshop& shop, Kit& kit, uint32_t wood) {
    add_lathe(shop.mesh, {{0.3f, 0}, {0.2f, 0.5f}, {0.15f, 3.6f}}, 8);
    kit.trunk = shop.finish("Trunk", wood);
    const std::array leaves{shop.paint("leaves", 0x4F8A45), shop.paint("young leaves", 0x8DB04C)};
    constexpr std::array<uint32_t, VISC_MAX_LEVELS> kDetail{12, 7, 4, 2};
    for (size_t color = 0; color < leaves.size(); ++color)
        for (size_t level = 0; level < kDetail.size(); ++level) {
            add_blob(shop.mesh, kDetail[level], [](glm::vec3 d) {
                return glm::vec3(0, 4.8f, 0) + d * glm::vec3(1.9f, 2.2f, 1.9f) * (1 + 0.2f * lumps(d, 5));
            });
            kit.crowns[color][level] = shop.finish("Crown", leaves[color]);
        }
    add_blob(shop.mesh, 14, [](glm::vec3 d) {
        return glm::vec3(0, 0.35f, 0) +
               d * glm::vec3(1.1f, 0.7f, 0.9f) * (1 + 0.3f * lumps(d, 3) + 0.07f * lumps(d, 9));
    });
    kit.rock = shop.finish("Rock", shop.paint("rock", 0x99968F));
}

void make_furniture(Workshop& shop, Kit& kit, uint32_t wood) {
    add_lathe(shop.mesh,
              {{0.16f, 0}, {0.12f, 0.7f}, {0.05f, 0.9f}, {0.05f, 3.8f}, {0.22f, 4.2f}, {0.3f, 4.25f}, {0, 4.5f}}, 12);
    kit.lamp = shop.finish("Lamp", shop.paint("iron", 0x343A40));
    for (const float x : {-0.75f, 0.75f}) add_box(shop.mesh, {x - 0.05f, 0, -0.22f}, {x + 0.05f, 0.42f, 0.22f});
    add_box(shop.mesh, {-0.95f, 0.42f, -0.25f}, {0.95f, 0.48f, 0.25f});
    add_box(shop.mesh, {-0.95f, 0.48f, -0.25f}, {0.95f, 0.95f, -0.19f});
    kit.bench = shop.finish("Bench", wood);
    add_lathe(shop.mesh, {{0.3f, 0}, {0.38f, 0.3f}, {0.38f, 0.65f}, {0.3f, 0.95f}, {0, 0.95f}}, 16);
    kit.barrel = shop.finish("Barrel", wood);

    const uint32_t stone = shop.paint("stone", 0xDAD2C0);
    add_lathe(shop.mesh, {{1.5f, 0}, {1.5f, 0.3f}, {1, 0.3f}, {0.9f, 1.4f}, {0, 1.4f}}, 24);
    kit.plinth = shop.finish("Plinth", stone);
    add_knot(shop.mesh, 200, 16);
    kit.statue = shop.finish("Statue", shop.paint("gold", 0xE0A93B));

    constexpr float kHalf = 1.5f * kLotSize;
    constexpr float kInner = kHalf - 0.6f;
    constexpr float kPost = kDoorWidth / 2 - 0.1f; // the door overlaps its posts
    add_box(shop.mesh, {-kHalf, 0, -kHalf}, {kHalf, kYardWallHeight, -kInner});
    for (const float side : {-1.0f, 1.0f}) {
        const auto add_mirrored = [&](glm::vec3 low, glm::vec3 high) {
            add_box(shop.mesh, {std::min(side * low.x, side * high.x), low.y, low.z},
                    {std::max(side * low.x, side * high.x), high.y, high.z});
        };
        add_mirrored({kInner, 0, -kInner}, {kHalf, kYardWallHeight, kInner});
        add_mirrored({kPost, 0, kInner}, {kHalf, kYardWallHeight, kHalf});
    }
    add_box(shop.mesh, {-kPost - 1, kDoorHeight - 0.1f, kInner - 0.2f},
            {kPost + 1, kYardWallHeight + 0.6f, kHalf + 0.2f});
    kit.yard_wall = shop.finish("Yard wall", stone);
    add_box(shop.mesh, {0, -0.1f, -0.08f}, {kDoorWidth + 0.6f, kDoorHeight + 0.3f, 0.08f});
    kit.yard_door = shop.finish("Door", shop.paint("door paint", 0x2E6B73));
}

} // namespace

Kit make_kit(Level& level) {
    Workshop shop{level, {}};
    Kit kit{};
    const uint32_t wood = shop.paint("wood", 0x7D5A3C);
    make_houses(shop, kit, wood);
    make_ground(shop, kit);
    make_nature(shop, kit, wood);
    make_furniture(shop, kit, wood);
    return kit;
}

glm::mat4 placed(glm::vec3 position, float degrees, float scale) {
    // Quarter turns are exact, so that neighbouring houses share their edges.
    const auto snapped = [](double value) { return std::abs(value) < 1e-9 ? 0.0f : static_cast<float>(value); };
    const float sine = snapped(std::sin(glm::radians(double{degrees}))) * scale;
    const float cosine = snapped(std::cos(glm::radians(double{degrees}))) * scale;
    return {{cosine, 0, -sine, 0}, {0, scale, 0, 0}, {sine, 0, cosine, 0}, glm::vec4(position, 1)};
}

} // namespace visc::tools
