// Owners for OpenGL objects. All of them need the window's context to be current.
#pragma once

#include <epoxy/gl.h>

#include <string>
#include <utility>

namespace visc::viewer {

enum class GlKind { buffer, vertex_array, texture, renderbuffer, framebuffer, program };

GLuint create_gl_object(GlKind kind);
void destroy_gl_object(GlKind kind, GLuint name);

template <GlKind kind>
class GlObject {
public:
    GlObject() : name_(create_gl_object(kind)) {}
    ~GlObject() { destroy_gl_object(kind, name_); }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = GlObject<GlKind::buffer>;
using VertexArray = GlObject<GlKind::vertex_array>;
using Texture = GlObject<GlKind::texture>;
using Renderbuffer = GlObject<GlKind::renderbuffer>;
using Framebuffer = GlObject<GlKind::framebuffer>;
using Program = GlObject<GlKind::program>;

// OpenGL takes offsets into a buffer as pointers.
inline const void* buffer_offset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

// The sources are GLSL 3.30 without the version line. Throws with the driver's log.
Program link_program(const std::string& vertex_source, const std::string& fragment_source);

// Throws if OpenGL has recorded an error, naming what was being done.
void check_gl(const char* activity);

} // namespace visc::viewer
