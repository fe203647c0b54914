#include "support/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <new>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace fs = std::filesystem;

namespace visc::tools {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

// Each returns what the word should have been, or null if it is fine.
const char* convert(const std::string& word, std::string& value) {
    value = word;
    return nullptr;
}

const char* convert(const std::string& word, fs::path& value) {
    value = word;
    return word.empty() ? "a path" : nullptr;
}

const char* convert(const std::string& word, float& value) {
    const std::optional<float> number = parse_float(word);
    value = number.value_or(0);
    return number ? nullptr : "a number";
}

template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
const char* convert(const std::string& word, Integer& value) {
    const char* end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data(), end, value);
    if (result.ec == std::errc() && result.ptr == end) return nullptr;
    return std::is_signed_v<Integer> ? "a whole number" : "a whole number from 0 up";
}

template <class T>
const char* convert(const std::string& word, std::optional<T>& value) {
    return convert(word, value.emplace());
}

template <class T>
const char* convert(const std::string& word, std::vector<T>& values) {
    return convert(word, values.emplace_back());
}

template <class T>
constexpr bool kIsVector = false;
template <class T>
constexpr bool kIsVector<std::vector<T>> = true;

std::string version() {
    const uint32_t number = visc_version();
    return std::to_string(number / 10000) + "." + std::to_string(number / 100 % 100) + "." +
           std::to_string(number % 100);
}

int report(const std::string& program, const std::string& message, int status) {
    std::fprintf(stderr, "%s: %s\n", program.c_str(), printable(message).c_str());
    return status;
}

int report_usage(const CLI::App& app, const std::string& message) {
    std::string command = app.get_name();
    for (const CLI::App* chosen : app.get_subcommands()) command += " " + chosen->get_name();
    report(app.get_name(), message, kBadUsage);
    std::fprintf(stderr, "Try '%s --help'.\n", command.c_str());
    return kBadUsage;
}

std::string missing_subcommand(const CLI::App& app) {
    const std::vector<std::string> words = app.remaining();
    std::string message = words.empty() ? "a command is needed" : in_quotes(words.front()) + " is no command";
    const char* separator = "; choose from ";
    for (const CLI::App* command : app.get_subcommands({})) {
        message += separator + command->get_name();
        separator = ", ";
    }
    return message;
}

} // namespace

Option Option::required() const { return Option(option_->required()); }
Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }

Command Command::subcommand(const std::string& name, const std::string& help) const {
    app_->require_subcommand(1);
    return Command(app_->add_subcommand(name, help));
}

template <class T>
Option Command::option(const std::string& names, const std::string& value, T& variable, const std::string& help) const {
    const auto store = [names, &variable](const CLI::results_t& words) {
        for (const std::string& word : words)
            if (const char* wanted = convert(word, variable))
                throw UsageError(names + " needs " + wanted + ", not " + in_quotes(word));
        return true;
    };
    CLI::Option* option = app_->add_option(names, CLI::callback_t(store), help);
    option->option_text(option->get_positional() ? " " : value);
    if (kIsVector<T>) {
        option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
    }
    return Option(option);
}

#define VISC_OPTION_OF(T)                                                                                   \
    template Option Command::option(const std::string&, const std::string&, std::add_lvalue_reference_t<T>, \
                                    const std::string&) const
VISC_OPTION_OF(std::string);
VISC_OPTION_OF(fs::path);
VISC_OPTION_OF(int32_t);
VISC_OPTION_OF(uint32_t);
VISC_OPTION_OF(float);
VISC_OPTION_OF(std::optional<std::string>);
VISC_OPTION_OF(std::optional<fs::path>);
VISC_OPTION_OF(std::optional<int32_t>);
VISC_OPTION_OF(std::optional<uint32_t>);
VISC_OPTION_OF(std::optional<float>);
VISC_OPTION_OF(std::vector<std::string>);
VISC_OPTION_OF(std::vector<fs::path>);
#undef VISC_OPTION_OF

Option Command::flag(const std::string& names, bool& variable, const std::string& help) const {
    return Option(app_->add_flag(names, variable, help));
}

void Command::action(std::function<void()> run) const { app_->callback(std::move(run)); }

int run_program(const std::string& name, const std::string& help, int argc, const char* const* argv,
                const std::function<void(Command)>& describe) {
    CLI::App app(help, name);
    try {
        app.set_version_flag("--version", name + " " + version());
        describe(Command(&app));
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
    } catch (const CLI::ParseError& error) {
        const bool no_subcommand = app.get_require_subcommand_min() > 0 && app.get_subcommands().empty();
        return report_usage(app, no_subcommand ? missing_subcommand(app) : error.what());
    } catch (const UsageError& error) {
        return report_usage(app, error.what());
    } catch (const std::bad_alloc&) {
        return report(name, "out of memory", kBadInput);
    } catch (const std::exception& error) {
        return report(name, error.what(), kBadInput);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) return report(name, "cannot write the output", kBadInput);
    return 0;
}

void print_warnings(const std::vector<std::string>& warnings) {
    constexpr size_t kMost = 20;
    for (size_t i = 0; i < std::min(warnings.size(), kMost); ++i)
        std::fprintf(stderr, "warning: %s\n", printable(warnings[i]).c_str());
    if (warnings.size() > kMost) std::fprintf(stderr, "and %zu more warnings\n", warnings.size() - kMost);
}

} // namespace visc::tools
