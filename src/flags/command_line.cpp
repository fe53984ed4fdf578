#include "flags/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "flags/streams.h"
#include "flags/terminal.h"
#include "rekindle/version.h"

namespace rekindle {
namespace {

CLI::Option* add_values(CLI::App& app, const std::string& names, const std::string& help,
                        Reader read) {
    const auto read_all = [reader = std::move(read)](const CLI::results_t& values) {
        for (const std::string& value : values) reader(value);
        return true;
    };
    return app.add_option(names, read_all, help)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Reader naming_errors(const std::string& names, Reader read) {
    return [name = names.substr(names.rfind(',') + 1), reader = std::move(read)](const auto& text) {
        try {
            reader(text);
        } catch (const OptionError& error) {
            const std::string cause = with_flags(error.what());
            throw OptionError(cause.starts_with(name + ":") ? cause : name + ": " + cause);
        }
    };
}

const char* heading_of(OptionGroup group) {
    switch (group) {
        case OptionGroup::Image: return "Image";
        case OptionGroup::Scene: return "Scene";
        case OptionGroup::Camera: return "Camera";
        case OptionGroup::Device: return "Device";
        case OptionGroup::Scheduling: return "Scheduling";
        case OptionGroup::Stopping: return "Stopping (with --noise or --time, --spp is only a cap)";
        case OptionGroup::Finishing: return "Finishing";
        case OptionGroup::Checkpoints: return "Checkpoints and clusters";
        case OptionGroup::Views:
            return "Many views (-o is then a folder, and finished views are skipped)";
        case OptionGroup::Dataset: return "Data set";
    }
    return "";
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
    show_error(message);
    return int(code);
}

}  // namespace

void Command::positional(const std::string& name, const std::string& help, Reader read,
                         bool required) {
    add_values(*app_, name, help, naming_errors(name, std::move(read)))
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->required(required);
}

void Command::option(const std::string& names, const std::string& value_name,
                     const std::string& help, Reader read) {
    add_values(*app_, names, help, naming_errors(names, std::move(read)))
        ->type_name(value_name)
        ->group(group_);
}

void Command::list(const std::string& names, const std::string& value_name, const std::string& help,
                   Reader read) {
    add_values(*app_, names, help, naming_errors(names, std::move(read)))
        ->type_name(value_name)
        ->group(group_)
        ->expected(1, -1)
        ->allow_extra_args();
}

void Command::flag(const std::string& names, const std::string& help, bool& value) {
    app_->add_flag(names, value, help)->group(group_);
}

void Command::library_option(RenderRequest& request, const OptionInfo& option) {
    const std::string flag = flag_of(option.name);
    const std::string help = with_flags(option.help);
    const auto set = [&](const std::string& text) { set_option(request, option.name, text); };
    if (option.placeholder.empty()) {
        const auto turn = [set](int64_t count) { set(count > 0 ? "true" : "false"); };
        app_->add_flag_function(flag, turn, help)->group(group_);
    } else {
        add_values(*app_, flag, help, set)->type_name(option.placeholder)->group(group_);
    }
}

void Command::named_options(RenderRequest& request, Keywords keywords) {
    for (const OptionInfo* option : option_table()) {
        if (std::ranges::count(keywords, option->name) > 0) library_option(request, *option);
    }
}

void Command::option_groups(RenderRequest& request, OptionGroups groups, Keywords except) {
    for (const OptionGroup wanted : groups) {
        group(heading_of(wanted));
        for (const OptionInfo* option : option_table()) {
            if (option->group != wanted || std::ranges::count(except, option->name) > 0) continue;
            library_option(request, *option);
        }
    }
}

void Command::scene(RenderRequest& request, bool required) {
    positional(
        "SCENE", "A scene file, or the name of a bundled scene",
        [&](const std::string& text) { request.scene = text; }, required);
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
    guard_standard_streams();
    try {
        state_->app.parse(std::vector(state_->words.rbegin(), state_->words.rend()));
        const std::vector<CLI::App*> chosen = state_->app.get_subcommands();
        if (chosen.empty())
            return fail("name a command\n\n" + state_->app.help(), ExitCode::BadOption);
        return int(state_->actions.at(chosen.front())());
    } catch (const CLI::Success& request) {
        std::ostringstream help;
        state_->app.exit(request, help);
        return std::cout << help.str() << std::flush
                   ? 0
                   : fail("cannot write to standard output", ExitCode::Failed);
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

}  // namespace rekindle
