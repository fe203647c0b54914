// An allocator that counts, and can refuse one chosen allocation.
#pragma once

#include <atomic>
#include <cstdint>
#include <new>

#include "visc.h"

namespace test {

struct TestAllocator {
    std::atomic<int64_t> calls{0};
    std::atomic<int64_t> live_bytes{0};
    std::atomic<int64_t> peak_bytes{0};
    int64_t refuse_call = -1; // counted from 0
    visc_allocator callbacks{sizeof(visc_allocator), allocate, release, this};

private:
    static void* allocate(void* context, size_t bytes, size_t alignment) {
        auto& self = *static_cast<TestAllocator*>(context);
        if (self.calls++ == self.refuse_call) return nullptr;
        const int64_t live = self.live_bytes += int64_t(bytes);
        if (live > self.peak_bytes) self.peak_bytes = live;
        return ::operator new(bytes, std::align_val_t(alignment));
    }

    static void release(void* context, void* block, size_t bytes, size_t alignment) {
        static_cast<TestAllocator*>(context)->live_bytes -= int64_t(bytes);
        ::operator delete(block, std::align_val_t(alignment));
    }
};

} // namespace test
