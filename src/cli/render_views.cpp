#include "cli/render_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/render_image.h"
#include "cli/run_summary.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "cli/view_plan.h"
#include "dataset/transforms_file.h"
#include "render/joint_report.h"
#include "render/resumable_render.h"

namespace rekindle {
namespace {

std::vector<View> choose_views(const RenderArguments& arguments, LoadedScene& loaded,
                               const std::optional<TransformsFile>& file) {
    const SceneArguments& scene = arguments.scene;
    const ImageSize size = loaded.settings.size;
    if (!file) {
        std::optional<Spindle> spindle;
        if (scene.options.look_at) {
            const auto [target, up] = parse_target_and_up(scene.look_at);
            spindle = {target, up};
        }
        return turntable(loaded.settings, extent_of(loaded.description), spindle,
                         *arguments.views.turntable);
    }
    for (const std::string& text : file->warnings) {
        warn(loaded.provenance.warnings.emplace_back(text));
    }
    return file->views(size, scene.options.size.has_value());
}

/// Renders one view after another, and keeps the device's buffers while their size stays.
class ViewRenderer {
public:
    ViewRenderer(const RenderArguments& arguments, LoadedScene& loaded, const Team& team)
        : arguments_(arguments),
          team_(team),
          scene_name_(loaded.description.file.filename()),
          scene_(loaded.compile(arguments.scene.build)),
          base_(loaded.settings) {
        loaded.description = {};
    }

    /// Returns the view's entry in the report, or nothing if it was interrupted. Then no image is
    /// written, since one with fewer samples would pass for a finished one.
    std::optional<Json> render(ViewPlan& plan, size_t index) {
        const PlannedView& planned = plan.views()[index];
        const std::string label =
            fmt::format("{}/{} {}", index + 1, plan.views().size(), planned.view.name);
        const RenderSettings settings = settings_for(planned.view, base_);
        const ImageSize old = job_ ? job_->session().settings().size : ImageSize{0, 0};
        if (old.width == settings.size.width && old.height == settings.size.height) {
            job_->set_camera(settings.camera);
        } else {
            job_.emplace(*scene_, settings, team_);
        }
        Supervisor supervisor;
        const Ending ending = render_with_bar(job_->session(), label, supervisor);
        if (ending == Ending::Interrupted) return {};

        const RunReport run = joint_report(job_->session());
        if (team_.size() > 1) job_->take_whole_film(job_->gather_film());
        plan.finish(index, [&] {
            Paths images;
            for (const auto& image : planned.images) images.push_back(arguments_.images[0] / image);
            arguments_.pictures.write(images, job_->post_processor(),
                                      {scene_name_, settings.seed, run.spp, run.noise.level});
        });
        summarize(run, settings, ending, label);
        Json entry = run_json(run, ending);
        entry["view"] = planned.view.name;
        return entry;
    }

private:
    const RenderArguments& arguments_;
    const Team& team_;
    std::string scene_name_;
    std::unique_ptr<CompiledScene> scene_;
    RenderSettings base_;
    std::optional<ResumableRender> job_;
};

}  // namespace

ExitCode render_views(const RenderArguments& arguments, const std::string& command,
                      const Team& team) {
    std::optional<TransformsFile> file;
    if (arguments.views.file) file.emplace(*arguments.views.file);
    LoadedScene loaded(arguments.scene, command);
    ViewPlan plan(arguments, choose_views(arguments, loaded, file), loaded, team);
    const size_t count = plan.views().size();
    const size_t skipped = plan.finished_count();
    if (skipped > 0)
        note(fmt::format("skipping {} of {} views, which are finished", skipped, count));

    std::optional<ViewRenderer> renderer;
    if (skipped < count) renderer.emplace(arguments, loaded, team);
    Json runs = Json::array();
    catch_interrupts();
    for (size_t index = 0; index < count; ++index) {
        if (plan.views()[index].finished) continue;
        if (std::ranges::max(team.gather(interrupted() ? 1 : 0)) != 0) break;
        const std::optional<Json> run = renderer->render(plan, index);
        if (!run) break;
        runs.push_back(*run);
    }
    const size_t finished = plan.finished_count();
    const ExitCode code = finished < count ? ExitCode::Interrupted : ExitCode::Done;
    if (!team.is_root()) return code;

    plan.write_transforms();
    Json report =
        report_json(loaded.provenance, settings_for(plan.views()[0].view, loaded.settings));
    report["picture"] = look_json(arguments.pictures.options().look);
    report["views"] = {{"count", count}, {"skipped", skipped}, {"finished", finished}};
    report["runs"] = std::move(runs);
    arguments.report.write(to_text(report));
    note(fmt::format("{}: {} of {} views are in {}{}", devices_text(*loaded.device, team), finished,
                     count, arguments.images[0].string(),
                     finished < count ? "; interrupted, but the same command goes on" : ""));
    return code;
}

}  // namespace rekindle
