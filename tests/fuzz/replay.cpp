// Stands in for libFuzzer's main function, so that any compiler can replay the seeds.
#include <fstream>
#include <iterator>
#include <vector>

#include "fuzz/input.hpp"

int main(int argc, char** argv) {
    PROMISE(argc > 1);
    for (int i = 1; i < argc; ++i) {
        std::fprintf(stderr, "%s\n", argv[i]);
        std::ifstream file(argv[i], std::ios::binary);
        PROMISE(file.is_open());
        const std::vector<uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    }
    return 0;
}
