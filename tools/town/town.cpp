#include "town/town.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <random>

#include "support/errors.hpp"
#include "town/kit.hpp"

namespace visc::tools {
namespace {

constexpr uint32_t kMostBlocks = 300;

// Fills one block. Its dice depend only on where it is.
class Block {
public:
    Block(Town& town, const Kit& kit, int x, int z)
        : town_(town), kit_(kit), dice_(static_cast<uint32_t>((x + 1000) * 7919 + z + 1000)) {
        const glm::vec3 center = glm::vec3(x + 0.5f, 0, z + 0.5f) * kBlockPitch;
        const int32_t block = add("Block " + std::to_string(x) + "," + std::to_string(z), kNone, kNone, placed(center));
        add("Road", block, kit.road);
        add("Markings", block, kit.markings);
        add("Pavement", block, kit.pavement);
        ground_ = add("Lots", block, kNone, placed({0, kKerbHeight, 0}));
    }

    void fill_with_houses() {
        for (int x = -1; x <= 1; ++x)
            for (int z = -1; z <= 1; ++z)
                if (x != 0 || z != 0) add_house(glm::vec3(x, 0, z) * kLotSize, z != 0 ? 90.0f * (1 - z) : 90.0f * x);
        add_tree({0, 0, 0});
        add_rock({3, 0, 2});
        for (int i = 0; i < 6; ++i) add("Barrel", ground_, kit_.barrel, placed({1.2f * i - 3, 0, -4.5f}));
        line_the_streets();
    }

    void fill_with_park() {
        add("Lawn", ground_, kit_.lawn);
        add_statue({0, 0, 0}, 1.6f);
        for (int i = 0; i < 10; ++i) {
            const glm::mat4 spoke = placed({}, 36.0f * i);
            add_tree(spoke * glm::vec4(0, 0, between(11, 15), 1));
            add_rock(spoke * glm::vec4(3, 0, between(7, 10), 1));
            if (i % 2 == 0) add("Bench", ground_, kit_.bench, spoke * placed({0, 0, 5.5f}, 180));
        }
        line_the_streets();
    }

    void fill_with_yard() {
        const int32_t yard = add("Yard", ground_, kit_.yard_wall, placed({}, 180));
        town_.door = static_cast<uint32_t>(add("Door", yard, kit_.yard_door, door_transform(0)));
        town_.level.nodes[town_.door].flags = VISC_OBJECT_MOVING;
        town_.level.nodes[town_.door].occluder_mode = VISC_OCCLUDE_ALWAYS;
        add("Lawn", ground_, kit_.lawn);
        for (int row = 0; row < 4; ++row)
            for (int column = -2; column <= 2; ++column) add_statue({5.0f * column, 0, 6.0f * row - 6}, 1);
        line_the_streets();
    }

private:
    // The standard fixes the engine's numbers, but not a distribution's.
    uint32_t roll(size_t choices) { return static_cast<uint32_t>(dice_() % choices); }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(roll(1001)) / 1000; }

    int32_t add(std::string name, int32_t parent, int32_t mesh, const glm::mat4& transform = glm::mat4(1)) {
        Node& node = town_.level.nodes.emplace_back();
        node.name = std::move(name);
        node.parent = parent;
        node.mesh = mesh;
        node.transform = transform;
        return static_cast<int32_t>(town_.level.nodes.size() - 1);
    }

    int32_t group(int32_t node, visc_lod_source source) {
        town_.level.groups.push_back(default_group(static_cast<uint32_t>(node), source));
        return node;
    }

    glm::mat4 scattered(glm::vec3 position, float least_scale, float most_scale) {
        const float degrees = between(0, 360);
        return placed(position, degrees, between(least_scale, most_scale));
    }

    void add_house(glm::vec3 position, float degrees) {
        const Kit::House& kind = kit_.houses[roll(kit_.houses.size())];
        const int32_t house = add("House", ground_, kind.walls[roll(kind.walls.size())], placed(position, degrees));
        add("Roof", house, kit_.roofs[roll(4) == 0], placed({0, kind.height, 0}));
        add("Chimney", house, kit_.chimney, placed({between(-4, 4), kind.height + 1.2f, -1.5f}));
        add("Frames", house, kind.frames);
        add("Glass", house, kind.glass);
        add("Front door", house, kit_.front_door, placed({0, 0, kLotSize / 2}));
    }

    // The trunk has no level in its name, so it is drawn at all of them.
    void add_tree(glm::vec3 position) {
        const int32_t tree = group(add("Tree", ground_, kNone, scattered(position, 0.8f, 1.1f)), VISC_LOD_CHILDREN);
        add("Trunk", tree, kit_.trunk);
        const auto& crowns = kit_.crowns[roll(kit_.crowns.size())];
        for (size_t level = 0; level < crowns.size(); ++level)
            add("Crown_LOD" + std::to_string(level), tree, crowns[level]);
    }

    void add_rock(glm::vec3 position) {
        group(add("Rock", ground_, kit_.rock, scattered(position, 0.6f, 1.3f)), VISC_LOD_GENERATED);
    }

    void add_statue(glm::vec3 position, float scale) {
        const int32_t plinth = add("Plinth", ground_, kit_.plinth, placed(position, 0, scale));
        group(add("Statue", plinth, kit_.statue, placed({0, 2.9f, 0})), VISC_LOD_GENERATED);
    }

    void line_the_streets() {
        for (int side = 0; side < 4; ++side) {
            const glm::mat4 street = placed({}, 90.0f * side);
            for (const float x : {-17.0f, 6.0f}) add("Lamp", ground_, kit_.lamp, street * placed({x, 0, 21.4f}));
            for (const float x : {-7.0f, 15.0f}) add_tree(street * glm::vec4(x, 0, 20.8f, 1));
            add("Bench", ground_, kit_.bench, street * placed({between(3.5f, 8.5f), 0, 18.7f}));
            add("Barrel", ground_, kit_.barrel, street * placed({between(-9, -3), 0, 18.7f}));
        }
    }

    Town& town_;
    const Kit& kit_;
    std::mt19937 dice_;
    int32_t ground_ = kNone;
};

// Along the street that runs through the origin, looking about, and then round to face the door.
std::vector<Camera> make_walk() {
    constexpr int kSteps = 100;
    constexpr int kTurningSteps = 20;
    std::vector<Camera> walk;
    const auto add = [&](float x, float degrees_from_street) {
        const float angle = glm::radians(degrees_from_street);
        walk.push_back({{x, 1.7f, 0}, {std::cos(angle), 0.05f, std::sin(angle)}});
    };
    for (int step = 0; step < kSteps; ++step) {
        const float share = static_cast<float>(step) / kSteps;
        add(kBlockPitch * (1.4f * share - 0.9f), -40 * std::sin(glm::radians(540 * share)));
    }
    for (int step = 1; step <= kTurningSteps; ++step) add(kBlockPitch / 2, 90.0f * step / kTurningSteps);
    return walk;
}

} // namespace

Town make_town(uint32_t blocks) {
    if (blocks < 2 || blocks > kMostBlocks)
        throw UsageError("a town needs from 2 to " + std::to_string(kMostBlocks) + " blocks along each side");
    Town town;
    const Kit kit = make_kit(town.level);
    const int first = -static_cast<int>(blocks / 2);
    const int end = first + static_cast<int>(blocks);
    for (int z = first; z < end; ++z)
        for (int x = first; x < end; ++x) {
            Block block(town, kit, x, z);
            if (x == 0 && z == 0)
                block.fill_with_yard();
            else if ((x + 1 + 3 * (z + 1)) % 8 == 0)
                block.fill_with_park();
            else
                block.fill_with_houses();
        }
    town.walk = make_walk();
    return town;
}

glm::mat4 door_transform(float open) { return placed({-kDoorWidth / 2 - 0.3f, 0, 1.5f * kLotSize - 0.7f}, 100 * open); }

} // namespace visc::tools
