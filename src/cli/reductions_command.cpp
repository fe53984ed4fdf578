#include <fmt/core.h>

#include <bit>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/outputs.h"
#include "flags/terminal.h"
#include "rekindle/measure.h"

namespace rekindle {
namespace {

struct ReductionsArguments {
    RenderRequest request;
    ReductionsRequest reductions;
    bool json = false;
};

/// "2^20" or "1048576"
uint32_t parse_item_count(std::string_view text) {
    constexpr int max_exponent = std::countr_zero(max_benchmark_size);
    try {
        if (text.starts_with("2^")) return 1U << parse_integer(text.substr(2), 0, max_exponent);
        return uint32_t(parse_integer(text, 1, max_benchmark_size));
    } catch (const OptionError&) {
        throw OptionError(fmt::format("'{}' is not a size from 1 to 2^{}, such as 1000000 or 2^20",
                                      text, max_exponent));
    }
}

ReductionsResult time_with_bar(Renderer& renderer, const ReductionsRequest& request) {
    ProgressBar bar;
    const Stopwatch clock;
    Observer observer = terminal_observer();
    observer.progress = [&](Progress progress) {
        const double done = progress.done.value_or(0);
        if (done > 0) progress.seconds_left = clock.seconds() * (1 - done) / done;
        bar.update(progress);
    };
    return time_reductions(renderer, request, observer);
}

ExitCode run_reductions(ReductionsArguments arguments, const std::string& command) {
    if (!arguments.reductions.folder && !arguments.json) {
        throw OptionError("name a folder to write, such as -o reductions");
    }
    Renderer renderer = open_renderer(arguments.request.device);
    arguments.reductions.command = command;
    const auto show = [&](const auto& told) { print(arguments.json ? told.report : told.summary); };
    const ReductionsResult result =
        salvaging([&] { return time_with_bar(renderer, arguments.reductions); }, show);
    show(result);
    if (!result.all_correct) throw Error("some results were wrong, so their times mean nothing");
    return ExitCode::Done;
}

}  // namespace

void add_reductions_command(CommandLine& line) {
    const auto arguments = std::make_shared<ReductionsArguments>();
    Command command =
        line.add("reductions", "Time the reduction, scan and histogram variants",
                 [arguments, &line] { return run_reductions(*arguments, line.quoted()); });
    command.option("-o,--output", "DIR", "The folder for the CSV, JSON and SVG files",
                   [arguments](const std::string& text) { arguments->reductions.folder = text; });
    command.option("--max-size", "N",
                   "The most items, such as 2^20 (2^28 on a GPU, 2^22 on the CPU)",
                   [arguments](const std::string& text) {
                       arguments->reductions.max_size = parse_item_count(text);
                   });
    command.flag("--json", "Print the JSON report in place of the table", arguments->json);
    command.option_groups(arguments->request, {OptionGroup::Device});
    command.examples(
        "  rekindle reductions -o reductions\n"
        "  rekindle reductions --device cpu --max-size 2^24 -o reductions");
}

}  // namespace rekindle
