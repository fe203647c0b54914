// Levels of detail: the plain functions, and groups of children.
#include <cfloat>
#include <cmath>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "world.hpp"

using namespace test;

namespace {

float measure(const visc_view& view, visc_sphere sphere, float bias = 1) {
    float share = 0;
    ok(visc_lod_measure(&view, bias, &sphere, 1, 0, &share, &last_error));
    return share;
}

visc_lod_choice choose(float share, const visc_lod_options& options = lod(), uint32_t mask = 0xF,
                       int32_t last = VISC_LEVEL_AUTO) {
    visc_lod_choice choice{last, last, 1};
    ok(visc_lod_choose(&options, mask, &share, 1, 0, &choice, &last_error));
    return choice;
}

// A group of radius 1 at the origin, seen from along +Z.
struct Rock : World {
    Lens lens{*this};
    visc_id group = add_group(Thing(), lod());

    visc_id child(const char* name) const { return add(Thing(kUnitBox).under(group).named(name)); }
    Ids seen_from(float distance) const { return lens.cull(view_from({0, 0, distance})).objects(); }
    void regroup(const visc_lod_options& options) const {
        ok(visc_scene_set_group(scene, group, &options, &last_error));
    }
};

} // namespace

TEST_CASE("a share is the part of the view's height that a sphere spans") {
    const visc_sphere sphere{{0, 0, -10}, 1};
    CHECK(measure(view_from(), sphere) == Approx(0.1));
    CHECK(measure(view_from(), sphere, 2) == Approx(0.2));
    CHECK(measure(view_from({}, 0, 10), sphere) == Approx(1.143).epsilon(1e-4));
    CHECK(measure(orthographic_from({}, 5), sphere) == Approx(0.2));
    CHECK(measure(view_from({0, 0, -9.5F}), sphere, 0.001F) == FLT_MAX);

    const visc_view view = view_from();
    const visc_sphere spheres[] = {sphere, {{NAN, 0, 0}, 1}};
    float shares[2] = {};
    CHECK(visc_lod_measure(&view, 1, spheres, 2, 0, shares, nullptr) == VISC_ERROR_NOT_FINITE);
    CHECK(shares[0] == FLT_MAX);
    CHECK(visc_lod_measure(&view, 0, spheres, 1, 0, shares, nullptr) == VISC_ERROR_ARGUMENT);
}

TEST_CASE("a level is drawn strictly below its threshold") {
    const std::pair<float, int32_t> steps[] = {{0.4F, 1}, {0.15F, 2}, {0.05F, 3}, {0.01F, VISC_LEVEL_NONE}};
    int32_t above = 0;
    for (const auto& [threshold, level] : steps) {
        CHECK(choose(threshold).level == above);
        CHECK(choose(std::nextafter(threshold, 0.0F)).level == level);
        above = level;
    }
    CHECK(choose(NAN).level == 0);
    visc_lod_options options = lod();
    options.cull_below = 0;
    CHECK(choose(0, options).level == 3);
    options.cull_below = 0.2F;
    CHECK(choose(0.21F, options).level == 1);
    CHECK(choose(0.19F, options).level == VISC_LEVEL_NONE);
}

TEST_CASE("a missing level is skipped for the nearest finer one, or the finest there is") {
    CHECK(choose(0.2F, lod(), 0b0101).level == 0);
    CHECK(choose(0.1F, lod(), 0b0101).level == 2);
    CHECK(choose(0.02F, lod(), 0b0101).level == 2);
    CHECK(choose(0.9F, lod(), 0b1100).level == 2);
    CHECK(choose(0.001F, lod(), 0b0001).level == VISC_LEVEL_NONE);
}

TEST_CASE("settings that make no sense are refused") {
    const auto status_with = [](const std::function<void(visc_lod_options&)>& change, uint32_t mask = 1) {
        visc_lod_options options = lod();
        change(options);
        return visc_lod_choose(&options, mask, nullptr, 0, 0, nullptr, nullptr);
    };
    CHECK(status_with([](auto&) {}) == VISC_OK);
    CHECK(status_with([](auto&) {}, 0) == VISC_ERROR_ARGUMENT);
    CHECK(status_with([](auto& o) { o.below[2] = 0.5F; }) == VISC_ERROR_ARGUMENT);
    CHECK(status_with([](auto& o) { o.cull_below = NAN; }) == VISC_ERROR_NOT_FINITE);
    CHECK(status_with([](auto& o) { o.hysteresis = 1; }) == VISC_ERROR_ARGUMENT);
    CHECK(status_with([](auto& o) { o.sphere.radius = -1; }) == VISC_ERROR_ARGUMENT);
    CHECK(status_with([](auto& o) { o.source = VISC_LOD_GENERATED, o.level_count = 1; }) == VISC_ERROR_ARGUMENT);
    CHECK(status_with([](auto& o) { o.source = VISC_LOD_GENERATED, o.level_count = 5; }) == VISC_ERROR_ARGUMENT);
}

TEST_CASE("names are read as tools write them") {
    const std::pair<const char*, int32_t> names[] = {
        {"Rock_LOD0", 0},  {"rock_lod1", 1},    {"Rock_LOD1.001", 1},
        {"LOD_1", 1},      {"LOD 2", 2},        {"Rock.LOD3", 3},
        {"Rock_LOD03", 3}, {"Rock_LOD12", 12},  {"Rock_LOD99999999999", 32767},
        {"", -1},          {"1", -1},           {".001", -1},
        {"Rock_LOD", -1},  {"LOD_Group_1", -1}, {"Rock_LOD1_old", -1},
        {"Clod1", -1},     {"Rock_LOD.001", -1}};
    for (const auto& [name, level] : names) {
        INFO(name);
        CHECK(visc_lod_level_from_name(name) == level);
    }
    CHECK(visc_lod_level_from_name(nullptr) == VISC_LEVEL_NONE);
}

TEST_CASE("cross-fade weights change smoothly, even where bands would overlap") {
    visc_lod_options options = lod();
    options.cross_fade = GENERATE(0.1F, 0.9F);
    CHECK(choose(0.4F, options).weight == 0.5F);
    CHECK(choose(0.4F, options).next_level == 1);
    const auto coarseness = [](int32_t level) { return level < 0 ? 4.0F : float(level); };
    float last = 0;
    float largest_step = 0;
    float least_step = 0;
    for (int step = 0; step < 8000; ++step) {
        const visc_lod_choice choice = choose(std::exp(float(-step) / 1000), options);
        const float blend =
            coarseness(choice.level) * choice.weight + coarseness(choice.next_level) * (1 - choice.weight);
        largest_step = std::max(largest_step, blend - last);
        least_step = std::min(least_step, blend - last);
        last = blend;
    }
    CHECK(last == 4);
    CHECK(largest_step < 0.01F);
    CHECK(least_step > -1e-5F);
}

TEST_CASE("hysteresis holds a level until the share is well past a threshold") {
    visc_lod_options options = lod();
    options.hysteresis = 0.1F;
    CHECK(choose(0.39F, options, 0xF).level == 1);
    CHECK(choose(0.37F, options, 0xF, 0).level == 0);
    CHECK(choose(0.35F, options, 0xF, 0).level == 1);
    CHECK(choose(0.43F, options, 0xF, 1).level == 1);
    CHECK(choose(0.45F, options, 0xF, 1).level == 0);
    CHECK(choose(0.0105F, options, 0xF, VISC_LEVEL_NONE).level == VISC_LEVEL_NONE);
    CHECK(choose(0.0095F, options, 0xF, 3).level == 3);
    CHECK(choose(0.02F, options, 0xF, 0).level == 3);
}

TEST_CASE_METHOD(Rock, "each camera gets its own level, from its view and both biases") {
    const Ids levels = {child("a_LOD0"), child("a_LOD1"), child("a_LOD2"), child("a_LOD3")};
    const Lens near(*this);
    CHECK(seen_from(10) == Ids{levels[2]});
    CHECK(near.cull(view_from({0, 0, 10}, 0, 10)).objects() == Ids{levels[0]});
    CHECK(lens.level_for(group) == 2);
    CHECK(near.level_for(group) == 0);
    CHECK(near.cull(orthographic_from({0, 0, 900}, 5)).objects() == Ids{levels[1]});
    CHECK(seen_from(99) == Ids{levels[3]});
    CHECK(seen_from(101).empty());
    CHECK(lens.level_for(group) == -1);

    configure([](auto& options) { options.lod_bias = 2; });
    CHECK(seen_from(10) == Ids{levels[1]});
    CHECK(seen_from(199) == Ids{levels[3]});
    CHECK(seen_from(201).empty());
    lens.configure([](auto& options) { options.lod_bias = 3; });
    CHECK(seen_from(10) == Ids{levels[0]});
    CHECK(lens.group(group).share == Approx(0.1));
    CHECK(lens.group(group).biased_share == Approx(0.6));
}

TEST_CASE_METHOD(Rock, "turning the camera changes nothing") {
    child("LOD0");
    child("LOD1");
    for (int degrees = 0; degrees <= 45; degrees += 5) {
        lens.cull(view_from({0, 0, 3}, float(degrees)));
        CHECK(lens.group(group).share == Approx(1.0 / 3));
        CHECK(lens.level_for(group) == 1);
    }
}

TEST_CASE_METHOD(Rock, "with the eye inside the sphere the level is the finest") {
    const visc_id fine = child("LOD0");
    child("LOD1");
    regroup(lod(50));
    configure([](auto& options) { options.lod_bias = 0.001F; });
    CHECK(seen_from(0) == Ids{fine});
    CHECK(lens.cull(view_from({0, 0, 49}, 0, 150)).objects() == Ids{fine});
    CHECK(lens.group(group).biased_share == FLT_MAX);
}

TEST_CASE_METHOD(Rock, "levels with different bounds switch together") {
    regroup(lod(4));
    add(Thing(kUnitBox).under(group).named("LOD0").at({0, 0, -0.2F}));
    add(Thing(kUnitBox).under(group).named("LOD1").at({0, 0, 0.2F}));
    for (int step = -6; step <= 6; ++step) CHECK(seen_from(10 + float(step) / 20).size() == 1);
}

TEST_CASE_METHOD(Rock, "hysteresis stops flicker, for each camera by itself") {
    child("LOD0");
    child("LOD1");
    visc_lod_options options = lod();
    options.hysteresis = 0.1F;
    regroup(options);
    const Lens other(*this);
    for (int frame = 0; frame < 100; ++frame) {
        lens.cull(view_from({0, 0, frame % 2 ? 2.51F : 2.49F}, frame % 3 ? 0.0F : 180.0F));
        other.cull(view_from({0, 0, frame % 2 ? 2.49F : 2.51F}));
        REQUIRE(lens.level_for(group) == 0);
        REQUIRE(other.level_for(group) == 1);
        move(group, placed({}));
    }
    // A new group in the same slot starts afresh.
    ok(visc_scene_remove_group(scene, group, &last_error));
    regroup(options);
    seen_from(2.51F);
    CHECK(lens.level_for(group) == 1);
}

TEST_CASE_METHOD(Rock, "a cross-fade lists both levels, with weights that add up") {
    const Ids all = {child("LOD0"), child("LOD1"), child("Sign")};
    visc_lod_options options = lod();
    options.cross_fade = 0.1F;
    regroup(options);
    const Lists lists = lens.cull(view_from({0, 0, 1 / 0.42F}));
    REQUIRE(lists.objects() == all);
    CHECK(lists.draws[0].weight == Approx(0.75));
    CHECK(lists.draws[0].flags == 0);
    CHECK(lists.draws[1].weight == Approx(0.25));
    CHECK(lists.draws[1].flags == VISC_DRAW_COARSER);
    CHECK(lists.draws[2].weight == 1);
    const Lists leaving = lens.cull(view_from({0, 0, 1 / 0.0095F}));
    REQUIRE(leaving.objects() == Ids{all[1], all[2]});
    CHECK(leaving.draws[1].weight == Approx(0.25).epsilon(1e-3));
}

TEST_CASE_METHOD(Rock, "a level takes in what lies under it, and the unnamed are drawn at every level") {
    const visc_id fine = add(Thing().under(group).named("LOD_0"));
    const visc_id part = add(Thing(kUnitBox).under(fine).named("Trunk"));
    const visc_id coarse = add(Thing(kUnitBox).under(add(Thing().under(group))).named("Tree_lod2.004"));
    const visc_id sign = child(nullptr);
    add(Thing().under(group).named("Empty_LOD3"));
    CHECK(seen_from(2) == Ids{part, sign});
    CHECK(seen_from(5) == Ids{part, sign});
    CHECK(seen_from(50) == Ids{coarse, sign});
    CHECK(seen_from(500).empty());
    CHECK(group_info(group).level_mask == 0b101);
    CHECK(group_info(group).shared_objects == 1);
    CHECK(group_objects(group, 2) == Ids{coarse, sign});
    CHECK(group_objects(group, 1).empty());
    CHECK(info(part).group == group);
    CHECK(info(part).level == 0);
}

TEST_CASE_METHOD(Rock, "the group's own mesh is level 0 only while nothing is named so") {
    set(group, Thing(mesh(cube(0.5F))));
    const visc_id coarse = child("Rock_LOD1");
    const visc_id sign = child("Sign");
    CHECK(seen_from(2) == Ids{group, sign});
    CHECK(seen_from(5) == Ids{coarse, sign});
    const visc_id fine = child("Rock_LOD0");
    CHECK(seen_from(2) == Ids{group, sign, fine});
    CHECK(seen_from(5) == Ids{group, coarse, sign});
    CHECK(group_info(group).triangles[1] == 12);
    remove(fine);
    CHECK(seen_from(5) == Ids{coarse, sign});
}

TEST_CASE_METHOD(Rock, "renaming and moving in the tree show in the next frame") {
    const visc_id fine = child("LOD0");
    const visc_id other = child("LOD1");
    CHECK(seen_from(5) == Ids{other});
    set(other, get(other).named("LOD2"));
    CHECK(seen_from(5) == Ids{fine});
    CHECK(seen_from(10) == Ids{other});
    set(other, get(other).under(0));
    CHECK(seen_from(10) == Ids{fine, other});
    set(other, get(other).under(fine));
    CHECK(seen_from(10) == Ids{other});
    ok(visc_scene_remove_group(scene, group, &last_error));
    CHECK(seen_from(500) == Ids{fine, other});
}

TEST_CASE_METHOD(Rock, "a level can be given directly, and one past the last is left out") {
    Thing thing = Thing(kUnitBox).under(group).named("LOD0");
    const visc_id fine = add(thing);
    thing.level = 1;
    const visc_id coarse = add(thing);
    thing.level = VISC_LEVEL_NONE;
    const visc_id shared = add(thing);
    const visc_id extra = child("LOD4");
    CHECK(seen_from(2) == Ids{fine, shared});
    CHECK(seen_from(90) == Ids{coarse, shared});
    CHECK(group_info(group).left_out_objects == 1);
    CHECK(group_objects(group, VISC_LEVEL_NONE) == Ids{extra});
}

TEST_CASE_METHOD(Rock, "a group governs its subtree down to the next group") {
    const visc_id fine = child("LOD0");
    const visc_id coarse = child("LOD1");
    const visc_id inner = add_group(Thing().under(fine), lod(100));
    const visc_id inner_fine = add(Thing(kUnitBox).under(inner).named("LOD0"));
    add(Thing(kUnitBox).under(inner).named("LOD2"));
    CHECK(seen_from(10) == Ids{coarse, inner_fine});
    CHECK(group_info(group).level_mask == 0b11);
    CHECK(info(inner_fine).group == inner);
}

TEST_CASE_METHOD(Rock, "preview forces a level, and like the never-culled flag overrides Cull Below") {
    const visc_id fine = child("LOD0");
    const visc_id coarse = child("LOD2");
    const auto preview = [&](int32_t level) { configure([=](auto& options) { options.preview_level = level; }); };
    preview(1);
    CHECK(seen_from(500) == Ids{fine});
    preview(7);
    CHECK(seen_from(2) == Ids{coarse});
    preview(VISC_LEVEL_AUTO);
    CHECK(seen_from(500).empty());
    set(group, get(group).with(VISC_OBJECT_NEVER_CULLED));
    CHECK(seen_from(500) == Ids{coarse});
    CHECK(lens.level_for(group) == 2);
}

TEST_CASE_METHOD(Rock, "the sphere follows transforms by their largest scale") {
    visc_lod_options options = lod(2);
    options.sphere.center[0] = 1;
    regroup(options);
    Matrix stretched = placed({0, 7, 0});
    stretched[0] = -2;
    stretched[10] = 3;
    move(group, stretched);
    const visc_sphere sphere = group_info(group).sphere;
    CHECK(Point{sphere.center[0], sphere.center[1], sphere.center[2]} == Point{-2, 7, 0});
    CHECK(sphere.radius == 6);
}

TEST_CASE_METHOD(Rock, "a sphere is fitted to the vertices of all levels, or to boxes") {
    regroup(lod(0));
    const visc_id round = mesh(ball(8));
    add(Thing(round).under(group).named("LOD0"));
    CHECK(group_info(group).sphere.radius == Approx(1));
    const visc_id coarse = add(Thing(round).under(group).named("LOD1").at({4, 0, 0}));
    CHECK(group_info(group).sphere.radius == Approx(3));
    move(coarse, placed({0, 8, 0}));
    CHECK(group_info(group).sphere.center[1] == Approx(4));
    set(coarse, Thing(kUnitBox).under(group).at({}, 4));
    CHECK(group_info(group).sphere.radius == Approx(std::sqrt(12.0)));
}

TEST_CASE("a fitted sphere holds every vertex, and is close to the smallest") {
    Random random(5);
    for (int round = 0; round < 30; ++round) {
        // Four points on the unit sphere surround its centre, so no smaller sphere holds the cloud.
        const float third = std::sqrt(1.0F / 3);
        std::vector<Point> cloud = {
            {third, third, third}, {third, -third, -third}, {-third, third, -third}, {-third, -third, third}};
        while (cloud.size() < 60)
            cloud.push_back(
                {float(random.uniform(0, 0.57)), float(random.uniform(-0.57, 0.57)), float(random.uniform(0, 0.57))});
        const World world;
        const visc_id group = world.add_group(Thing(), lod(0));
        const auto yaw = float(random.uniform(0, 360));
        const uint32_t parts = 1 + random.below(2);
        for (uint32_t part = 0; part < parts; ++part) {
            Shape shape{cloud, {}};
            for (uint32_t i = part; i < cloud.size(); i += parts) shape.indices.push_back(i);
            world.add(Thing(world.mesh(shape)).under(group).at({}, 1, yaw));
        }
        const visc_sphere sphere = world.group_info(group).sphere;
        CHECK(sphere.radius < 1.06F);
        const Matrix m = placed({}, 1, yaw);
        float farthest = 0;
        for (const Point& p : cloud)
            farthest =
                std::max(farthest, std::hypot(m[0] * p[0] + m[8] * p[2] - sphere.center[0], p[1] - sphere.center[1],
                                              m[2] * p[0] + m[10] * p[2] - sphere.center[2]));
        CHECK(farthest <= sphere.radius * 1.0001F);
    }
}
