#include "window.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <stdexcept>
#include <utility>

#include "theme.hpp"

namespace visc::viewer {
namespace {

[[noreturn]] void fail(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = what + (cause ? std::string(": ") + cause : "");
    glfwTerminate();
    throw std::runtime_error(message);
}

} // namespace

Window::Window(glm::ivec2 size, bool visible) {
    if (!glfwInit()) fail("there is no display to open a window on (on a server, use xvfb-run)");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, visible);
    // A screenshot has exactly the size asked for, whatever the monitor.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, visible);
    glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, visible);
    window_ = glfwCreateWindow(size.x, size.y, "visc", nullptr, nullptr);
    if (!window_) fail("cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_file_ = paths[0];
    });

    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action == GLFW_PRESS) static_cast<Window*>(glfwGetWindowUserPointer(window))->pressed_keys_.push_back(key);
    });

    int width = 0;
    glfwGetWindowSize(window_, &width, nullptr);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(float(width) / float(size.x));
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size{};
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

bool Window::closing() const { return glfwWindowShouldClose(window_); }

bool Window::held(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

void Window::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

void Window::begin_frame() {
    pressed_keys_.clear();
    glfwPollEvents();
    while ((pixels().x == 0 || pixels().y == 0) && !closing()) glfwWaitEvents(); // minimised
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::draw_interface() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() { glfwSwapBuffers(window_); }

std::optional<std::string> Window::take_dropped_file() { return std::exchange(dropped_file_, std::nullopt); }

} // namespace visc::viewer
