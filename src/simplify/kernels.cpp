// The simplifier's arithmetic, one triangle or neighbour to a lane. No result depends on the number of lanes.
#include "simplify/kernels.hpp"

#include "core/simd.hpp"
#include "simplify/lanes.hpp"

namespace visc::VISC_ISA {
namespace {

using namespace simplifier;

constexpr float kHuge = 3e38f;
// Below these sines of its corner's angle, a given triangle has no area and a new one is refused.
constexpr float kLeastGivenSine = 2.5e-7f;
constexpr float kLeastNewSine = 1e-4f;
// A triangle may turn by 75 degrees in one move, and by just under 90 from its original.
constexpr float kLeastTurnCosine = 0.25f;
constexpr float kLeastOriginalCosine = 0.02f;
// Makes near neighbours cheaper than far ones where the surface is flat.
constexpr float kDistanceWeight = 1e-5f;

Uints pack_normal(const Vectors& unit) {
    const auto byte = [](Floats value) {
        return xsimd::bitwise_cast<uint32_t>(xsimd::to_int(value * 127.0f + 128.5f) - 128) & Uints(255);
    };
    return byte(unit.x) | byte(unit.y) << 8 | byte(unit.z) << 16;
}

Vectors unpack_normal(Uints packed) {
    const Ints bits = xsimd::bitwise_cast<int32_t>(packed);
    return {xsimd::to_float((bits << 24) >> 24), xsimd::to_float((bits << 16) >> 24),
            xsimd::to_float((bits << 8) >> 24)};
}

void add_planes(const Point* points, Face* faces, uint32_t count, Cluster* clusters) {
    for (uint32_t first = 0; first < count; first += kLanes) {
        Face* batch = faces + first;
        const Vectors a = load_points(points, batch->points, 4);
        const Vectors ab = load_points(points, batch->points + 1, 4) - a;
        const Vectors ac = load_points(points, batch->points + 2, 4) - a;
        const Vectors normal = cross(ab, ac);
        const Floats squared = dot(normal, normal);
        const FloatMask has_area = squared > dot(ab, ab) * dot(ac, ac) * (kLeastGivenSine * kLeastGivenSine) + 1e-36f;
        const Floats size = xsimd::sqrt(xsimd::select(has_area, squared, Floats(1)));
        const Vectors unit = normal * xsimd::select(has_area, Floats(1) / size, Floats(0));
        const Floats area = xsimd::select(has_area, size * (1.0f / 6), Floats(0)); // a third for each corner
        const Vectors facing = unit * area;

        Quad rows[3][kLanes];
        store_rows(facing.x * unit.x, facing.y * unit.y, facing.z * unit.z, facing.x * unit.y, rows[0]);
        store_rows(facing.x * unit.z, facing.y * unit.z, area, Floats(0), rows[1]);
        store_rows(facing.x, facing.y, facing.z, Floats(0), rows[2]);
        uint32_t normals[kLanes];
        pack_normal(unit).store_unaligned(normals);
        const uint32_t used = count - first < kLanes ? count - first : kLanes;
        for (uint32_t lane = 0; lane < used; ++lane) {
            batch[lane].normal = normals[lane];
            for (const uint32_t point : batch[lane].points) {
                auto* sums = reinterpret_cast<float*>(clusters + point);
                for (int row = 0; row < 3; ++row)
                    (Quad::load_aligned(sums + 4 * row) + rows[row][lane]).store_aligned(sums + 4 * row);
            }
        }
    }
}

// Holds a lane's place in the low bits of its value, so that one minimum finds both. Values are not negative.
class Lowest {
public:
    void add(Floats values, uint32_t first, uint32_t count) {
        const Ints places = lane_numbers() + int32_t(first);
        const Ints bits = xsimd::bitwise_cast<int32_t>(values);
        const IntMask lower = (places < Ints(int32_t(count))) & (bits < bits_);
        bits_ = xsimd::select(lower, bits, bits_);
        places_ = xsimd::select(lower, places, places_);
    }
    float value() const { return xsimd::reduce_min(xsimd::bitwise_cast<float>(bits_)); }
    uint32_t place() const {
        const IntMask lowest = bits_ == Ints(xsimd::reduce_min(bits_));
        return uint32_t(xsimd::reduce_min(xsimd::select(lowest, places_, Ints(0x7fffffff))));
    }

private:
    Ints bits_ = xsimd::bitwise_cast<int32_t>(Floats(kHuge));
    Ints places_ = Ints(0);
};

uint32_t rate(const Point* points, const Point& from, const Cluster& q, const uint32_t* targets, uint32_t count,
              float* costs) {
    const Floats per_distance(q.area * kDistanceWeight);
    Lowest lowest;
    for (uint32_t first = 0; first < count; first += kLanes) {
        const Vectors d = load_points(points, targets + first, 1) - spread(from);
        const Floats x = d.x * q.xx + (d.y * q.xy + d.z * q.xz + q.b[0]) * 2.0f;
        const Floats y = d.y * q.yy + (d.z * q.yz + q.b[1]) * 2.0f;
        const Floats z = d.z * q.zz + 2 * q.b[2];
        const Floats cost = xsimd::abs(dot(d, {x, y, z}) + q.c * 1.0f) + dot(d, d) * per_distance;
        cost.store_unaligned(costs + first);
        lowest.add(cost, first, count);
    }
    return lowest.place();
}

bool stays_upright(const Point* points, const Point& from, const Fan& fan, uint32_t target) {
    const Ints targets = Ints(int32_t(target));
    for (uint32_t first = 0; first < fan.count; first += kLanes) {
        const Vectors next = load_points(points, fan.next + first, 1);
        const Vectors across = load_points(points, fan.previous + first, 1) - next;
        const Vectors arm = spread(points[target]) - next;
        const Vectors before = cross(across, spread(from) - next);
        const Vectors after = cross(across, arm);
        const Floats squared = dot(after, after);
        const Floats size = xsimd::sqrt(squared);
        const Vectors original = unpack_normal(Uints::load_unaligned(fan.normals + first));
        const FloatMask upright = (dot(before, after) > size * xsimd::sqrt(dot(before, before)) * kLeastTurnCosine) &
                                  (dot(original, after) > size * (127 * kLeastOriginalCosine)) &
                                  (squared > dot(across, across) * dot(arm, arm) * (kLeastNewSine * kLeastNewSine));
        const IntMask survives = (lane_numbers() < Ints(int32_t(fan.count - first))) &
                                 (load_ints(fan.next + first) != targets) &
                                 (load_ints(fan.previous + first) != targets);
        if ((survives.mask() & ~upright.mask()) != 0) return false;
    }
    return true;
}

Floats squared_to_segment(const Vectors& offset, const Vectors& segment) {
    const Floats along = dot(offset, segment) / (dot(segment, segment) + 1e-36f);
    const Vectors gap = offset - segment * xsimd::min(xsimd::max(along, Floats(0)), Floats(1));
    return dot(gap, gap);
}

float distance_squared(const Point* points, const Point& centre, const Fan& fan, const Point& point,
                       uint32_t& nearest) {
    const Vectors p = spread(point) - spread(centre);
    Lowest lowest;
    for (uint32_t first = 0; first < fan.count; first += kLanes) {
        const Vectors a = load_points(points, fan.next + first, 1) - spread(centre);
        const Vectors b = load_points(points, fan.previous + first, 1) - spread(centre);
        const Vectors normal = cross(a, b);
        const Floats zero(0);
        const FloatMask above = (dot(cross(a, p), normal) > zero) & (dot(cross(p, b), normal) > zero) &
                                (dot(cross(b - a, p - a), normal) > zero);
        const Floats height = dot(p, normal) / xsimd::sqrt(dot(normal, normal) + 1e-36f);
        const Floats to_edges = xsimd::min(xsimd::min(squared_to_segment(p, a), squared_to_segment(p, b)),
                                           squared_to_segment(p - a, b - a));
        lowest.add(xsimd::select(above, height * height, to_edges), first, fan.count);
    }
    nearest = lowest.place();
    return lowest.value();
}

uint32_t find_due(const uint8_t* keys, uint32_t begin, uint32_t end, uint8_t level, uint32_t* due) {
    using Bytes = xsimd::batch<uint8_t, Arch>;
    uint32_t count = 0;
    for (uint32_t first = begin; first < end; first += uint32_t(Bytes::size)) {
        for (auto mask = uint32_t((Bytes::load_unaligned(keys + first) <= Bytes(level)).mask()); mask; mask &= mask - 1)
            due[count++] = first + lowest_bit(mask);
    }
    return count;
}

} // namespace

extern const Kernels simplifier_kernels;
const Kernels simplifier_kernels = {add_planes, rate, stays_upright, distance_squared, find_due};

} // namespace visc::VISC_ISA
