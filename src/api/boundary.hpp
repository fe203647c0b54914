// What every C entry point shares: catching, null checks, and structs of other versions' sizes.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/memory.hpp"
#include "core/mesh_view.hpp"
#include "core/view.hpp"
#include "visc.h"

namespace visc::api {

template <class Work>
visc_status guard(visc_error* error, const Work& work) noexcept {
    try {
        work();
        return VISC_OK;
    } catch (...) {
        const visc_error failure = current_failure();
        if (error) *error = failure;
        return failure.status;
    }
}

template <class T>
T& require(T* pointer, const char* name) {
    if (!pointer) fail(VISC_ERROR_NULL, "%s is null", name);
    return *pointer;
}

// Throws if `size` is below `least` or absurd, which is what a struct that was never filled in looks like.
void check_struct_size(uint32_t size, size_t least, const char* name);
// Throws if a newer header's fields, those past `known`, are in use: ignoring them could hide too much.
void check_unknown_fields(const void* data, uint32_t size, size_t known, const char* name);
// For arrays of things that never grow, whose stride may be 0.
void check_array(const void* array, uint32_t count, uint32_t stride, size_t element, const char* name);
// For arrays of structs that can grow, whose stride must be given.
void check_struct_array(const void* array, uint32_t count, uint32_t stride, size_t least, const char* name);

// Lays the caller's struct over `defaults`, so fields that an older header lacks keep their default.
// `least` is the size below which the struct would lack a field that has no default.
template <class T>
T read_struct(const T* given, T defaults, const char* name, size_t least = sizeof(uint32_t)) {
    if (!given) return defaults;
    uint32_t size = 0;
    std::memcpy(&size, given, sizeof size);
    check_struct_size(size, least, name);
    check_unknown_fields(given, size, sizeof(T), name);
    std::memcpy(&defaults, given, std::min<size_t>(size, sizeof(T)));
    defaults.size = sizeof(T);
    return defaults;
}

// Writes no more than the caller's `size` bytes, and zeroes fields that only a newer header knows.
template <class T>
void init_struct(T* target, uint32_t size, T value) noexcept {
    if (!target || size < sizeof size) return;
    value.size = size;
    std::memset(static_cast<void*>(target), 0, size);
    std::memcpy(target, &value, std::min<size_t>(size, sizeof(T)));
}

template <class T>
void write_struct(T* target, const T& value, const char* name) {
    uint32_t size = 0;
    std::memcpy(&size, &require(target, name), sizeof size);
    check_struct_size(size, sizeof size, name);
    init_struct(target, size, value);
}

Allocator read_allocator(const visc_allocator* allocator);
Jobs read_jobs(const visc_jobs* jobs);
MeshView read_mesh(const visc_mesh_data* mesh);
View read_view(const visc_view* view);

// A handle's constructor takes the allocator first, and keeps a copy in its first member, `allocator`.
template <class Handle, class... Arguments>
Handle* create_handle(const Allocator& allocator, Arguments&&... arguments) {
    return make_owned<Handle>(allocator, allocator, std::forward<Arguments>(arguments)...).release();
}

template <class Handle>
void destroy_handle(Handle* handle) noexcept {
    if (!handle) return;
    const Allocator allocator = handle->allocator;
    Deleter<Handle>{&allocator}(handle);
}

} // namespace visc::api
