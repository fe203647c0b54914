#include "render_target.hpp"

#include <stdexcept>

namespace visc::viewer {

int most_samples() {
    GLint samples = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    return samples;
}

RenderTarget::RenderTarget(glm::ivec2 size, int samples) : size_(size), samples_(samples) {
    if (samples > 1 && samples > most_samples()) {
        throw std::runtime_error("this OpenGL driver offers at most " + std::to_string(most_samples()) + " samples");
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("this OpenGL driver cannot draw a frame of " + std::to_string(size.x) + "x" +
                                 std::to_string(size.y) + " pixels");
    }
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.x, size_.y);
}

void RenderTarget::copy_to(GLuint framebuffer) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

std::vector<uint8_t> RenderTarget::read() const {
    const size_t row_bytes = 4 * size_t(size_.x);
    std::vector<uint8_t> rgba(row_bytes * size_t(size_.y));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    for (int row = 0; row < size_.y; ++row) {
        glReadPixels(0, size_.y - 1 - row, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &rgba[row_bytes * size_t(row)]);
    }
    check_gl("reading the frame");
    return rgba;
}

} // namespace visc::viewer
