// What answers must not depend on: the kernel, jobs, earlier frames, other boxes and the layout of arrays.
#include <atomic>
#include <cstring>
#include <thread>
#include <utility>

#include "raster/audit.hpp"
#include "raster/random_world.hpp"
#include "support/catch.hpp"

using namespace test;

namespace {

constexpr uint32_t kHeavyCells = 170; // 57,800 triangles, so that the draw is split

// The bytes of a frame's depths, then its answers.
Bytes outcome(const Picture& picture, const Boxes& boxes, const visc_jobs* jobs = nullptr) {
    const std::vector<float> depths = picture.depths();
    Bytes bytes(depths.size() * sizeof(float));
    std::memcpy(bytes.data(), depths.data(), bytes.size());
    const std::vector<Matrix> nudges(boxes.size(), affine({0.01, 0, 0}));
    for (const Bytes& visible : {picture.test(boxes, jobs), picture.test_local(boxes, nudges, jobs)})
        bytes.insert(bytes.end(), visible.begin(), visible.end());
    return bytes;
}

// Keeps Catch from printing every byte.
bool same(const Bytes& a, const Bytes& b) { return a == b; }

size_t count_hidden(const Bytes& visible) { return size_t(std::count(visible.begin(), visible.end(), 0)); }

void run_backwards(void* ran, visc_job_fn job, void* data, uint32_t count) {
    *static_cast<uint32_t*>(ran) += count;
    while (count > 0) job(data, --count);
}

void run_on_threads(void* ran, visc_job_fn job, void* data, uint32_t count) {
    *static_cast<uint32_t*>(ran) += count;
    std::vector<std::thread> threads(count);
    for (uint32_t i = 0; i < count; ++i) threads[i] = std::thread(job, data, i);
    for (std::thread& thread : threads) thread.join();
}

void check_kernels_agree(const World& world, uint32_t seed) {
    const Prepared prepared(world);
    const Boxes boxes = Audit(world, seed, 100).boxes;
    for (const Way way : kWays) {
        Bytes first;
        for (const visc_kernel kernel : kernels()) {
            Picture picture(world, kernel);
            picture.show(world, prepared, way);
            if (first.empty()) first = outcome(picture, boxes);
            CAPTURE(seed, way, kernel);
            CHECK(same(outcome(picture, boxes), first));
        }
    }
}

void check_jobs_change_nothing(visc_run_jobs_fn run) {
    const World world = random_world(3, kFolds | kSlits | kMembers, kHeavyCells);
    const Prepared prepared(world);
    const Boxes boxes = Audit(world, 0, 3000).boxes;
    Picture picture(world);
    for (const Way way : kWays) {
        picture.show(world, prepared, way);
        const Bytes alone = outcome(picture, boxes);
        CHECK(count_hidden(picture.test(boxes)) > 300);
        for (const uint32_t workers : {2U, 7U}) {
            uint32_t ran = 0;
            const visc_jobs jobs{sizeof jobs, workers, run, &ran};
            picture.show(world, prepared, way, &jobs);
            CHECK(std::exchange(ran, 0U) > 1);
            CHECK(same(outcome(picture, boxes, &jobs), alone));
            CHECK(ran > 1);
        }
    }
}

// A copy at an odd address, which ends with its last element.
template <class T>
struct Scattered {
    Scattered(const std::vector<T>& values, uint32_t gap)
        : stride(uint32_t(sizeof(T)) + gap), bytes(1 + values.size() * stride - gap, 0xff) {
        for (size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[1 + i * stride], &values[i], sizeof(T));
    }

    template <class Pointee = T>
    const Pointee* first() const {
        return reinterpret_cast<const Pointee*>(&bytes[1]);
    }

    uint32_t stride;
    Bytes bytes;
};

} // namespace

TEST_CASE("all kernels agree bit for bit") {
    for (uint32_t seed = 0; seed < 30; ++seed) check_kernels_agree(random_world(seed, kAllTrouble), seed);
}

TEST_CASE("all kernels agree in many worlds, and on large meshes", "[slow]") {
    for (uint32_t seed = 30; seed < 120; ++seed) check_kernels_agree(random_world(seed, kAllTrouble), seed);
    for (const uint32_t cells : {40U, 41U, 42U, kHeavyCells})
        check_kernels_agree(random_world(cells, kAllTrouble & ~kSizes, cells), cells);
}

TEST_CASE("answers do not depend on the order of jobs", "[slow]") { check_jobs_change_nothing(run_backwards); }
TEST_CASE("answers do not depend on the threads that run jobs", "[threads]") {
    check_jobs_change_nothing(run_on_threads);
}

TEST_CASE("answers do not depend on earlier frames, or on the other boxes in a call") {
    Picture used(random_world(0, 0));
    for (uint32_t seed = 0; seed < 24; ++seed) {
        const World world = random_world(seed, kAllTrouble & ~kSizes, seed % 8 == 1 ? 30 : 0);
        const Prepared prepared(world);
        const Boxes boxes = Audit(world, seed, 50).boxes;
        Picture fresh(world);
        for (Picture* picture : {&used, &fresh}) picture->show(world, prepared, kWays[seed / 2 % 2]);
        CAPTURE(seed);
        CHECK(same(outcome(used, boxes), outcome(fresh, boxes)));
        Bytes one_by_one;
        for (const visc_box& box : boxes) one_by_one.push_back(used.test({box})[0]);
        CHECK(same(one_by_one, used.test(boxes)));
    }
}

TEST_CASE("several threads test one picture, and draw one set into their own", "[threads]") {
    const World world = random_world(1, kFolds | kMembers, 10);
    const Prepared prepared(world);
    const Boxes boxes = Audit(world, 0).boxes;
    Picture shared(world);
    shared.show(world, prepared, Way::kAsSet);
    const Bytes expected = outcome(shared, boxes);
    CHECK(count_hidden(shared.test(boxes)) > 50);
    std::atomic<int> differences{0};
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            Picture own(world);
            for (int round = 0; round < 10; ++round) {
                own.show(world, prepared, Way::kAsSet);
                differences += (outcome(shared, boxes) != expected) + (outcome(own, boxes) != expected);
            }
        });
    for (std::thread& thread : threads) thread.join();
    CHECK(differences == 0);
}

TEST_CASE("a mesh may have strides, any alignment, and short indices or none") {
    World world = random_world(2, kFolds | kJunk, 6);
    world.drawn = {0};
    Prepared prepared(world);
    Picture picture(world);
    picture.show(world, prepared, Way::kLoose);
    const Boxes boxes = Audit(world, 0, 100).boxes;
    const Bytes expected = outcome(picture, boxes);
    CHECK(count_hidden(picture.test(boxes)) > 10);

    const Mesh& mesh = world.objects[0].mesh;
    std::vector<uint32_t> indices;
    for (const Triangle& face : mesh.triangles) indices.insert(indices.end(), face.begin(), face.end());
    std::vector<uint16_t> short_indices(indices.size());
    std::vector<Point> soup(indices.size());
    for (size_t i = 0; i < indices.size(); ++i) {
        short_indices[i] = uint16_t(indices[i]);
        soup[i] = mesh.points[indices[i]];
    }
    const uint32_t gap = GENERATE(0U, 1U, 21U), index_size = GENERATE(0U, 2U, 4U);
    const Scattered<Point> points(index_size ? mesh.points : soup, gap);
    const Scattered<uint16_t> shorts(short_indices, gap);
    const Scattered<uint32_t> longs(indices, gap);
    visc_mesh_data data = mesh.data();
    data.positions = points.first<void>();
    data.position_stride = points.stride;
    if (index_size == 0) data.vertex_count = uint32_t(soup.size());
    data.indices = index_size == 2 ? shorts.first<void>() : index_size == 4 ? longs.first<void>() : nullptr;
    data.index_size = index_size;
    data.index_stride = gap ? index_size + gap : 0;
    visc_occluder* occluder = nullptr;
    REQUIRE(visc_occluder_create(&data, nullptr, &occluder, nullptr) == VISC_OK);
    prepared.occluders[0].reset(occluder);
    prepared.instances[0].occluder = occluder;
    picture.show(world, prepared, Way::kLoose);
    CHECK(same(outcome(picture, boxes), expected));
}

TEST_CASE("instances, members, boxes and transforms may have strides and any alignment") {
    World world = random_world(2, kFolds | kMembers, 6);
    Prepared prepared(world);
    const Boxes boxes = Audit(world, 0, 100).boxes;
    const std::vector<Matrix> nudges(boxes.size(), affine({0.1, 0, 0}));
    const uint32_t gap = GENERATE(0U, 3U), count = uint32_t(boxes.size());
    const Scattered<visc_instance> instances(prepared.instances, gap);
    const auto instance_count = uint32_t(prepared.instances.size());
    const Scattered<uint32_t> members(world.drawn, gap);
    const Scattered<visc_box> odd_boxes(boxes, gap);
    const Scattered<Matrix> odd_nudges(nudges, gap);
    for (const visc_kernel kernel : kernels()) {
        Picture picture(world, kernel);
        picture.show(world, prepared, Way::kAsSet);
        const Bytes expected = outcome(picture, boxes);
        visc_occluder_set* set = nullptr;
        REQUIRE(visc_occluder_set_create(instances.first(), instance_count, instances.stride, nullptr, &set, nullptr) ==
                VISC_OK);
        REQUIRE(visc_picture_begin(picture.handle(), &world.view, nullptr) == VISC_OK);
        CHECK(visc_picture_draw_set(picture.handle(), set, members.first(), uint32_t(world.drawn.size()),
                                    members.stride, nullptr, nullptr) == VISC_OK);
        visc_occluder_set_destroy(set);
        CHECK(same(outcome(picture, boxes), expected));

        Bytes visible(count), local(count);
        visc_picture_test(picture.handle(), odd_boxes.first(), count, odd_boxes.stride, visible.data(), nullptr,
                          nullptr);
        visc_picture_test_local(picture.handle(), odd_boxes.first(), odd_nudges.first<float>(), count, odd_boxes.stride,
                                odd_nudges.stride, local.data(), nullptr, nullptr);
        CHECK(same(visible, picture.test(boxes)));
        CHECK(same(local, picture.test_local(boxes, nudges)));
        CHECK(count_hidden(visible) > 10);
    }
}
