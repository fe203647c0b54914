// Checks visc's promise against a real rasterizer.
#pragma once

#include "stage.hpp"

namespace visc::viewer {

// One view, drawn with occlusion off and on.
struct Comparison {
    struct Lists {
        size_t draws = 0;
        size_t casters = 0;
    };
    Lists off;
    Lists on;
    // How many differ.
    size_t pixels = 0;
    size_t multisampled_pixels = 0;
    size_t shadow_texels = 0;

    bool equal() const { return pixels == 0 && multisampled_pixels == 0 && shadow_texels == 0; }
};

// Draws with one sample a pixel, and again with settings.samples if that is more.
Comparison compare_occlusion(Stage& stage, Renderer& renderer, Settings settings, const tools::Camera& camera,
                             glm::ivec2 size);

// Of two RGBA frames of one size.
size_t differing_pixels(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b);

} // namespace visc::viewer
