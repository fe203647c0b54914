// Seeded random numbers that are the same on every platform, unlike the standard distributions.
#pragma once

#include <cstdint>
#include <random>

namespace test {

class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    uint32_t below(uint32_t count) { return uint32_t((uint64_t(engine_()) * count) >> 32); }
    double uniform(double low, double high) { return low + (high - low) * (double(engine_()) / 4294967296.0); }
    bool chance(double probability) { return uniform(0, 1) < probability; }

private:
    std::mt19937 engine_;
};

} // namespace test
