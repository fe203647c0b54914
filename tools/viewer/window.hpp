#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace visc::viewer {

// The program's one window, with a current OpenGL 3.3 context and Dear ImGui.
class Window {
public:
    Window(glm::ivec2 size, bool visible);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_; }
    glm::ivec2 pixels() const;
    bool closing() const;
    void set_title(const std::string& title);

    // Takes in the input and starts a frame of the interface.
    void begin_frame();
    // Draws the interface into the bound framebuffer.
    void draw_interface();
    void present();

    // GLFW's codes for the keys that went down before this frame, however briefly.
    const std::vector<int>& pressed_keys() const { return pressed_keys_; }
    bool held(int key) const;
    // The file dropped on the window since the last call.
    std::optional<std::string> take_dropped_file();

private:
    GLFWwindow* window_ = nullptr;
    std::vector<int> pressed_keys_;
    std::optional<std::string> dropped_file_;
};

} // namespace visc::viewer
