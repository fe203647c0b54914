#include "support/table.hpp"

#include <algorithm>
#include <cstdio>

#include "support/text.hpp"

namespace visc::tools {
namespace {

// One very long name should not push every row apart.
constexpr size_t kMostPaddedWidth = 48;

size_t characters(const std::string& utf8) {
    return static_cast<size_t>(
        std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace

Table::Table(std::vector<std::string> headings) {
    for (std::string& heading : headings) {
        to_the_right_.push_back(starts_with(heading, ">"));
        if (to_the_right_.back()) heading.erase(0, 1);
    }
    add(std::move(headings));
}

void Table::add(std::vector<std::string> cells) {
    cells.resize(to_the_right_.size());
    for (std::string& cell : cells) cell = printable(cell);
    rows_.push_back(std::move(cells));
}

void Table::print(const char* indent) const {
    std::vector<size_t> widths(to_the_right_.size());
    for (const std::vector<std::string>& row : rows_)
        for (size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(characters(row[i]), kMostPaddedWidth));
    for (const std::vector<std::string>& row : rows_) {
        std::string line = indent;
        for (size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - std::min(characters(row[i]), widths[i]), ' ');
            line += (to_the_right_[i] ? padding + row[i] : row[i] + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        std::puts(line.c_str());
    }
}

std::string with_decimals(double number, int decimals) {
    char text[400];
    std::snprintf(text, sizeof text, "%.*f", decimals, number);
    return text;
}

} // namespace visc::tools
