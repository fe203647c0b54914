// Arguments and exit statuses for every tool. It keeps CLI11, which is slow to compile, in one file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace visc::tools {

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}
    Option required() const;
    Option needs(Option other) const;
    Option excludes(Option other) const;

private:
    CLI::Option* option_;
};

// A program or a subcommand. Variables given to it must last until its action has run.
class Command {
public:
    explicit Command(CLI::App* app) : app_(app) {}

    // A command that has subcommands needs one of them.
    Command subcommand(const std::string& name, const std::string& help) const;

    // `names` is like "-o,--output", or "LEVEL" for a positional; `value` names the value in the help.
    // T is std::string, std::filesystem::path, int32_t, uint32_t or float (always finite), or an
    // optional of one, or a vector of strings or paths.
    template <class T>
    Option option(const std::string& names, const std::string& value, T& variable, const std::string& help) const;

    Option flag(const std::string& names, bool& variable, const std::string& help) const;

    // Runs once all arguments are read. It fails by throwing InputError or UsageError.
    void action(std::function<void()> run) const;

private:
    CLI::App* app_;
};

// Lets `describe` add options and actions, then parses and runs. Returns the exit status, having
// printed any error: 0 on success, 1 for bad input and 2 for bad usage.
int run_program(const std::string& name, const std::string& help, int argc, const char* const* argv,
                const std::function<void(Command)>& describe);

// Prints each to standard error.
void print_warnings(const std::vector<std::string>& warnings);

} // namespace visc::tools
