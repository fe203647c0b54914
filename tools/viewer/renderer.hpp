#pragma once

#include <optional>
#include <vector>

#include "gpu_meshes.hpp"
#include "render_target.hpp"
#include "view.hpp"

namespace visc::viewer {

struct LineVertex {
    glm::vec3 position;
    glm::vec4 colour; // as displayed, with opacity
};

// The OpenGL passes. They draw what they are given, and know nothing of culling.
class Renderer {
public:
    explicit Renderer(int shadow_map_size);

    int shadow_map_size() const { return shadow_map_size_; }
    bool has_reversed_depth() const { return has_clip_control_; }

    void draw_shadow_map(const Sun& sun, const GpuMeshes& meshes, const std::vector<Instance>& casters);
    // Clears the bound target and draws into it. Without `shadows` it ignores the shadow map.
    void draw_lit(const View& view, const Sun& sun, bool shadows, float haze_distance, const GpuMeshes& meshes,
                  const std::vector<Instance>& instances);
    // Draws pairs of vertices over everything in the bound target.
    void draw_lines(const View& view, const std::vector<LineVertex>& lines);

    // The object seen at a point of the view, each coordinate from -1 to 1 with +Y up.
    std::optional<uint32_t> pick(View view, glm::vec2 point, glm::ivec2 pixels, const GpuMeshes& meshes,
                                 const std::vector<Instance>& instances);
    std::vector<float> read_shadow_map() const;

private:
    void begin_pass(GLuint program, const View& view, GLbitfield buffers_to_clear) const;
    void end_pass() const;

    int shadow_map_size_;
    bool has_clip_control_;
    Program depth_program_;
    Program lit_program_;
    Program pick_program_;
    Program line_program_;
    Texture shadow_map_;
    Framebuffer shadow_framebuffer_;
    VertexArray line_array_;
    Buffer line_vertices_;
};

} // namespace visc::viewer
