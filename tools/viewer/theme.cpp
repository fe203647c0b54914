#include "theme.hpp"

#include <imgui.h>

#include <fstream>

namespace visc::viewer {
namespace {

void load_font(float scale) {
    // Latin, Greek, Cyrillic, punctuation and symbols. Other letters show as question marks.
    static constexpr ImWchar kRanges[] = {0x20, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0x2600, 0x27bf, 0};
    for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "C:/Windows/Fonts/tahoma.ttf", "/System/Library/Fonts/Supplemental/Tahoma.ttf"}) {
        if (std::ifstream(path) && ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 14 * scale, nullptr, kRanges)) return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = 13 * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&built_in);
}

} // namespace

void apply_theme(float scale) {
    load_font(scale);
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 2};
    style.ItemSpacing = {8, 3};
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImVec4 colour, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts) style.Colors[part] = colour;
    };
    paint({0.08f, 0.09f, 0.11f, 0.95f}, {ImGuiCol_WindowBg});
    paint({0.15f, 0.17f, 0.22f, 1}, {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed,
                                     ImGuiCol_Header, ImGuiCol_TableHeaderBg});
    paint({0.20f, 0.23f, 0.29f, 1}, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint({0.27f, 0.32f, 0.42f, 1}, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({0.18f, 0.42f, 0.80f, 1}, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab});
    paint({0.45f, 0.70f, 1, 1}, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint({0.64f, 0.68f, 0.74f, 1}, {ImGuiCol_TextDisabled});
}

} // namespace visc::viewer
