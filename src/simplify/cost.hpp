// The scale on which all changes to the surface compete.
#pragma once

#include <cstring>

#include "simplify/surface.hpp"

namespace visc::simplifier {

// Changes are made in rounds, cheapest first. A change's key is the first round that may make it.
constexpr uint8_t kLastRound = 254;
constexpr uint8_t kNever = 255;

// `cost` is area times squared distance. As it is, it would minimise the mean error, and divided by the area the
// largest; the area's root serves both. A key counts the halves of an octave.
inline uint8_t key_of(float cost, float area) {
    const float value = cost / std::sqrt(area + 1e-18f);
    uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return uint8_t(std::clamp((int(bits >> 22) - 2 * (127 - 64)) & int(-1), 0, int(kLastRound)));
}

} // namespace visc::simplifier
