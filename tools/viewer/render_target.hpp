#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

#include "gl.hpp"

namespace visc::viewer {

// Colour and float depth to draw into. The window's own buffers offer neither float depth nor a
// choice of samples while it is open, and a hidden window need not keep its pixels.
class RenderTarget {
public:
    // Throws if the driver cannot give that size or that many samples.
    RenderTarget(glm::ivec2 size, int samples);

    glm::ivec2 size() const { return size_; }
    int samples() const { return samples_; }

    void bind() const;
    // Copies the colours to a framebuffer of the same size, resolving samples, and leaves that bound.
    void copy_to(GLuint framebuffer) const;
    void copy_to(const RenderTarget& other) const { copy_to(other.framebuffer_); }
    // RGBA, top row first. The target must have one sample.
    std::vector<uint8_t> read() const;

private:
    glm::ivec2 size_;
    int samples_;
    Renderbuffer colour_;
    Renderbuffer depth_;
    Framebuffer framebuffer_;
};

int most_samples();

} // namespace visc::viewer
