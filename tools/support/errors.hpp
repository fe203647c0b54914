// The two ways in which a tool fails.
#pragma once

#include <visc.h>

#include <stdexcept>
#include <string>

namespace visc::tools {

// Exit status 1.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Exit status 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Runs `work`, and puts `context` in front of the message of any InputError.
template <class Work>
auto in_context(const std::string& context, Work work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(context + ": " + error.what());
    }
}

// Calls a visc function with an error as its last argument, and throws that error if it fails:
// checked(visc_picture_begin, picture, &view).
template <class Function, class... Arguments>
void checked(Function function, Arguments... arguments) {
    visc_error error;
    if (function(arguments..., &error) != VISC_OK) throw InputError(error.message);
}

} // namespace visc::tools
