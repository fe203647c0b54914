// Reads a level from an object's name.
#pragma once

#include <cstdint>
#include <string_view>

namespace visc {

// VISC_LEVEL_NONE unless the name ends in a level. Huge numbers stop at INT16_MAX.
int32_t level_from_name(std::string_view name);

} // namespace visc
