// Which objects occlude, and what cameras and lights make of them.
#include <cmath>

#include "support/catch.hpp"
#include "world.hpp"

using namespace test;

namespace {

Shape wall(uint32_t cuts = 1) { return quad(-5, 5, -5, 5, -10, cuts); }

// A camera with occlusion on, and a box that wall() would hide.
struct Street : World {
    Lens lens{*this, true};
    visc_id behind = add(Thing(kFarBox));

    // What the object does as an occluder, once it is checked against the fate of the box.
    std::string role_of(const Thing& thing) {
        const visc_id id = add(thing);
        lens.cull();
        std::string role = lens.role(id);
        CHECK(lens.reason(behind) == (role == "used" ? "hidden" : "drawn"));
        remove(id);
        return role;
    }
};

} // namespace

TEST_CASE_METHOD(Street, "occlusion is a setting of each camera, and off by default") {
    const visc_id front = add(wall());
    visc_camera_options options;
    visc_camera_options_init(&options, sizeof options);
    CHECK(options.flags == 0);
    const Lens plain(*this);
    CHECK(plain.cull().objects() == Ids{behind, front});
    CHECK(plain.role(front) == "occlusion_off");
    CHECK(lens.cull().objects() == Ids{front});

    const visc_picture* picture = nullptr;
    CHECK(visc_camera_get_picture(plain.camera, 0, &picture, nullptr) == VISC_ERROR_STATE);
    CHECK(visc_camera_get_picture(lens.camera, 1, &picture, nullptr) == VISC_ERROR_INDEX);
    lens.configure([](auto& changed) { changed.picture_width = 33, changed.picture_height = 21; });
    lens.cull();
    ok(visc_camera_get_picture(lens.camera, 0, &picture, &last_error));
    std::vector<float> depths(33 * 21);
    ok(visc_picture_read_depths(picture, depths.data(), depths.size(), &last_error));
    CHECK(depths[10 * 33 + 16] == Approx(10).epsilon(0.01));
    CHECK(std::isinf(depths[0]));
}

TEST_CASE_METHOD(Street, "each mode has its own conditions for occluding") {
    const visc_id simple = mesh(wall());
    const visc_id dense = mesh(wall(32));
    const auto always = [](Thing thing) { return thing.occluding(VISC_OCCLUDE_ALWAYS); };
    CHECK(role_of(Thing(simple)) == "used");
    CHECK(role_of(Thing(simple).occluding(VISC_OCCLUDE_NEVER)) == "never");
    CHECK(role_of(Thing(simple).with(VISC_OBJECT_MOVING)) == "moving");
    CHECK(role_of(always(Thing(simple).with(VISC_OBJECT_MOVING))) == "used");
    CHECK(role_of(Thing(simple).with(VISC_OBJECT_SKINNED)) == "skinned");
    CHECK(role_of(always(Thing(simple).with(VISC_OBJECT_SKINNED))) == "skinned");
    CHECK(role_of(Thing(simple).with(VISC_OBJECT_NEVER_CULLED)) == "used");
    CHECK(role_of(always(Thing(simple).at({0, 0, 30}))) == "outside");
    CHECK(role_of(always(Thing(visc_box{{-5, -5, -11}, {5, 5, -10}}))) == "no_mesh");

    CHECK(role_of(Thing(dense)) == "too_many_triangles");
    CHECK(role_of(always(Thing(dense))) == "used");
    lens.configure([](auto& options) { options.max_auto_triangles = 2048; });
    CHECK(role_of(Thing(dense)) == "used");

    // The wall's sphere has radius 7.07, at distance 10.
    lens.configure([](auto& options) { options.min_occluder_size = 0.70F; });
    CHECK(role_of(Thing(simple)) == "used");
    lens.configure([](auto& options) { options.min_occluder_size = 0.71F, options.lod_bias = 10; });
    CHECK(role_of(Thing(simple)) == "too_small");
    CHECK(role_of(always(Thing(simple))) == "used");
}

TEST_CASE_METHOD(Street, "what is not drawn solid hides nothing") {
    const Thing solid = Thing(mesh(wall())).occluding(VISC_OCCLUDE_ALWAYS);
    CHECK(role_of(Thing(solid).with(VISC_OBJECT_NOT_SOLID)) == "not_solid");
    CHECK(role_of(Thing(solid).with(VISC_OBJECT_DISABLED)) == "not_drawn");
    CHECK(role_of(Thing(solid).under(add(Thing().with(VISC_OBJECT_DISABLED)))) == "not_drawn");
    CHECK(role_of(Thing(solid).shadow(VISC_SHADOW_ONLY)) == "not_drawn");
    lens.configure([](auto& options) { options.layers = 1; });
    CHECK(role_of(Thing(solid).on(2)) == "not_drawn");

    const auto group_with = [&](float radius, float cross_fade) {
        visc_lod_options options = lod(radius);
        options.sphere.center[2] = -10;
        options.cross_fade = cross_fade;
        const visc_id group = add_group(Thing(), options);
        add(Thing(kUnitBox).under(group).named("LOD0"));
        add(Thing(kUnitBox).under(group).named("LOD1"));
        return group;
    };
    CHECK(role_of(Thing(solid).under(group_with(0.05F, 0))) == "not_drawn");
    CHECK(role_of(Thing(solid).under(group_with(5, 0)).named("LOD1")) == "not_drawn");
    CHECK(role_of(Thing(solid).under(group_with(4, 0.1F)).named("LOD0")) == "fading");
    CHECK(role_of(Thing(solid).under(group_with(4, 0.1F)).named("LOD1")) == "fading");
    CHECK(role_of(Thing(solid).under(group_with(0.1F, 0.1F))) == "fading");
    // It is drawn whole on both sides of the fade.
    CHECK(role_of(Thing(solid).under(group_with(4, 0.1F))) == "used");
}

TEST_CASE_METHOD(Street, "each part of a model is tested, and only the solid ones occlude") {
    const visc_id house = add(Thing());
    const visc_id frame = add(Thing(mesh(quad(1, 9, -5, 5, -10))).under(house));
    const visc_id glass = add(Thing(mesh(quad(-1, 1, -5, 5, -10))).under(house).with(VISC_OBJECT_NOT_SOLID));
    add(Thing(mesh(quad(6, 7, -1, 1, -12))).under(house).with(VISC_OBJECT_NOT_SOLID));
    CHECK(lens.cull().objects() == Ids{behind, frame, glass});
}

TEST_CASE_METHOD(Street, "a door that opens, or a wall made during play, is right in the same frame") {
    CHECK(lens.cull().objects() == Ids{behind});
    const visc_id hinge = add(Thing());
    const visc_id door = add(Thing(mesh(wall())).under(hinge));
    CHECK(lens.cull().objects() == Ids{door});
    move(hinge, placed({8, 0, 0}));
    CHECK(lens.cull().objects() == Ids{behind, door});
    move(hinge, placed({}));
    CHECK(lens.cull().objects() == Ids{door});
    remove(hinge);
    CHECK(lens.cull().objects() == Ids{behind});
}

TEST_CASE_METHOD(Street, "an object occludes with the level that is drawn") {
    Shape ridge;
    for (uint32_t i = 0; i < 5; ++i) {
        const float x = float(i) * 4 - 8;
        ridge.positions.insert(ridge.positions.end(), {{x, -10, -10}, {x, i == 2 ? -2.0F : 2.0F, -10}});
        if (i > 0)
            ridge.indices.insert(ridge.indices.end(), {2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 2, 2 * i + 1, 2 * i - 1});
    }
    const visc_id group = add_group(Thing(), lod(0));
    const visc_id fine = add(Thing(mesh(ridge)).under(group).named("Ridge_LOD0"));
    const visc_id coarse = add(Thing(mesh(quad(-8, 8, -10, 2, -10))).under(group).named("Ridge_LOD1"));
    CHECK(lens.cull().objects() == Ids{behind, fine});
    configure([](auto& options) { options.preview_level = 1; });
    CHECK(lens.cull().objects() == Ids{coarse});
}

TEST_CASE_METHOD(Street, "a generated level counts as an occluder with its own triangles") {
    const visc_id rock = add_group(Thing(mesh(ball(24))).at({0, 0, -10}, 2), lod(0, VISC_LOD_GENERATED));
    const Lists lists = lens.cull();
    REQUIRE(lists.objects() == Ids{rock});
    REQUIRE(lists.uploads.size() == 1);
    CHECK(lens.stats().occluder_triangles == lists.uploads[0].triangle_count);
    configure([](auto& options) { options.flags = VISC_SCENE_DEFER_LEVELS; });
    lens.cull();
    CHECK(lens.role(rock) == "too_many_triangles");
}

TEST_CASE_METHOD(Street, "a stand-in occludes for its object, unless that reaches the near plane") {
    const visc_id inner = mesh(wall());
    const visc_id dense = mesh(wall(32));
    constexpr visc_box kClear = {{-6, -6, -11}, {6, 6, -9}};
    constexpr visc_box kReaching = {{-6, -6, -11}, {6, 6, -0.05F}};
    const auto posed = [&](const visc_box& box, uint32_t flags) {
        Thing thing = Thing(box).standing_in(inner).with(flags);
        thing.mesh = dense;
        return thing;
    };
    CHECK(role_of(Thing(dense).standing_in(inner)) == "used");
    CHECK(role_of(Thing(kClear).standing_in(inner)) == "used");
    CHECK(role_of(Thing(kReaching).standing_in(inner)) == "near_plane");
    CHECK(role_of(Thing().standing_in(inner)) == "not_drawn");
    CHECK(role_of(posed(kReaching, 0)) == "near_plane");
    CHECK(role_of(posed(kReaching, 0).occluding(VISC_OCCLUDE_ALWAYS)) == "used");
    CHECK(role_of(posed(kClear, VISC_OBJECT_SKINNED)) == "skinned");
    CHECK(role_of(posed(kClear, VISC_OBJECT_SKINNED).occluding(VISC_OCCLUDE_ALWAYS)) == "used");
    CHECK(role_of(posed(kReaching, VISC_OBJECT_SKINNED).occluding(VISC_OCCLUDE_ALWAYS)) == "near_plane");
    CHECK(role_of(posed(kClear, VISC_OBJECT_NOT_SOLID)) == "not_solid");
}

TEST_CASE_METHOD(Street, "the budget goes to the biggest, passes over what does not fit, and breaks ties by age") {
    const auto panel = [&](float x, float y, float half, uint32_t cuts) {
        return add(Thing(mesh(quad(-half, half, -half, half, 0, cuts))).at({x, y, -10}));
    };
    remove(panel(0, 0, 1, 1)); // so that slots are not in order of age
    const visc_id spare = panel(0, 0, 1, 1);
    const visc_id older = panel(8, 5, 1, 1);
    remove(spare);
    const visc_id younger = panel(-8, 5, 1, 1);
    const visc_id middling = panel(8, -5, 2, 2);
    const visc_id biggest = panel(-8, -5, 3, 3);
    lens.configure([](auto& options) { options.triangle_budget = 18 + 3; });
    lens.cull();
    CHECK(lens.role(biggest) == "used");
    CHECK(lens.role(middling) == "over_budget");
    CHECK(lens.role(older) == "used");
    CHECK(lens.role(younger) == "over_budget");
    CHECK(lens.stats().occluders == 2);
    CHECK(lens.stats().occluder_triangles == 20);
    CHECK(lens.stats().occluders_over_budget == 2);
}

TEST_CASE_METHOD(Street, "occluders whose spheres hold the eye are still ranked by size") {
    const visc_id smaller = add(quad(-10, 10, -10, 10, -10));
    const visc_id larger = add(quad(-30, 30, -30, 30, -12));
    lens.configure([](auto& options) { options.triangle_budget = 2; });
    lens.cull();
    CHECK(lens.role(larger) == "used");
    CHECK(lens.role(smaller) == "over_budget");
}

TEST_CASE_METHOD(Street, "the budget of a hidden occluder goes to the next biggest") {
    const visc_id front = add(quad(2, 14, -6, 6, -10));
    const visc_id covered = add(quad(6, 20, -7, 7, -20));
    const visc_id small = add(quad(-1, 1, -1, 1, -10));
    lens.configure([](auto& options) { options.triangle_budget = 4; });
    CHECK(lens.cull().objects() == Ids{front, small});
    CHECK(lens.role(covered) == "hidden");
    CHECK(lens.stats().occluder_triangles == 4);
}

TEST_CASE_METHOD(Street, "an object that is never culled, or has no bounds, is always listed") {
    const visc_id front = add(wall());
    const visc_id hidden = add(Thing(kFarBox).with(VISC_OBJECT_NEVER_CULLED));
    const visc_id outside = add(Thing(kUnitBox).at({0, 0, 50}).under(hidden));
    const visc_id unposed = add(Thing(mesh(cube(1))).at({0, 0, 50}).with(VISC_OBJECT_SKINNED));
    const visc_id unknown = add(Thing(visc_box{{0, 0, NAN}, {1, 1, -20}}));
    const visc_id endless = add(Thing(visc_box{{0, 0, -INFINITY}, {1, 1, -20}}));
    const visc_id overflowing = add(Thing(mesh(cube(1))).at({}, 1e30F).under(add(Thing().at({}, 1e30F))));
    CHECK(lens.cull().objects() == Ids{front, hidden, outside, unposed, unknown, endless, overflowing});
}

TEST_CASE_METHOD(Street, "joining still objects closes their seam while both stay, and never a slit") {
    const visc_id left = add(Thing(mesh(quad(-30, 0.01F, -30, 30, -10))).with(VISC_OBJECT_STILL));
    const visc_id right = add(Thing(mesh(quad(0.01F, 30, -30, 30, -10))).with(VISC_OBJECT_STILL));
    ok(visc_scene_join_still(scene, 0, &last_error));
    CHECK(info(left).joined);
    SECTION("both stay") { CHECK(lens.cull().objects() == Ids{left, right}); }
    SECTION("one is set again, unchanged") {
        set(right, get(right));
        CHECK(lens.cull().objects() == Ids{left, right});
    }
    SECTION("one moves a little") {
        move(right, placed({0.04F, 0, 0}));
        CHECK(!info(right).joined);
        CHECK(lens.cull().objects() == Ids{behind, left, right});
        ok(visc_scene_join_still(scene, 0, &last_error));
        CHECK(lens.cull().objects() == Ids{behind, left, right});
    }
    SECTION("one gets a narrower mesh") {
        set(right, Thing(mesh(quad(0.05F, 30, -30, 30, -10))).with(VISC_OBJECT_STILL));
        CHECK(lens.cull().objects() == Ids{behind, left, right});
    }
    SECTION("one turns to glass") {
        set(right, get(right).with(VISC_OBJECT_NOT_SOLID));
        CHECK(lens.cull().objects() == Ids{behind, left, right});
    }
    SECTION("one is replaced") {
        remove(right);
        const visc_id other = add(quad(0.05F, 30, -30, 30, -10));
        CHECK(lens.cull().objects() == Ids{behind, left, other});
    }
}

TEST_CASE("a stereo camera lists what either eye may see, at one level") {
    const World world;
    const Lens lens(world, true);
    const visc_view left = view_from({-0.032F, 0, 0});
    const visc_view right = view_from({0.032F, 0, 0});
    const visc_id edge = world.add(quad(-5, 0.02F, -1, 1, -0.5F));
    const visc_id past = world.add(Thing(visc_box{{-0.1F, -0.1F, -10.1F}, {0.1F, 0.1F, -10}}));
    world.add(Thing(kUnitBox).at({-5, 0, -10}));
    CHECK(lens.cull(left).objects() == Ids{edge});
    CHECK(lens.cull_stereo(left, right).objects() == Ids{edge, past});
    CHECK(lens.cull_stereo(right, left).objects() == Ids{edge, past});

    const visc_id rock = world.add_group(Thing(kUnitBox).at({2.5F, 0, 0}), lod(1, VISC_LOD_GENERATED));
    lens.cull(left);
    CHECK(lens.level_for(rock) == 1);
    lens.cull_stereo(left, right);
    CHECK(lens.level_for(rock) == 0);
}

TEST_CASE("an orthographic camera occludes too") {
    const World world;
    const Lens lens(world, true);
    const visc_id slope = world.add(Shape{{{-8, -8, -10}, {8, -8, -10}, {0, 8, 6}}, {0, 1, 2}});
    world.add(Thing(visc_box{{-0.5F, -5, -21}, {0.5F, -4, -20}}));
    const visc_id past_clipped_tip = world.add(Thing(visc_box{{-0.5F, 3, -21}, {0.5F, 4, -20}}));
    CHECK(lens.cull(orthographic_from({}, 9)).objects() == Ids{slope, past_clipped_tip});
}

TEST_CASE_METHOD(Street, "being hidden or outside does not stop a shadow, but being too small does") {
    const visc_id front = add(Thing(mesh(wall())).shadow(VISC_SHADOW_NONE));
    const visc_id outside = add(Thing(kUnitBox).at({0, 0, 50}));
    const visc_id proxy = add(Thing(kUnitBox).at({0, 0, -5}).shadow(VISC_SHADOW_ONLY));
    add(Thing(kUnitBox).at({0, 0, -5}).with(VISC_OBJECT_DISABLED));
    add_group(Thing(kUnitBox).at({0, 0, -200}), lod());
    CHECK(lens.cull().objects() == Ids{front});
    CHECK(lens.casters().objects() == Ids{behind, outside, proxy});
    CHECK(lens.reason(proxy) == "disabled");
}

TEST_CASE("a light culls its viewer's casters, at the viewer's levels") {
    const World world;
    const Lens viewer(world);
    const Lens light(world, true);
    const visc_id group = world.add_group(Thing().at({0, 0, -2}), lod());
    const visc_id fine = world.add(Thing(kUnitBox).under(group).named("_LOD0"));
    world.add(Thing(kUnitBox).under(group).named("_LOD3"));
    const visc_view spot = view_from({0, 0, 198});
    viewer.cull();
    CHECK(viewer.casters().objects() == Ids{fine});
    CHECK(light.cull_light(viewer, spot).objects() == Ids{fine});
    CHECK(light.cull_light(viewer, view_from({0, 0, 198}, 180)).objects().empty());
    viewer.cull(view_from({0, 0, 50}));
    CHECK(light.level_for(group) == 0);

    const visc_id roof = world.add(quad(-20, 20, -20, 20, 150));
    viewer.cull();
    CHECK(light.cull_light(viewer, spot).objects() == Ids{roof});
    world.set(roof, world.get(roof).shadow(VISC_SHADOW_NONE));
    viewer.cull();
    CHECK(light.cull_light(viewer, spot).objects() == Ids{fine});
    world.set(roof, world.get(roof).shadow(VISC_SHADOW_ONLY).on(2));
    viewer.configure([](auto& options) { options.layers = 1; });
    viewer.cull();
    CHECK(light.cull_light(viewer, spot).objects() == Ids{fine});
}

TEST_CASE("depth clamp keeps casters short of a light's near plane") {
    const World world;
    const Lens viewer(world);
    const Lens light(world, GENERATE(false, true));
    const visc_id tower = world.add(Thing(kUnitBox).at({0, 0, 30}));
    world.add(Thing(kUnitBox).at({100, 0, 30}));
    const visc_id ground = world.add(wall());
    visc_view sun = orthographic_from({}, 10);
    viewer.cull();
    CHECK(light.cull_light(viewer, sun).objects() == Ids{ground});
    sun.flags |= VISC_VIEW_DEPTH_CLAMP;
    CHECK(light.cull_light(viewer, sun).objects() == Ids{tower, ground});
}

TEST_CASE("a light needs a viewer that has culled this scene as it is") {
    const World world;
    const World other;
    const Lens viewer(world);
    const Lens light(world);
    const Lens stranger(other);
    const visc_view view = view_from();
    auto frame = sized<visc_frame>();
    const auto cull = [&](const Lens& lit, const Lens& by) {
        return visc_camera_cull_light(lit.camera, by.camera, &view, nullptr, &frame, nullptr);
    };
    CHECK(cull(light, viewer) == VISC_ERROR_STATE);
    viewer.cull();
    stranger.cull();
    CHECK(cull(light, stranger) == VISC_ERROR_ARGUMENT);
    CHECK(cull(light, light) == VISC_ERROR_ARGUMENT);
    CHECK(cull(light, viewer) == VISC_OK);
    CHECK(cull(Lens(world), light) == VISC_ERROR_STATE);
    world.add(Thing());
    CHECK(cull(light, viewer) == VISC_ERROR_STATE);
}

TEST_CASE_METHOD(Street, "each object gets the first reason that applies, and the statistics add up") {
    const visc_id twelve = mesh(cube(0.5F));
    const visc_id front = add(wall());
    const visc_id tiny = add_group(Thing(twelve).at({0, 0, 500}), lod());
    const visc_id off = add(Thing(twelve).under(tiny).with(VISC_OBJECT_DISABLED));
    const visc_id group = add_group(Thing().at({0, 0, 5}), lod());
    const visc_id fine = add(Thing(mesh(ball(4))).under(group).named("LOD0"));
    const visc_id coarse = add(Thing(twelve).under(group).named("LOD1"));
    const visc_id extra = add(Thing(twelve).under(group).named("LOD4"));
    Thing counted(kFarBox);
    counted.triangle_count = 1000;
    set(behind, counted);
    lens.cull();
    CHECK(lens.reason(off) == "disabled");
    CHECK(lens.reason(tiny) == "too_small");
    CHECK(lens.result(tiny).level == VISC_LEVEL_NONE);
    CHECK(lens.reason(fine) == "other_level");
    CHECK(lens.reason(extra) == "other_level");
    CHECK(lens.reason(coarse) == "outside");
    CHECK(lens.result(coarse).level == 1);
    CHECK(lens.reason(behind) == "hidden");
    CHECK(lens.reason(front) == "drawn");
    CHECK(lens.result(front).occluder_size == Approx(std::sqrt(0.5)));
    CHECK(lens.reason(group) == "empty");

    const visc_stats stats = lens.stats();
    CHECK(std::vector<uint32_t>{stats.objects, stats.drawn, stats.disabled, stats.too_small, stats.other_level,
                                stats.outside, stats.hidden,
                                stats.left_out} == std::vector<uint32_t>{7, 1, 1, 1, 2, 1, 1, 1});
    CHECK(stats.triangles_full == 2 + 12 + 48 + 1000);
    CHECK(stats.triangles_drawn == 2);
    CHECK(stats.triangles_saved == 12 + 48 + 1000);
    CHECK(stats.triangles_hidden == 1000);
}
