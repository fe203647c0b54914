// A private X server, and a keyboard and mouse on it. Each call returns once the server has the event.
#pragma once

namespace visc::viewer::test {

// Starts Xvfb at the first call and points DISPLAY at it. It ends with the program.
void use_private_display();

void move_pointer(int x, int y);
// 1 is the left button and 3 the right.
void set_button(unsigned button, bool down);
// By its X name, such as "w" or "Escape".
void set_key(const char* name, bool down);

} // namespace visc::viewer::test
