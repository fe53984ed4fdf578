#include "rekindle/views.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/result_data.h"
#include "api/run_summary.h"
#include "api/view_plan.h"
#include "dataset/transforms_file.h"
#include "rekindle/unsaved.h"
#include "render/joint_report.h"

namespace rekindle {
namespace {

std::vector<View> choose_views(const ViewOptions& views, const Scene& scene,
                               const RenderSettings& settings, Messages& messages) {
    const Options& options = settings.given;
    if (views.file) {
        const TransformsFile file(*views.file);
        for (const std::string& text : file.warnings) messages.warn(text);
        return file.views(settings.size, options.size.has_value());
    }
    if (!views.turntable) throw OptionError("give `views` or `turntable`");
    std::optional<Spindle> spindle;
    if (options.look_at) spindle = {options.look_at->target, options.look_at->up};
    return turntable(settings, extent_of(scene.description()), spindle, *views.turntable);
}

/// Returns the view's entry in the report, or nothing if it was interrupted. Then no image is
/// written, since one with fewer samples would pass for a finished one.
std::optional<Json> render_view(Renderer::State& state, const RenderSettings& base, ViewPlan& plan,
                                size_t index, const Observer& observer) {
    const PlannedView& planned = plan.views()[index];
    const std::string label =
        fmt::format("{}/{} {}", index + 1, plan.views().size(), planned.view.name);
    const RenderSettings settings = settings_for(planned.view, base);
    std::unique_ptr<ResumableRender> render = state.begin_render(settings);
    const Ending ending = render_to_goal(render->session(), state.callbacks_for(observer, label));
    if (ending == Ending::Interrupted) return {};

    const RunReport run = joint_report(render->session());
    if (state.team->size() > 1) render->take_whole_film(render->gather_film());
    const auto data = make_result(*state.scene, *render, settings, run, ending);
    state.last_render = std::move(render);
    plan.finish(index, data, observer);

    Messages messages(observer);
    note_denoiser(settings.given.look(), messages);
    explain_run(run, settings, ending, messages);
    messages.note(run_summary(run, settings, ending, label));
    Json entry = data->report["runs"][0];
    entry["view"] = planned.view.name;
    return entry;
}

}  // namespace

void check_views(const ViewOptions& views) {
    if (views.file) const TransformsFile file(*views.file);
}

ViewsResult render_views(Renderer& renderer, const Scene& scene, const Options& options,
                         const ViewsRequest& request, const Observer& observer) {
    Renderer::State& state = renderer.state();
    state.cancelled = false;
    const ThreadLimit limit(state.threads);
    check_request({.options = options, .views = request.views});
    const RenderSettings settings = resolve_settings(scene.description(), options);
    Messages messages(observer);
    ViewPlan plan(request, choose_views(request.views, scene, settings, messages), scene, settings,
                  *state.team, messages);
    const std::vector<std::string> list_warnings = messages.warnings();
    warn_of_unused(options, messages);

    ViewsResult result{plan.views().size(), plan.finished_count(), 0, {}, {}};
    if (result.skipped > 0) {
        messages.note(fmt::format("skipping {} of {} views, which are finished", result.skipped,
                                  result.count));
    }
    Provenance provenance = provenance_of(scene, renderer.device());
    if (result.skipped < result.count) {
        for (const std::string& text : renderer.prepare(scene, options).warnings)
            messages.warn(text);
        provenance = state.scene->provenance;
    }

    RenderSettings exposed = settings;
    if (std::ranges::any_of(plan.views(), [&](const PlannedView& planned) {
            return !planned.finished && needs_common_exposure(options, planned);
        })) {
        const float stops = common_exposure(state.scene->compiled, settings, plan.views());
        exposed = with_exposure(settings, stops);
        messages.note(fmt::format("exposure {:+.2f} for all views", stops));
    }

    Json runs = Json::array();
    const auto render_the_rest = [&] {
        for (size_t index = 0; index < result.count; ++index) {
            if (plan.views()[index].finished) continue;
            if (std::ranges::max(state.team->gather(state.is_cancelled(observer) ? 1 : 0)) != 0)
                break;
            const std::optional<Json> run = render_view(state, exposed, plan, index, observer);
            if (!run) break;
            runs.push_back(*run);
        }
    };
    std::optional<std::string> failure;
    try {
        try_each({render_the_rest, [&] { plan.write_transforms(); }});
    } catch (const Error& error) {
        if (error.code() != ExitCode::Failed) throw;
        failure = error.what();
    }
    result.finished = plan.finished_count();

    provenance.command = request.command;
    std::ranges::copy(list_warnings, std::back_inserter(provenance.warnings));
    Json report = report_json(provenance, settings_for(plan.views()[0].view, settings));
    report["picture"] = look_json(options.look());
    report["views"] = {
        {"count", result.count}, {"skipped", result.skipped}, {"finished", result.finished}};
    report["runs"] = std::move(runs);
    result.report = to_text(report);
    result.summary = fmt::format("{}: {} of {} views are in {}", state.devices_text(),
                                 result.finished, result.count, request.folder.string());
    if (failure) throw UnsavedError(Error(*failure), result.summary, result.report);
    return result;
}

}  // namespace rekindle
