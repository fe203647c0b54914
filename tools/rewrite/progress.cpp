#include "rewrite/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "support/text.hpp"

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace visc::tools {

#if defined(_WIN32)
Progress::Progress() : on_terminal_(_isatty(2) != 0) {}
#else
Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}
#endif

void Progress::show(const std::string& line) {
    if (!on_terminal_) return;
    std::fprintf(stderr, "\r%*s\r%s", static_cast<int>(width_), "", line.c_str());
    std::fflush(stderr);
    width_ = line.size();
}

void Progress::start_mesh(const std::string& name, uint64_t triangles) {
    const auto now = std::chrono::steady_clock::now();
    // Thousands of small meshes would flood the terminal.
    if (triangles > 100000 || now - shown_at_ > std::chrono::milliseconds(100)) {
        shown_at_ = now;
        show(std::to_string(100 * done_ / std::max<uint64_t>(total_, 1)) + "% simplifying " + with_commas(triangles) +
             " triangles" + (name.size() <= 30 ? " of " + printable(name) : ""));
    }
    done_ += triangles;
}

} // namespace visc::tools
