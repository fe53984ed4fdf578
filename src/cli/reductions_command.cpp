#include "cli/reductions_command.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/scene_arguments.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "output/file.h"
#include "report/reductions_report.h"
#include "plot/svg.h"

namespace rekindle {
namespace {

struct ReductionsArguments {
    DeviceArguments device;
    std::optional<uint32_t> max_size;
    std::optional<std::filesystem::path> folder;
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

void prepare_folder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw Error(
            fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()));
    }
    require_writable(folder / "reductions.json");
    require_writable(folder / "reductions.csv");
}

Benchmark measure(Device& device, const ReductionsArguments& arguments) {
    const uint32_t default_size = device.info().backend == Backend::Cuda ? 1U << 28 : 1U << 22;
    ProgressBar bar(device.info().name);
    return run_benchmark(device, {.max_size = arguments.max_size.value_or(default_size),
                                  .host_threads = arguments.device.threads,
                                  .progress = [&](double done) { bar.update(done); }});
}

/// Names each wrong result.
bool all_correct(const Benchmark& benchmark) {
    for (const auto& [variant, size, timing, correct] : benchmark.measurements) {
        if (correct) continue;
        warn(fmt::format("{} of {} items by {} differs from a serial loop", variant.algorithm,
                         size_label(size), variant_label(benchmark, variant)));
    }
    return std::ranges::all_of(benchmark.measurements, &BenchmarkResult::correct);
}

ExitCode time_reductions(const ReductionsArguments& arguments, const std::string& command) {
    if (!arguments.folder && !arguments.json) {
        throw OptionError("name a folder to write, such as -o reductions");
    }
    const std::unique_ptr<Device> device =
        open_device(arguments.device.name, arguments.device.threads);
    if (arguments.folder) prepare_folder(*arguments.folder);

    const Benchmark benchmark = measure(*device, arguments);
    const std::string json = reductions_json(benchmark, command);
    if (const auto& folder = arguments.folder) {
        write_file(*folder / "reductions.json", json);
        write_file(*folder / "reductions.csv", reductions_csv(benchmark));
        for (const auto& [name, plot] : reductions_plots(benchmark)) {
            write_file(*folder / (name + ".svg"), to_svg(plot));
        }
    }
    print(arguments.json ? json : reductions_table(benchmark));
    if (!all_correct(benchmark))
        throw Error("some results were wrong, so their times mean nothing");
    return ExitCode::Done;
}

}  // namespace

void add_reductions_command(CommandLine& line) {
    const auto arguments = std::make_shared<ReductionsArguments>();
    Command command =
        line.add("reductions", "Time the reduction, scan and histogram variants",
                 [arguments, &line] { return time_reductions(*arguments, line.quoted()); });
    command.option("-o,--output", "DIR", "The folder for the CSV, JSON and SVG files",
                   [arguments](const std::string& text) { arguments->folder = text; });
    command.option(
        "--max-size", "N", "The most items, such as 2^20 (2^28 on a GPU, 2^22 on the CPU)",
        [arguments](const std::string& text) { arguments->max_size = parse_item_count(text); });
    command.flag("--json", "Print the JSON report in place of the table", arguments->json);
    arguments->device.add_to(command);
    command.examples(
        "  rekindle reductions -o reductions\n"
        "  rekindle reductions --device cpu --max-size 2^24 -o reductions");
}

}  // namespace rekindle
