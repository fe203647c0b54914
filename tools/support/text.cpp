#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace visc::tools {
namespace {

struct Character {
    uint32_t code;
    size_t bytes; // 0 if the text does not start with UTF-8
};

Character first_character(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return {lead, 1};
    const Character invalid{lead, 0};
    const size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) return invalid;
    uint32_t code = lead & (0x7Fu >> bytes);
    for (size_t i = 1; i < bytes; ++i) {
        const auto next = static_cast<uint8_t>(text[i]);
        if ((next & 0xC0) != 0x80) return invalid;
        code = code << 6 | (next & 0x3Fu);
    }
    const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return overlong || surrogate || code > 0x10FFFF ? invalid : Character{code, bytes};
}

bool controls_the_terminal(uint32_t code) {
    const bool direction_or_line_mark = code == 0x061C || code == 0x200E || code == 0x200F ||
                                        (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || direction_or_line_mark;
}

} // namespace

std::string valid_utf8(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const Character character = first_character(text);
        if (character.bytes > 0) {
            result += text.substr(0, character.bytes);
        } else {
            result += static_cast<char>(0xC0 | character.code >> 6);
            result += static_cast<char>(0x80 | (character.code & 0x3F));
        }
        text.remove_prefix(std::max<size_t>(character.bytes, 1));
    }
    return result;
}

std::string printable(std::string_view text) {
    const std::string valid = valid_utf8(text);
    std::string result;
    for (std::string_view rest = valid; !rest.empty();) {
        const Character character = first_character(rest);
        if (controls_the_terminal(character.code)) {
            char escape[16];
            std::snprintf(escape, sizeof escape, "\\u%04x", character.code);
            result += escape;
        } else {
            result += rest.substr(0, character.bytes);
        }
        rest.remove_prefix(character.bytes);
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    constexpr size_t kMostBytes = 200;
    return "'" + printable(text.substr(0, kMostBytes)) + (text.size() > kMostBytes ? "...'" : "'");
}

std::string with_commas(uint64_t number) {
    std::string digits = std::to_string(number);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string short_number(double number) {
    char text[32];
    std::snprintf(text, sizeof text, "%.6g", number);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return result;
}

bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::optional<float> parse_float(std::string_view word) {
    // strtof would also take hexadecimal, "inf" and leading spaces.
    if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    const std::string terminated(word);
    char* end = nullptr;
    const float value = std::strtof(terminated.c_str(), &end);
    if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
    return value;
}

} // namespace visc::tools
