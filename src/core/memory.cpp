#include "core/memory.hpp"

#include "core/failure.hpp"

namespace visc {
namespace {

void* heap_allocate(void* /*context*/, size_t bytes, size_t alignment) {
    return ::operator new(bytes, std::align_val_t(alignment), std::nothrow);
}

void heap_release(void* /*context*/, void* block, size_t /*bytes*/, size_t alignment) {
    ::operator delete(block, std::align_val_t(alignment));
}

} // namespace

Allocator::Allocator() : callbacks_{sizeof(visc_allocator), heap_allocate, heap_release, nullptr} {}

void* Allocator::allocate(size_t bytes, size_t alignment) const {
    void* block = callbacks_.allocate(callbacks_.context, bytes, alignment);
    if (!block) fail(VISC_ERROR_OUT_OF_MEMORY, "out of memory: the allocator refused %zu bytes", bytes);
    return block;
}

} // namespace visc
