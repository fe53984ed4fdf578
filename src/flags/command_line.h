// Commands and their options. Only command_line.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "flags/spelling.h"
#include "rekindle/error.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace rekindle {

/// Takes one value as the user typed it. If it throws `OptionError`, the option's name is added.
using Reader = std::function<void(const std::string&)>;

/// One command's arguments.
class Command {
public:
    explicit Command(CLI::App& app) : app_(&app) {}

    /// The heading in the help of the options that are added next.
    void group(const std::string& heading) { group_ = heading; }

    void positional(const std::string& name, const std::string& help, Reader read,
                    bool required = true);
    /// If it is given twice, both values are read, so the last one wins.
    void option(const std::string& names, const std::string& value_name, const std::string& help,
                Reader read);
    /// Takes one or more values each time.
    void list(const std::string& names, const std::string& value_name, const std::string& help,
              Reader read);
    void flag(const std::string& names, const std::string& help, bool& value);
    void examples(const std::string& text);

    // These write to the request, which must stay where it is until the command has been read.
    using Keywords = std::initializer_list<std::string_view>;
    void scene(RenderRequest& request, bool required = true);
    /// Flags for the library's options, each group under its heading.
    void option_groups(RenderRequest& request, OptionGroups groups, Keywords except = {});
    /// Flags for these alone, under the present heading.
    void named_options(RenderRequest& request, Keywords keywords);

private:
    void library_option(RenderRequest& request, const OptionInfo& option);

    CLI::App* app_;
    std::string group_ = "Options";
};

class CommandLine {
public:
    CommandLine(int argc, const char* const* argv);
    ~CommandLine();

    /// `run` is called if the user chose this command, after its options have been read.
    Command add(const std::string& name, const std::string& summary, std::function<ExitCode()> run);

    /// Parses and runs. Errors go to stderr and become the exit code.
    int run();

    /// The whole command, quoted so that a shell would run it again.
    std::string quoted() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rekindle
