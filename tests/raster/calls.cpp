// The calls themselves: errors, memory and what can be read back.
#include <string>

#include "raster/random_world.hpp"
#include "support/catch.hpp"
#include "support/test_allocator.hpp"

using namespace test;

namespace {

constexpr uint32_t kInstanceBytes = sizeof(visc_instance);

World split_wall() {
    World world;
    world.add(wall(-5, 0.1, -5, 5, -10, 3));
    world.add(wall(0.1, 5, -5, 5, -10, 3));
    return world;
}

// A picture in which box K is hidden.
struct Drawn {
    Drawn() { shown.show(world, prepared, Way::kAsSet); }

    // Empty if the call failed in this way, and otherwise what it said.
    std::string unless(visc_status wanted, const char* cause, visc_status status) {
        const std::string message = error.message;
        const bool right = status == wanted && error.status == wanted && message.find(cause) != std::string::npos;
        error = {};
        return right ? "" : visc_status_name(status) + (": " + message);
    }

    World world = split_wall();
    Prepared prepared{world};
    Picture shown{world};
    visc_picture* picture = shown.handle();
    visc_error error{};
};

#define CHECK_FAILS(status, cause, call) CHECK(unless(VISC_ERROR_##status, cause, call) == "")

// Refuses each allocation in turn, until the call succeeds. Returns how many it refused.
template <class Call, class Unchanged>
int refuse_each(TestAllocator& allocator, const Call& call, const Unchanged& unchanged) {
    for (int refused = 0;; ++refused) {
        allocator.refuse_call = allocator.calls + refused;
        visc_error error{};
        const visc_status status = call(&error);
        allocator.refuse_call = -1;
        if (status == VISC_OK) return refused;
        CAPTURE(refused, error.message);
        REQUIRE(status == VISC_ERROR_OUT_OF_MEMORY);
        CHECK(unchanged());
    }
}

} // namespace

TEST_CASE_METHOD(Drawn, "a bad mesh is refused, with its cause") {
    Mesh mesh = wall(-1, 1, -1, 1, -1);
    visc_occluder* occluder = nullptr;
    const auto with = [&](auto visc_mesh_data::*field, auto value) {
        visc_mesh_data data = mesh.data();
        data.*field = value;
        return visc_occluder_create(&data, nullptr, &occluder, &error);
    };
    const visc_mesh_data good = mesh.data();
    const visc_allocator hollow{sizeof hollow, nullptr, nullptr, nullptr};
    CHECK_FAILS(NULL, "mesh", visc_occluder_create(nullptr, nullptr, &occluder, &error));
    CHECK_FAILS(NULL, "occluder", visc_occluder_create(&good, nullptr, nullptr, &error));
    CHECK_FAILS(NULL, "allocate", visc_occluder_create(&good, &hollow, &occluder, &error));
    CHECK_FAILS(NULL, "positions", with(&visc_mesh_data::positions, nullptr));
    CHECK_FAILS(ARGUMENT, "size", with(&visc_mesh_data::size, 0U));
    CHECK_FAILS(ARGUMENT, "flags", with(&visc_mesh_data::flags, 64U));
    CHECK_FAILS(ARGUMENT, "reserved", with(&visc_mesh_data::reserved, 1U));
    CHECK_FAILS(ARGUMENT, "index_size", with(&visc_mesh_data::index_size, 3U));
    CHECK_FAILS(ARGUMENT, "position_stride", with(&visc_mesh_data::position_stride, 8U));
    CHECK_FAILS(ARGUMENT, "index_stride", with(&visc_mesh_data::index_stride, 2U));
    CHECK_FAILS(INDEX, "index 3", with(&visc_mesh_data::vertex_count, 3U));
    CHECK_FAILS(INDEX, "need 6 vertices", with(&visc_mesh_data::indices, nullptr));
    CHECK_FAILS(LIMIT, "triangles", with(&visc_mesh_data::triangle_count, UINT32_MAX));
    CHECK_FAILS(LIMIT, "vertices", with(&visc_mesh_data::vertex_count, UINT32_MAX));
    for (const float bad : {NAN, INFINITY}) {
        mesh.points[2][1] = bad;
        CHECK_FAILS(NOT_FINITE, "vertex 2", with(&visc_mesh_data::flags, 0U));
    }
    CHECK(occluder == nullptr);
}

TEST_CASE_METHOD(Drawn, "bad options make no picture") {
    visc_picture* made = nullptr;
    const auto create = [&](uint32_t width, uint32_t height, visc_kernel kernel = VISC_KERNEL_AUTO) {
        const visc_picture_options options{sizeof options, width, height, kernel, nullptr};
        return visc_picture_create(&options, &made, &error);
    };
    CHECK_FAILS(NULL, "picture", visc_picture_create(nullptr, nullptr, &error));
    CHECK_FAILS(ARGUMENT, "0 x 9", create(0, 9));
    CHECK_FAILS(LIMIT, "4097 x 9", create(4097, 9));
    CHECK_FAILS(LIMIT, "too large", create(9, UINT32_MAX));
    CHECK_FAILS(ARGUMENT, "kernel", create(9, 9, 99));
    const visc_kernel foreign = visc_kernel_supported(VISC_KERNEL_NEON) ? VISC_KERNEL_AVX2 : VISC_KERNEL_NEON;
    CHECK_FAILS(UNSUPPORTED, visc_kernel_name(foreign), create(9, 9, foreign));
    CHECK(made == nullptr);
}

TEST_CASE_METHOD(Drawn, "a bad view is refused, and the last frame's answers go with it") {
    const auto begin = [&](const auto& change) {
        visc_view view = world.view;
        change(view);
        return visc_picture_begin(picture, &view, &error);
    };
    CHECK_FAILS(NULL, "view", visc_picture_begin(picture, nullptr, &error));
    CHECK_FAILS(NULL, "picture", visc_picture_begin(nullptr, &world.view, &error));
    CHECK_FAILS(ARGUMENT, "size", begin([](visc_view& view) { view.size = 8; }));
    CHECK_FAILS(ARGUMENT, "flags", begin([](visc_view& view) { view.flags = 1024; }));
    CHECK_FAILS(NOT_FINITE, "view matrix", begin([](visc_view& view) { view.view[13] = NAN; }));
    CHECK_FAILS(NOT_FINITE, "projection", begin([](visc_view& view) { view.projection[0] = INFINITY; }));
    CHECK_FAILS(MATRIX, "view matrix is singular", begin([](visc_view& view) { view.view[5] = 0; }));
    CHECK_FAILS(MATRIX, "projection matrix is singular", begin([](visc_view& view) { view.projection[5] = 0; }));
    CHECK_FAILS(MATRIX, "not affine", begin([](visc_view& view) { view.view[3] = 2; }));
    CHECK_FAILS(MATRIX, "REVERSED_Z", begin([](visc_view& view) { view.flags |= VISC_VIEW_REVERSED_Z; }));

    uint8_t visible = 0;
    std::vector<float> depths(size_t(world.width) * world.height);
    CHECK_FAILS(STATE, "begin", visc_picture_test(picture, &kBoxK, 1, 0, &visible, nullptr, &error));
    CHECK(visible == 1);
    CHECK_FAILS(STATE, "begin",
                visc_picture_draw(picture, prepared.instances.data(), 1, kInstanceBytes, nullptr, &error));
    CHECK_FAILS(STATE, "begin", visc_picture_read_depths(picture, depths.data(), depths.size(), &error));
    shown.show(world, prepared, Way::kAsSet);
    CHECK(shown.test({kBoxK})[0] == 0);
}

TEST_CASE_METHOD(Drawn, "a bad draw is refused whole") {
    REQUIRE(visc_picture_begin(picture, &world.view, nullptr) == VISC_OK);
    const std::vector<float> empty = shown.depths();
    std::vector<visc_instance>& instances = prepared.instances;
    const auto draw = [&](uint32_t stride = kInstanceBytes, const visc_jobs* jobs = nullptr) {
        return visc_picture_draw(picture, instances.data(), 2, stride, jobs, &error);
    };
    const visc_jobs idle{sizeof idle, 2, nullptr, nullptr};
    visc_occluder_set* set = nullptr;
    CHECK_FAILS(NULL, "instances", visc_picture_draw(picture, nullptr, 1, kInstanceBytes, nullptr, &error));
    CHECK_FAILS(NULL, "jobs.run", draw(kInstanceBytes, &idle));
    CHECK_FAILS(ARGUMENT, "stride", draw(0));
    instances[1].transform[3] = 1;
    CHECK_FAILS(MATRIX, "affine", draw());
    instances[1].transform[3] = 0;
    instances[1].transform[12] = NAN;
    CHECK_FAILS(NOT_FINITE, "instance 1", draw());
    CHECK_FAILS(NOT_FINITE, "instance 1",
                visc_occluder_set_create(instances.data(), 2, kInstanceBytes, nullptr, &set, &error));
    instances[1].occluder = nullptr;
    CHECK_FAILS(NULL, "instances[1].occluder", draw());

    const uint32_t members[] = {0, 2};
    set = prepared.set.get();
    CHECK_FAILS(INDEX, "members[1] is 2", visc_picture_draw_set(picture, set, members, 2, 0, nullptr, &error));
    CHECK_FAILS(NULL, "members", visc_picture_draw_set(picture, set, nullptr, 1, 0, nullptr, &error));
    CHECK_FAILS(NULL, "set", visc_picture_draw_set(picture, nullptr, members, 1, 0, nullptr, &error));
    CHECK((shown.depths() == empty));
}

TEST_CASE_METHOD(Drawn, "a test that fails leaves every box visible") {
    const visc_box boxes[] = {kBoxK, kBoxK};
    std::vector<Matrix> transforms(2, affine());
    Bytes visible(2);
    const auto check_all_visible = [&] {
        CHECK(visible == Bytes{1, 1});
        visible[0] = visible[1] = 0;
    };
    CHECK_FAILS(NULL, "visible", visc_picture_test(picture, boxes, 2, 0, nullptr, nullptr, &error));
    CHECK_FAILS(NULL, "boxes", visc_picture_test(picture, nullptr, 2, 0, visible.data(), nullptr, &error));
    check_all_visible();
    CHECK_FAILS(NULL, "picture", visc_picture_test(nullptr, boxes, 2, 0, visible.data(), nullptr, &error));
    check_all_visible();
    CHECK_FAILS(ARGUMENT, "stride", visc_picture_test(picture, boxes, 2, 12, visible.data(), nullptr, &error));
    check_all_visible();
    transforms[1][7] = 1;
    CHECK_FAILS(
        MATRIX, "box 1",
        visc_picture_test_local(picture, boxes, transforms[0].data(), 2, 0, 0, visible.data(), nullptr, &error));
    check_all_visible();
    transforms[1][7] = NAN;
    CHECK(shown.test_local({kBoxK, kBoxK}, transforms) == Bytes{0, 1});
}

TEST_CASE_METHOD(Drawn, "a set outlives its occluders, and a null one keeps its number") {
    const visc_instance instances[] = {{}, prepared.instances[0], {}, prepared.instances[1]};
    visc_occluder_set* set = nullptr;
    REQUIRE(visc_occluder_set_create(instances, 4, kInstanceBytes, nullptr, &set, nullptr) == VISC_OK);
    prepared.set.reset(set);
    prepared.occluders.clear();
    world.drawn = {0, 1, 2};
    shown.show(world, prepared, Way::kAsSet);
    CHECK(shown.test({kBoxK})[0] == 1);
    world.drawn = {0, 1, 2, 3};
    shown.show(world, prepared, Way::kAsSet);
    CHECK(shown.test({kBoxK})[0] == 0);
}

TEST_CASE("drawing and testing may alternate") {
    World world;
    world.add(wall(-5, 0.3, -5, 5, -10));
    world.add(wall(-0.3, 5, -5, 5, -11));
    world.drawn = {0};
    const Prepared prepared(world);
    Picture picture(world);
    picture.show(world, prepared, Way::kLoose);
    const Boxes boxes{{{-3, -1, -21}, {-1, 1, -20}}, {{-3, -1, -21}, {3, 1, -20}}};
    CHECK(picture.test(boxes) == Bytes{0, 1});
    CHECK(visc_picture_draw(picture.handle(), &prepared.instances[1], 1, kInstanceBytes, nullptr, nullptr) == VISC_OK);
    CHECK(picture.test(boxes) == Bytes{0, 0});
}

TEST_CASE("a frame like the last allocates nothing") {
    const World world = random_world(1, kFolds | kNearPlane | kMembers, 12);
    const Prepared prepared(world);
    TestAllocator allocator;
    Picture picture(world, VISC_KERNEL_AUTO, &allocator.callbacks);
    const auto frame = [&](const World& seen) {
        for (const Way way : kWays) picture.show(seen, prepared, way);
        picture.test({kBoxK});
        picture.test_local({kBoxK}, {affine()});
        return allocator.calls.load();
    };
    const int64_t calls = frame(world);
    CHECK(calls > 0);
    CHECK(frame(world) == calls);
    World moved = world;
    moved.view.view[14] += 5;
    CHECK(frame(moved) == calls);
}

TEST_CASE_METHOD(Drawn, "a failed allocation changes nothing and leaks nothing") {
    TestAllocator allocator;
    const visc_allocator* source = &allocator.callbacks;
    const visc_mesh_data data = world.objects[0].mesh.data();
    const visc_instance* instances = prepared.instances.data();
    const visc_picture_options options{sizeof options, 256, 144, VISC_KERNEL_AUTO, source};
    const auto check_creation = [&](auto* handle, auto destroy, const auto& create) {
        const auto call = [&](visc_error* failure) { return create(&handle, failure); };
        CHECK(refuse_each(allocator, call, [&] { return !handle && allocator.live_bytes == 0; }) > 1);
        destroy(handle);
    };
    check_creation(static_cast<visc_occluder*>(nullptr), visc_occluder_destroy,
                   [&](auto... out) { return visc_occluder_create(&data, source, out...); });
    check_creation(static_cast<visc_occluder_set*>(nullptr), visc_occluder_set_destroy,
                   [&](auto... out) { return visc_occluder_set_create(instances, 2, kInstanceBytes, source, out...); });
    check_creation(static_cast<visc_picture*>(nullptr), visc_picture_destroy,
                   [&](auto... out) { return visc_picture_create(&options, out...); });

    // A draw keeps the room that it did get, so each refusal needs a new picture.
    for (const Way way : kWays) {
        shown.show(world, prepared, way);
        int64_t refused = 0;
        for (;; ++refused) {
            Picture starved(world, VISC_KERNEL_AUTO, source);
            REQUIRE(visc_picture_begin(starved.handle(), &world.view, nullptr) == VISC_OK);
            const auto draw = [&] {
                return way == Way::kLoose
                           ? visc_picture_draw(starved.handle(), instances, 2, kInstanceBytes, nullptr, &error)
                           : visc_picture_draw_set(starved.handle(), prepared.set.get(), world.drawn.data(), 2, 0,
                                                   nullptr, &error);
            };
            allocator.refuse_call = allocator.calls + refused;
            const visc_status status = draw();
            allocator.refuse_call = -1;
            if (status == VISC_OK) break;
            CHECK(status == VISC_ERROR_OUT_OF_MEMORY);
            CHECK(starved.test({{{-3, 0, -20}, {-3, 0, -20}}})[0] == 1);
            CHECK(draw() == VISC_OK);
            CHECK((starved.depths() == shown.depths()));
        }
        CHECK(refused > 0);
    }
    CHECK(allocator.live_bytes == 0);
}

TEST_CASE("depths and colours are read top row first, in any convention") {
    Camera camera;
    camera.flags = GENERATE(0U, 1U, 2U, 4U);
    World world;
    world.view = camera.view();
    world.add(wall(-30, -1, 1, 30, -10));
    world.add(wall(1, 90, 1, 90, -40));
    Picture picture(world);
    picture.show(world, Prepared(world), Way::kLoose);
    const std::vector<float> depths = picture.depths();
    Bytes rgba(4 * depths.size());
    REQUIRE(visc_picture_read_rgba(picture.handle(), rgba.data(), rgba.size(), nullptr) == VISC_OK);
    const size_t nearer = 0, farther = world.width - 1, empty = depths.size() - 1;
    CHECK(depths[nearer] == Approx(10).epsilon(1e-4));
    CHECK(depths[farther] == Approx(40).epsilon(1e-4));
    CHECK(depths[empty] == INFINITY);
    CHECK(Bytes(rgba.end() - 4, rgba.end()) == Bytes{0, 0, 0, 255});
    CHECK(rgba[4 * nearer + 2] > rgba[4 * farther + 2]);
    for (const size_t pixel : {nearer, farther})
        CHECK(rgba[4 * pixel + 2] > std::max(rgba[4 * pixel], rgba[4 * pixel + 1]));
}

TEST_CASE_METHOD(Drawn, "a picture tells its size, and refuses an array that is too small") {
    visc_picture_info info{sizeof info, 0, 0, 0};
    REQUIRE(visc_picture_get_info(picture, &info, nullptr) == VISC_OK);
    CHECK(info.width == 256);
    CHECK(info.height == 144);
    CHECK(info.kernel == visc_kernel_best());
    std::vector<float> depths(256 * 144 - 1);
    Bytes rgba(4 * 256 * 144 - 1);
    CHECK_FAILS(ARGUMENT, "capacity", visc_picture_read_depths(picture, depths.data(), depths.size(), &error));
    CHECK_FAILS(ARGUMENT, "capacity", visc_picture_read_rgba(picture, rgba.data(), rgba.size(), &error));
    CHECK_FAILS(NULL, "depths", visc_picture_read_depths(picture, nullptr, SIZE_MAX, &error));
    CHECK_FAILS(NULL, "rgba", visc_picture_read_rgba(picture, nullptr, SIZE_MAX, &error));
}
