// The two ways in which a tool fails.
#pragma once

#include <visc.h>

#include <stdexcept>

namespace visc::tools {

// Exit status 1.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Calls a visc function with an error as its last argument, and throws that error if it fails:
// checked(visc_picture_begin, picture, &view).
template <class Function, class... Arguments>
void checked(Function function, Arguments... arguments) {
    visc_error error;
    if (function(arguments..., &error) != VISC_OK) throw InputError(error.message);
}

} // namespace visc::tools
