#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "rekindle/version.h"

namespace rekindle {
namespace {

CLI::Option* add_values(CLI::App& app, const std::string& names, const std::string& help,
                        Reader read) {
    const std::string name = names.substr(names.rfind(',') + 1);
    const auto read_all = [name, reader = std::move(read)](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) reader(value);
        } catch (const OptionError& error) {
            throw OptionError(name + ": " + error.what());
        }
        return true;
    };
    return app.add_option(names, read_all, help)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

/// Names only the first, since the others may be its values.
std::string describe_stray_word(const CLI::App& app) {
    const std::string word = app.remaining(true).front();
    if (app.get_subcommands().empty()) {
        return fmt::format("'{}' is not a command\n\n{}", word, app.help());
    }
    const char* fault = word.starts_with('-') ? "is not an option" : "is one argument too many";
    return fmt::format("'{}' {} (see `rekindle {} --help`)", word, fault,
                       app.get_subcommands().front()->get_name());
}

int fail(const std::string& message, ExitCode code) {
    fmt::print(stderr, "error: {}\n", message);
    return int(code);
}

}  // namespace

void Command::positional(const std::string& name, const std::string& help, Reader read,
                         bool required) {
    add_values(*app_, name, help, std::move(read))
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->required(required);
}

void Command::option(const std::string& names, const std::string& value_name,
                     const std::string& help, Reader read) {
    add_values(*app_, names, help, std::move(read))->type_name(value_name)->group(group_);
}

void Command::list(const std::string& names, const std::string& value_name, const std::string& help,
                   Reader read) {
    add_values(*app_, names, help, std::move(read))
        ->type_name(value_name)
        ->group(group_)
        ->expected(1, -1)
        ->allow_extra_args();
}

void Command::flag(const std::string& names, const std::string& help, bool& value) {
    app_->add_flag(names, value, help)->group(group_);
}

void Command::examples(const std::string& text) { app_->footer("Examples:\n" + text); }

struct CommandLine::State {
    std::vector<std::string> words;
    CLI::App app{"A path tracer built on path regeneration.", "rekindle"};
    std::map<const CLI::App*, std::function<ExitCode()>> actions;
};

CommandLine::CommandLine(int argc, const char* const* argv) : state_(std::make_unique<State>()) {
    state_->words.assign(argv + 1, argv + argc);
    state_->app.require_subcommand(0, 1);
    state_->app.set_version_flag("--version",
                                 fmt::format("rekindle {} ({})", version(), build_description()));
    state_->app.footer(
        "Try: rekindle render cornell -o cornell.png\n"
        "`rekindle COMMAND --help` lists a command's options.");
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const std::string& name, const std::string& summary,
                         std::function<ExitCode()> run) {
    CLI::App* command = state_->app.add_subcommand(name, summary)->footer("");
    state_->actions[command] = std::move(run);
    return Command(*command);
}

int CommandLine::run() {
    try {
        state_->app.parse(std::vector(state_->words.rbegin(), state_->words.rend()));
        const std::vector<CLI::App*> chosen = state_->app.get_subcommands();
        if (chosen.empty())
            return fail("name a command\n\n" + state_->app.help(), ExitCode::BadOption);
        return int(state_->actions.at(chosen.front())());
    } catch (const CLI::Success& request) {
        return state_->app.exit(request);
    } catch (const CLI::ExtrasError&) {
        return fail(describe_stray_word(state_->app), ExitCode::BadOption);
    } catch (const CLI::ParseError& error) {
        return fail(fmt::format("{} (see --help)", error.what()), ExitCode::BadOption);
    } catch (const Error& error) {
        return fail(error.what(), error.code());
    } catch (const std::bad_alloc&) {
        return fail("out of memory", ExitCode::Failed);
    } catch (const std::exception& error) {
        return fail(error.what(), ExitCode::Failed);
    }
}

std::string CommandLine::quoted() const {
    std::string line = "rekindle";
    for (const std::string& word : state_->words) line += " " + shell_quote(word);
    return line;
}

std::string shell_quote(const std::string& word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

}  // namespace rekindle
