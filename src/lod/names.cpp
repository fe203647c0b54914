#include "lod/names.hpp"

#include <algorithm>

#include "visc.h"

namespace visc {
namespace {

// Not <cctype>, whose answers depend on the locale.
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

std::string_view take_digits(std::string_view& text) {
    size_t start = text.size();
    while (start > 0 && is_digit(text[start - 1])) --start;
    const std::string_view digits = text.substr(start);
    text.remove_suffix(digits.size());
    return digits;
}

bool take_one_of(std::string_view& text, std::string_view choices) {
    if (text.empty() || choices.find(text.back()) == std::string_view::npos) return false;
    text.remove_suffix(1);
    return true;
}

// Blender tells copies apart as "Rock_LOD1.001".
std::string_view without_copy_number(std::string_view name) {
    std::string_view rest = name;
    return !take_digits(rest).empty() && take_one_of(rest, ".") ? rest : name;
}

} // namespace

int32_t level_from_name(std::string_view name) {
    std::string_view rest = without_copy_number(name);
    const std::string_view digits = take_digits(rest);
    take_one_of(rest, "_ -");
    if (digits.empty() || !take_one_of(rest, "dD") || !take_one_of(rest, "oO") || !take_one_of(rest, "lL"))
        return VISC_LEVEL_NONE;
    // "Clod1" is a lump of earth, and "HLOD1" is something else again.
    if (!rest.empty() && (is_lower(rest.back()) || is_upper(rest.back()))) return VISC_LEVEL_NONE;
    int32_t level = 0;
    for (const char digit : digits) level = std::min<int32_t>(level * 10 + (digit - '0'), INT16_MAX);
    return level;
}

} // namespace visc
