// Turns a fuzzer's bytes into choices. Past the end every byte is 0, which picks the plainest option.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#define PROMISE(condition) ((condition) ? void() : fuzz::broken(#condition, __FILE__, __LINE__))

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace fuzz {

[[noreturn]] inline void broken(const char* promise, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    std::abort();
}

// With VISC_FUZZ_SHOW set, prints what an input stands for, so that a finding can become a plain test.
template <class T>
void show(const char* name, const T* values, size_t count) {
    static const bool wanted = std::getenv("VISC_FUZZ_SHOW") != nullptr;
    if (!wanted || count == 0) return;
    std::fprintf(stderr, "%s:", name);
    for (size_t i = 0; i < count; ++i) std::fprintf(stderr, " %.9g,", double(values[i]));
    std::fprintf(stderr, "\n");
}

class Input {
public:
    Input(const uint8_t* data, size_t size) : next_(data), end_(data + size) {}

    bool empty() const { return next_ == end_; }
    uint32_t byte() { return empty() ? 0 : *next_++; }
    // `count` is at most 256.
    uint32_t below(uint32_t count) { return byte() % count; }
    bool one_in(uint32_t count) { return below(count) == count - 1; }

    template <class T>
    T pick(std::initializer_list<T> options) {
        return options.begin()[below(uint32_t(options.size()))];
    }

    // One of 256 steps from -limit to limit. So few make edges meet and planes coincide.
    float step(float limit) {
        const int value = int(byte());
        return float(value < 128 ? value : value - 256) / 128 * limit;
    }

    // A step, sometimes a hair off, which opens slits and makes slivers.
    float near_step(float limit) {
        const float value = step(limit);
        if (!one_in(4)) return value;
        const int exponent = -int(below(24));
        return value + std::ldexp(step(limit / 128), exponent);
    }

    // Any bits: huge, tiny, infinite or NaN.
    float any_float() {
        uint32_t bits = 0;
        for (int i = 0; i < 4; ++i) bits = bits << 8 | byte();
        float value = 0;
        std::memcpy(&value, &bits, sizeof value);
        return value;
    }

private:
    const uint8_t* next_;
    const uint8_t* end_;
};

} // namespace fuzz
