// A caller's array, at any stride and alignment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace visc {

template <class T>
class Strided {
public:
    Strided() = default;
    Strided(const void* data, uint32_t stride)
        : data_(static_cast<const unsigned char*>(data)), stride_(stride ? stride : sizeof(T)) {}

    explicit operator bool() const { return data_ != nullptr; }
    size_t stride() const { return stride_; }
    const unsigned char* address(size_t index) const { return data_ + index * stride_; }
    T operator[](size_t index) const {
        T value;
        std::memcpy(static_cast<void*>(&value), address(index), sizeof value);
        return value;
    }

private:
    const unsigned char* data_ = nullptr;
    size_t stride_ = sizeof(T);
};

} // namespace visc
