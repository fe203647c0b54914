// Inside the library an error is an exception. The C entry points turn it into a status.
#pragma once

#include <exception>

#include "visc.h"

namespace visc {

// Holds its text in place, so that running out of memory can be reported too.
class Failure : public std::exception {
public:
    explicit Failure(const visc_error& error) : error_(error) {}
    const char* what() const noexcept override { return error_.message; }
    const visc_error& error() const { return error_; }

private:
    visc_error error_;
};

#if defined(__GNUC__) && !defined(_WIN32)
[[gnu::format(printf, 2, 3)]]
#endif
[[noreturn]] void
fail(visc_status status, const char* format, ...);

// Describes the exception being handled. Call it only inside a catch block.
visc_error current_failure() noexcept;

} // namespace visc
