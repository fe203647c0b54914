// One line on standard error that says how far the work is. It is silent unless that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace visc::tools {

class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { show(""); }

    // Replaces the line; an empty one clears it.
    void show(const std::string& line);

    void expect(uint64_t triangles) { total_ += triangles; }
    void start_mesh(const std::string& name, uint64_t triangles);

private:
    bool on_terminal_;
    size_t width_ = 0;
    uint64_t done_ = 0, total_ = 0;
    std::chrono::steady_clock::time_point shown_at_;
};

} // namespace visc::tools
