#include "gl.hpp"

#include <array>
#include <stdexcept>

namespace visc::viewer {
namespace {

using Log = std::array<char, 2048>;

void attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const std::array<const char*, 2> parts{"#version 330 core\n", source.c_str()};
    glShaderSource(shader, GLsizei(parts.size()), parts.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    Log log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, GLsizei(log.size()), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!compiled) throw std::runtime_error(std::string("a shader does not compile: ") + log.data());
}

} // namespace

GLuint create_gl_object(GlKind kind) {
    GLuint name = 0;
    switch (kind) {
        case GlKind::buffer:
            glGenBuffers(1, &name);
            break;
        case GlKind::vertex_array:
            glGenVertexArrays(1, &name);
            break;
        case GlKind::texture:
            glGenTextures(1, &name);
            break;
        case GlKind::renderbuffer:
            glGenRenderbuffers(1, &name);
            break;
        case GlKind::framebuffer:
            glGenFramebuffers(1, &name);
            break;
        case GlKind::program:
            name = glCreateProgram();
            break;
    }
    return name;
}

void destroy_gl_object(GlKind kind, GLuint name) {
    switch (kind) {
        case GlKind::buffer:
            glDeleteBuffers(1, &name);
            break;
        case GlKind::vertex_array:
            glDeleteVertexArrays(1, &name);
            break;
        case GlKind::texture:
            glDeleteTextures(1, &name);
            break;
        case GlKind::renderbuffer:
            glDeleteRenderbuffers(1, &name);
            break;
        case GlKind::framebuffer:
            glDeleteFramebuffers(1, &name);
            break;
        case GlKind::program:
            glDeleteProgram(name);
            break;
    }
}

Program link_program(const std::string& vertex_source, const std::string& fragment_source) {
    Program program;
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    Log log{};
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, GLsizei(log.size()), nullptr, log.data());
    if (!linked) throw std::runtime_error(std::string("the shaders do not link: ") + log.data());
    return program;
}

void check_gl(const char* activity) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    const std::string cause =
        error == GL_OUT_OF_MEMORY ? "out of graphics memory" : "OpenGL error " + std::to_string(error);
    throw std::runtime_error(cause + " while " + activity);
}

} // namespace visc::viewer
