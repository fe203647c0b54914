#include "renderer.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cstddef>

#include "shaders.hpp"

namespace visc::viewer {
namespace {

constexpr glm::vec3 kSkyColour{0.72f, 0.82f, 0.92f};

void set(GLuint program, const char* name, float value) { glUniform1f(glGetUniformLocation(program, name), value); }
void set(GLuint program, const char* name, const glm::vec3& value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, &value[0]);
}
void set(GLuint program, const char* name, const glm::mat4& value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, &value[0][0]);
}

Program mesh_program(const char* fragment_source) {
    return link_program(shaders::mesh_vertex, std::string(shaders::dither) + fragment_source);
}

} // namespace

Renderer::Renderer(int shadow_map_size)
    : shadow_map_size_(shadow_map_size),
      has_clip_control_(epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control")),
      depth_program_(mesh_program(shaders::depth_fragment)),
      lit_program_(mesh_program(shaders::lit_fragment)),
      pick_program_(mesh_program(shaders::pick_fragment)),
      line_program_(link_program(shaders::line_vertex, shaders::line_fragment)) {
    glBindTexture(GL_TEXTURE_2D, shadow_map_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, shadow_map_size, shadow_map_size, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    for (GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);

    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_vertices_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(LineVertex), nullptr);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(LineVertex), buffer_offset(offsetof(LineVertex, colour)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    check_gl("setting up the renderer");
}

// Sets the state that the view's flags have told visc to expect.
void Renderer::begin_pass(GLuint program, const View& view, GLbitfield buffers_to_clear) const {
    if (!(view.flags & VISC_VIEW_DEPTH_MINUS_ONE)) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    if (view.flags & VISC_VIEW_DEPTH_CLAMP) glEnable(GL_DEPTH_CLAMP);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(view.reversed() ? GL_GREATER : GL_LESS);
    glClearDepth(view.reversed() ? 0 : 1);
    glClear(buffers_to_clear);
    glUseProgram(program);
    set(program, "view", view.view);
    set(program, "projection", view.projection);
}

void Renderer::end_pass() const {
    if (has_clip_control_) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDisable(GL_DEPTH_CLAMP);
    check_gl("drawing");
}

void Renderer::draw_shadow_map(const Sun& sun, const GpuMeshes& meshes, const std::vector<Instance>& casters) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
    glViewport(0, 0, shadow_map_size_, shadow_map_size_);
    begin_pass(depth_program_, sun.view, GL_DEPTH_BUFFER_BIT);
    meshes.draw(casters);
    end_pass();
}

void Renderer::draw_lit(const View& view, const Sun& sun, bool shadows, float haze_distance, const GpuMeshes& meshes,
                        const std::vector<Instance>& instances) {
    glClearColor(kSkyColour.r, kSkyColour.g, kSkyColour.b, 1);
    begin_pass(lit_program_, view, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const glm::mat4 clip_to_texture = glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5f)), glm::vec3(0.5f));
    set(lit_program_, "eye", glm::vec3(glm::inverse(view.view)[3]));
    set(lit_program_, "to_sun", sun.direction);
    set(lit_program_, "haze_colour", kSkyColour);
    set(lit_program_, "haze_distance", haze_distance);
    set(lit_program_, "world_to_shadow", clip_to_texture * sun.view.projection * sun.view.view);
    set(lit_program_, "shadow_texel", shadows ? sun.texel : 0);
    glBindTexture(GL_TEXTURE_2D, shadow_map_);
    meshes.draw(instances, true);
    end_pass();
}

void Renderer::draw_lines(const View& view, const std::vector<LineVertex>& lines) {
    if (lines.empty()) return;
    begin_pass(line_program_, view, 0);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_vertices_);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(lines.size() * sizeof(LineVertex)), lines.data(), GL_STREAM_DRAW);
    glDrawArrays(GL_LINES, 0, GLsizei(lines.size()));
    glDisable(GL_BLEND);
    end_pass();
}

std::optional<uint32_t> Renderer::pick(View view, glm::vec2 point, glm::ivec2 pixels, const GpuMeshes& meshes,
                                       const std::vector<Instance>& instances) {
    // Blows the one pixel up to fill a target of one pixel.
    const glm::mat4 zoom = glm::scale(glm::mat4(1), glm::vec3(pixels, 1));
    view.projection = glm::translate(zoom, glm::vec3(-point, 0)) * view.projection;
    const RenderTarget target({1, 1}, 1);
    target.bind();
    glClearColor(0, 0, 0, 0);
    begin_pass(pick_program_, view, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    meshes.draw(instances);
    end_pass();
    const std::vector<uint8_t> bytes = target.read();
    uint32_t code = 0;
    for (size_t i = 0; i < 4; ++i) code |= uint32_t(bytes[i]) << (8 * i);
    return code ? std::optional(code - 1) : std::nullopt;
}

std::vector<float> Renderer::read_shadow_map() const {
    std::vector<float> depths(size_t(shadow_map_size_) * size_t(shadow_map_size_));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, shadow_framebuffer_);
    glReadPixels(0, 0, shadow_map_size_, shadow_map_size_, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    check_gl("reading the shadow map");
    return depths;
}

} // namespace visc::viewer
