// Checks OBJ text, statement by statement.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "load/obj.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace visc::tools {
namespace {

using Words = std::vector<std::string_view>;

// The vertices, texture coordinates or normals that faces refer to.
struct List {
    const char* name;
    size_t least_numbers;
    int64_t count = 0;
    int64_t highest_used = 0;
    size_t highest_line = 0;
};

std::string joined(const Words& words, size_t first) {
    std::string text;
    for (size_t i = first; i < words.size(); ++i) text.append(i > first ? " " : "").append(words[i]);
    return text;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), word) != choices.end();
}

// Names may hold a #, as in "Material #25"; numbers may not.
Words statement_words(std::string_view line) {
    constexpr std::string_view kBlanks = " \t\v\f\x1A";
    Words words = split(line, kBlanks);
    if (line.find('#') == std::string_view::npos || is_one_of(words[0], {"o", "g", "usemtl", "mtllib"})) {
        words.erase(std::find(words.begin(), words.end(), "#"), words.end());
        return words;
    }
    return split(line.substr(0, line.find('#')), kBlanks);
}

class Checker {
public:
    void add(Words words, size_t line) {
        const std::string_view keyword = words[0];
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            add_element(lists_[keyword == "v" ? 0 : keyword == "vt" ? 1 : 2], words);
        } else if (keyword == "f") {
            check_face(words, line);
            // After "3/", tinyobjloader would take the next corner's number for the missing one.
            for (std::string_view& word : words) word = word.substr(0, word.find_last_not_of('/') + 1);
        } else if (keyword == "mtllib") {
            result_.material_libraries.push_back(joined(words, 1));
            return;
        } else if (!is_one_of(keyword, {"o", "g", "usemtl"})) {
            pass_over(keyword, line);
            return;
        }
        result_.text.append(keyword).append(" ").append(joined(words, 1)).append("\n");
    }

    TidyObj finish() {
        for (const List& list : lists_)
            if (list.highest_used > list.count)
                throw InputError("line " + std::to_string(list.highest_line) + ": " + list.name + " " +
                                 std::to_string(list.highest_used) + " is out of range; the file has " +
                                 std::to_string(list.count));
        for (const auto& [keyword, line] : passed_over_)
            result_.warnings.push_back(in_quotes(keyword) + " statements are left out, the first on line " +
                                       std::to_string(line));
        return std::move(result_);
    }

private:
    static void add_element(List& list, const Words& words) {
        for (size_t i = 1; i < words.size(); ++i)
            if (!parse_float(words[i]))
                throw InputError(in_quotes(words[i]) + " is not a finite number" +
                                 (words[i].find(',') == std::string_view::npos ? "" : "; write decimals with a point"));
        if (words.size() <= list.least_numbers)
            throw InputError(std::string("a ") + list.name + " needs " + std::to_string(list.least_numbers) +
                             " numbers, but has " + std::to_string(words.size() - 1));
        ++list.count;
    }

    static void check_index(List& list, std::string_view digits, size_t line) {
        int32_t index = 0;
        const char* end = digits.data() + digits.size();
        const std::from_chars_result parsed = std::from_chars(digits.data(), end, index);
        if (parsed.ec != std::errc() || parsed.ptr != end)
            throw InputError(in_quotes(digits) + " is not a " + list.name + " number");
        if (index == 0 || index < -list.count)
            throw InputError(std::string(list.name) + " " + std::to_string(index) + " is out of range" +
                             (index == 0 ? "; numbers start at 1" : ""));
        if (index <= list.highest_used) return;
        list.highest_used = index;
        list.highest_line = line;
    }

    void check_face(const Words& words, size_t line) {
        if (words.size() < 4) throw InputError("a face needs 3 corners, but has " + std::to_string(words.size() - 1));
        for (size_t i = 1; i < words.size(); ++i) {
            std::string_view rest = words[i];
            for (size_t slot = 0; slot < lists_.size(); ++slot) {
                const std::string_view digits = slot + 1 < lists_.size() ? rest.substr(0, rest.find('/')) : rest;
                if (slot == 0 || !digits.empty()) check_index(lists_[slot], digits, line);
                rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
            }
        }
    }

    void pass_over(std::string_view keyword, size_t line) {
        // Skipping a mangled vertex would silently renumber all that follow.
        if (is_one_of(keyword, {"V", "VT", "VN", "F"}) || keyword.find("\xC2\xA0") != std::string_view::npos)
            throw InputError(in_quotes(keyword) + " is no OBJ statement; use lower case and plain spaces");
        if (keyword != "s") passed_over_.try_emplace(std::string(keyword), line);
    }

    std::array<List, 3> lists_{{{"vertex", 3}, {"texture coordinate", 1}, {"normal", 3}}};
    std::map<std::string, size_t> passed_over_;
    TidyObj result_;
};

} // namespace

TidyObj tidy_obj(std::string_view text) {
    if (text.find('\0') < text.find_last_not_of('\0')) throw InputError("it is not OBJ text: it holds zero bytes");
    text = text.substr(0, text.find('\0'));
    Checker checker;
    Words words;
    for (size_t line = 1; !text.empty(); ++line) {
        std::string_view source = take_line(text);
        // Files joined end to end keep their byte order marks.
        if (starts_with(source, "\xEF\xBB\xBF")) source.remove_prefix(3);
        const Words more = statement_words(source);
        words.insert(words.end(), more.begin(), more.end());
        const bool continues = !more.empty() && words.back().back() == '\\';
        if (continues) words.back().remove_suffix(1);
        if (continues && words.back().empty()) words.pop_back();
        if (words.empty() || (continues && !text.empty())) continue;
        try {
            checker.add(words, line);
        } catch (const InputError& error) {
            throw InputError("line " + std::to_string(line) + ": " + error.what());
        }
        words.clear();
    }
    return checker.finish();
}

} // namespace visc::tools
