#include "navigation.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <glm/glm.hpp>

namespace visc::viewer {
namespace {

constexpr float kDragPixels = 4;

// To the right and upward, in radians. It stops short of straight up or down.
void turn(tools::Camera& camera, glm::vec2 angles) {
    constexpr float kSteepest = 1.55f;
    const glm::mat3 axes = glm::transpose(glm::mat3(tools::view_matrix(camera)));
    const float yaw = std::atan2(axes[0].z, axes[0].x) + angles.x;
    const float pitch = glm::clamp(std::asin(glm::clamp(-axes[2].y, -1.0f, 1.0f)) + angles.y, -kSteepest, kSteepest);
    camera.forward = {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

} // namespace

void fly(const Window& window, tools::Camera& camera, float& speed) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.WantCaptureMouse) {
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, kDragPixels) ||
            ImGui::IsMouseDragging(ImGuiMouseButton_Right, 0)) {
            const float radians_per_pixel = 1.5f * glm::radians(camera.fov_degrees) / io.DisplaySize.y;
            turn(camera, glm::vec2(io.MouseDelta.x, -io.MouseDelta.y) * radians_per_pixel);
        }
        speed = glm::clamp(speed * std::pow(1.25f, io.MouseWheel), 1e-4f, 1e5f);
    }
    if (io.WantTextInput) return;

    const auto axis = [&](int less, int more) { return float(window.held(more)) - float(window.held(less)); };
    const float seconds = glm::min(io.DeltaTime, 0.25f); // a stall must not become a leap
    const glm::vec2 turning(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
    if (turning != glm::vec2(0)) turn(camera, 1.5f * seconds * turning);

    const glm::mat3 axes = glm::transpose(glm::mat3(tools::view_matrix(camera)));
    const glm::vec3 heading = axes * glm::vec3(axis(GLFW_KEY_A, GLFW_KEY_D), 0, axis(GLFW_KEY_W, GLFW_KEY_S)) +
                              glm::vec3(0, axis(GLFW_KEY_Q, GLFW_KEY_E), 0);
    camera.eye += heading * speed * seconds * (io.KeyShift ? 5.0f : 1.0f);
}

std::optional<glm::vec2> clicked_point() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= kDragPixels * kDragPixels;
    if (io.WantCaptureMouse || dragged || !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return std::nullopt;
    const ImVec2 at = io.MouseClickedPos[ImGuiMouseButton_Left];
    return glm::vec2(2 * (at.x + 0.5f) / io.DisplaySize.x - 1, 1 - 2 * (at.y + 0.5f) / io.DisplaySize.y);
}

} // namespace visc::viewer
