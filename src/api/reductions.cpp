#include <fmt/core.h>

#include "api/messages.h"
#include "api/renderer_state.h"
#include "dataset/folder_lock.h"
#include "output/file.h"
#include "plot/svg.h"
#include "rekindle/unsaved.h"
#include "report/reductions_report.h"

namespace rekindle {

ReductionsResult time_reductions(Renderer& renderer, const ReductionsRequest& request,
                                 const Observer& observer) {
    const auto& folder = request.folder;
    std::optional<FolderLock> lock;
    if (folder) {
        lock.emplace(*folder);
        check_outputs(
            {*folder / "reductions.json", *folder / "reductions.csv", *folder / "index.html"});
    }
    const Renderer::State& state = renderer.state();
    const uint32_t default_size = renderer.device().backend == Backend::Cuda ? 1U << 28 : 1U << 22;
    const Benchmark benchmark = run_benchmark(
        *state.device, {.max_size = request.max_size.value_or(default_size),
                        .host_threads = state.threads.value_or(0),
                        .progress = [&](double done) {
                            if (!observer.progress) return;
                            observer.progress({.done = done, .stage = renderer.device().name});
                        }});

    ReductionsResult result{reductions_table(benchmark),
                            reductions_json(benchmark, request.command)};
    for (const auto& [variant, size, timing, correct] : benchmark.measurements) {
        if (correct) continue;
        result.all_correct = false;
        Messages(observer).warn(fmt::format("{} of {} items by {} differs from a serial loop",
                                            variant.algorithm, size_label(size),
                                            variant_label(benchmark, variant)));
    }
    if (!folder) return result;

    NamedFiles files{{*folder / "reductions.json", result.report},
                     {*folder / "reductions.csv", reductions_csv(benchmark)}};
    const std::vector<NamedPlot> plots = reductions_plots(benchmark);
    files.emplace_back(*folder / "index.html", reductions_page(benchmark, plots));
    for (const auto& [name, plot] : plots) {
        files.emplace_back(*folder / (name + ".svg"), to_svg(plot));
    }
    try {
        write_files(files);
    } catch (const Error& error) {
        throw UnsavedError(error, result.summary, result.report);
    }
    return result;
}

}  // namespace rekindle
