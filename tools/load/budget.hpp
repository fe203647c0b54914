// Caps the memory, and with it the time, that loading a file may take.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "load/load.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace visc::tools {

// Nothing is given back when memory is freed, so repeated work is capped too.
class Budget {
public:
    Budget(const LoadOptions& options, uint64_t file_bytes)
        : grows_(options.max_mebibytes == 0), limit_(uint64_t{grows_ ? 256 : options.max_mebibytes} << 20) {
        count_input(file_bytes);
    }

    void count_input(uint64_t bytes) {
        if (grows_) limit_ += 64 * bytes;
    }

    // Call it before allocating. `what` is a plural, such as "vertices".
    void spend(uint64_t count, uint64_t bytes_each, const char* what) {
        if (count > (limit_ - spent_) / std::max<uint64_t>(bytes_each, 1))
            throw InputError(std::string("its ") + what + " need more than the " + with_commas(limit_ >> 20) +
                             " MiB allowed; if you trust the file, raise --max-memory");
        spent_ += count * bytes_each;
    }

    // A node costs its own size, and an object in a scene.
    void spend_on_node(const std::string& name) { spend(1, 512 + 2 * name.size(), "objects"); }

private:
    bool grows_;
    uint64_t limit_;
    uint64_t spent_ = 0;
};

} // namespace visc::tools
