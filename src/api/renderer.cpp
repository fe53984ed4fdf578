#include "rekindle/renderer.h"

#include "api/checkpointer.h"
#include "api/result_data.h"
#include "api/run_summary.h"
#include "core/stopwatch.h"
#include "render/joint_report.h"

namespace rekindle {

Renderer::Renderer(const DeviceOptions& options, const Team& team) {
    check_request({.device = options});
    state_ = std::make_unique<State>(open_device(options.name, options.threads.value_or(0)),
                                     options.threads, &team);
}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const { return state_->device->info(); }
DeviceUsage Renderer::usage() const { return state_->device->usage(); }
void Renderer::cancel() { state_->cancelled = true; }
void Renderer::start_profile() { state_->device->start_profile(); }
Profile Renderer::finish_profile() { return state_->device->finish_profile(); }

PreparedScene Renderer::prepare(const Scene& scene, const Options& options) {
    check_options(scene.description(), options);
    state_->follow(scene, options.albedo_scale);
    const CompiledScene& compiled = state_->scene->compiled;
    return {compiled.primitive_count(), warnings_of(compiled, scene.description())};
}

Result Renderer::render(const Scene& scene, const Options& options, const Observer& observer) {
    return Result(render_image(*state_, scene, options, observer, Pixels::GoToHost));
}

std::shared_ptr<Result::Data> render_image(Renderer::State& state, const Scene& scene,
                                           const Options& options, const Observer& observer,
                                           Pixels pixels) {
    state.cancelled = false;
    const ThreadLimit limit(state.threads);
    const Team& team = *state.team;
    const bool saving = options.checkpoint.has_value();
    const bool joining = team.size() > 1;
    Messages messages(observer);

    const RenderSettings settings = resolve_settings(scene.description(), options);
    warn_of_unused(options, messages);
    if (saving && team.is_root()) require_outside_scene({*options.checkpoint}, scene.description());
    state.follow(scene, options.albedo_scale);
    std::unique_ptr<ResumableRender> render = state.begin_render(settings);
    RenderSession& session = render->session();

    Identity identity;
    if (saving || joining) {
        identity = identify(identify_scene(scene), session);
        Identity work = with_goal(identity, settings);
        work["checkpoints"] = fmt::format("{} {}", saving, options.resume);
        require_same_work(team, work);
    }
    Checkpointer checkpointer(*render, std::move(identity), scene.description(), messages);
    const bool quiet_enough = checkpointer.resume();
    GoalCallbacks callbacks = state.callbacks_for(observer, state.devices_text());
    checkpointer.save_at_intervals(callbacks);
    const Ending ending = quiet_enough ? Ending::Noise : render_to_goal(session, callbacks);
    const RunReport run = joint_report(session);

    const Stopwatch join_clock;
    if (saving || joining) {
        render->take_whole_film(saving ? checkpointer.save() : render->gather_film());
    }
    const double join_seconds = join_clock.seconds();

    auto data = make_result(*state.scene, *render, settings, run, ending, pixels);
    note_denoiser(options.look(), messages);
    explain_run(run, settings, ending, messages);
    data->summary = run_summary(run, settings, ending, state.devices_text());
    std::ranges::copy(messages.warnings(), std::back_inserter(data->warnings));
    if (const auto& failure = checkpointer.failure()) {
        data->checkpoint_failure = *failure + "; any earlier checkpoint is whole";
        data->warnings.push_back(*data->checkpoint_failure);
    }
    Json& entry = data->report["runs"][0];
    if (joining) entry["join_seconds"] = join_seconds;
    if (const auto& [saves, seconds, bytes] = checkpointer.cost(); saving) {
        entry["checkpoints"] = {{"saves", saves}, {"seconds", seconds}, {"bytes", bytes}};
    }
    state.last_render = std::move(render);
    return data;
}

int gpu_count() { return cuda_device_count(); }

}  // namespace rekindle
