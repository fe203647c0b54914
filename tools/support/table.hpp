// Columns of text for a terminal.
#pragma once

#include <string>
#include <vector>

namespace visc::tools {

class Table {
public:
    // A heading that starts with > has its column aligned to the right.
    explicit Table(std::vector<std::string> headings);

    // Cells may come from a file: they are made printable.
    void add(std::vector<std::string> cells);

    void print(const char* indent = "") const;

private:
    std::vector<bool> to_the_right_;
    std::vector<std::vector<std::string>> rows_;
};

// Such as "12.5".
std::string with_decimals(double number, int decimals);

} // namespace visc::tools
