#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <set>

#include "api/messages.h"
#include "api/renderer_state.h"
#include "dataset/folder_lock.h"
#include "options/values.h"
#include "rekindle/unsaved.h"
#include "report/compare/folder.h"
#include "report/compare/json.h"
#include "report/compare/tables.h"

namespace rekindle {
namespace {

/// Unless something else was asked for, the schedulers are compared under the plain roulette, from
/// the first bounce. Path lengths are then geometric.
Options for_comparing(Options options) {
    if (options.guide == GuideMode::Auto) options.guide = GuideMode::Off;
    if (!options.roulette_depth) options.roulette_depth = 1;
    return options;
}

ComparisonOptions checked_options(const ComparisonRequest& request, const Crop& crop) {
    std::set<const SchedulerKind*> kinds;
    for (const std::string& name : request.schedulers) kinds.insert(&scheduler_named(name));
    std::set<double> scales;
    for (const double scale : request.albedo_scales) {
        scales.insert(parse_albedo_scale(value::plain_text(scale)));
    }
    if (request.repeats == 0) throw OptionError("a comparison needs one timed run at least");
    if (const auto& image = request.reference;
        image && (image->width != crop.width || image->height != crop.height)) {
        throw InputError(request.reference_file,
                         fmt::format("the reference is {}x{}, but the image is {}x{}", image->width,
                                     image->height, crop.width, crop.height));
    }
    return {kinds.empty() ? all_schedulers() : std::vector(kinds.begin(), kinds.end()),
            {scales.begin(), scales.end()},
            request.repeats,
            request.reference};
}

std::string comparison_summary(const Provenance& provenance, const Comparison& comparison) {
    std::string text = compare::conditions(provenance, comparison.settings) + "\n\n" +
                       to_text(compare::summary_table(comparison.own)) + "\n";
    if (!comparison.sweep.empty()) text += to_text(compare::sweep_table(comparison.sweep)) + "\n";
    text += compare::finding(comparison.own) + "\n";
    for (const std::string& line : compare::further_findings(comparison)) text += line + "\n";
    return text;
}

}  // namespace

/// Lowers the samples until a run is affordable. If that leaves few and no size was given, it
/// halves the image first.
Options affordable_options(Renderer& renderer, const Scene& scene, Options options) {
    constexpr uint64_t wanted_spp = 32;  // for four points on a curve of errors
    constexpr int least_side = 160;
    renderer.prepare(scene, options);
    RenderSettings settings = resolve_settings(scene.description(), for_comparing(options));
    const uint64_t paths = affordable_paths(renderer.state().scene->compiled, settings);
    const bool size_is_free = !options.size && !options.crop;
    while (size_is_free && paths < wanted_spp * settings.pixel_count() &&
           std::max(settings.size.width, settings.size.height) >= 2 * least_side) {
        options.size = {(settings.size.width + 1) / 2, (settings.size.height + 1) / 2};
        settings = resolve_settings(scene.description(), for_comparing(options));
    }
    const uint64_t least_spp = size_is_free ? wanted_spp : 1;
    const uint64_t spp = std::max(std::bit_floor(paths / settings.pixel_count()), least_spp);
    options.spp = uint32_t(std::min<uint64_t>(spp, settings.spp));
    return options;
}

ComparisonResult compare_schedulers(Renderer& renderer, const Scene& scene, const Options& options,
                                    const ComparisonRequest& request, const Observer& observer) {
    Renderer::State& state = renderer.state();
    state.cancelled = false;
    if (options.noise || options.seconds) {
        throw OptionError(
            "a comparison renders a fixed number of samples: drop `noise` and `time`");
    }
    const RenderSettings settings = resolve_settings(scene.description(), for_comparing(options));
    const ComparisonOptions plan = checked_options(request, settings.crop);
    Paths inputs = scene.description().files;
    inputs.push_back(request.reference_file);
    std::optional<FolderLock> lock;
    if (!request.folder.empty()) {
        lock.emplace(request.folder);
        compare::prepare_folder(request.folder, inputs);
    }
    state.last_render.reset();  // or it would count as each scheduler's memory
    state.follow(scene, options.albedo_scale);
    Provenance provenance = state.scene->provenance;
    provenance.command = request.command;

    const auto scene_at = [&](double scale) -> const CompiledScene& {
        state.follow(scene, options.albedo_scale * float(scale));
        return state.scene->compiled;
    };
    const auto progress = [&](const std::string& stage, double done) {
        if (observer.progress) observer.progress({.done = done, .stage = stage});
        return !state.is_cancelled(observer);
    };
    const Comparison comparison = run_comparison(settings, plan, {scene_at, progress});
    const std::vector<Measurement>& measured = comparison.own.measurements;
    if (measured.empty()) return {{}, true, {}, {}};
    if (measured.back().curve.back().true_error == 0.0) {
        Messages(observer).warn(
            "the reference holds the very samples that were measured; render it with another "
            "`seed`");
    }
    if (comparison.own.is_modelled() && !scene.description().media.empty()) {
        Messages(observer).note(
            "the model of a GPU counts no steps through media, so its times are too low here");
    }
    ComparisonResult result{{measured.begin(), measured.end()},
                            comparison.interrupted,
                            comparison_summary(provenance, comparison),
                            compare::report_text(provenance, comparison)};
    try {
        if (lock) compare::write_folder(request.folder, provenance, comparison, inputs);
    } catch (const Error& error) {
        throw UnsavedError(error, result.summary, result.report);
    }
    return result;
}

std::string image_error_report(const ImageError& error) {
    return to_text(compare::error_json(error));
}

}  // namespace rekindle
