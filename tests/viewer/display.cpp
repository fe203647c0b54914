#include "display.hpp"

#include <X11/Xlib.h>
#include <X11/extensions/XTest.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace visc::viewer::test {
namespace {

Display* start_server() {
    int ends[2];
    if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe to Xvfb");
    const std::string descriptor = std::to_string(ends[1]);
    if (fork() == 0) {
        // It picks a free display, writes the number when ready, and quits when its last client has gone.
        execl(VISC_XVFB, "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", "1024x768x24", "-nolisten", "tcp",
              "-terminate", nullptr);
        _exit(1);
    }
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    Display* display = name == ":" ? nullptr : XOpenDisplay(name.c_str());
    if (!display) throw std::runtime_error("Xvfb did not start");
    setenv("DISPLAY", name.c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    return display;
}

Display* display() {
    static Display* const connection = start_server();
    return connection;
}

} // namespace

void use_private_display() { display(); }

void move_pointer(int x, int y) {
    XTestFakeMotionEvent(display(), -1, x, y, CurrentTime);
    XSync(display(), False);
}

void set_button(unsigned button, bool down) {
    XTestFakeButtonEvent(display(), button, down, CurrentTime);
    XSync(display(), False);
}

void set_key(const char* name, bool down) {
    // GLFW takes a release and a press within 20 ms for the keyboard's own repeat.
    constexpr unsigned long kDelayMilliseconds = 25;
    XTestFakeKeyEvent(display(), XKeysymToKeycode(display(), XStringToKeysym(name)), down,
                      down ? kDelayMilliseconds : 0);
    XSync(display(), False);
}

} // namespace visc::viewer::test
