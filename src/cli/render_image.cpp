#include "cli/render_image.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/checkpointer.h"
#include "cli/run_summary.h"
#include "cli/terminal.h"
#include "render/joint_report.h"

namespace rekindle {
namespace {

void check_files(const RenderArguments& arguments) {
    Paths outputs = arguments.pictures.check(arguments.images);
    if (arguments.report.file) outputs.push_back(*arguments.report.file);
    if (arguments.checkpoint.file) outputs.push_back(*arguments.checkpoint.file);
    check_outputs(outputs, arguments.inputs());
}

void summarize_part(const RunReport& run, RenderSettings settings, Ending ending,
                    const std::string& devices) {
    const uint32_t whole = settings.spp;
    settings.spp = settings.part.share_of(whole);
    if (settings.spp == 0) {
        note(fmt::format("part {} has none of the {} samples, which go to the parts in pairs",
                         text_of(settings.part), whole));
    }
    const bool split = settings.part.count > 1;
    summarize(run, settings, ending,
              split ? devices + ", part " + text_of(settings.part) : devices);
}

}  // namespace

Identity identify_scene(const SceneArguments& arguments, const LoadedScene& loaded) {
    return identify_scene(loaded.description, arguments.import.defines, arguments.sky_map,
                          arguments.build);
}

Identity with_goal(Identity identity, const RenderSettings& settings) {
    identity["goal"] = fmt::format("{} {} {} {}", settings.spp, settings.noise.value_or(0),
                                   settings.seconds.value_or(0), text_of(settings.part));
    return identity;
}

void require_same_work(const Team& team, const Identity& work) {
    const std::string own = hash_of(work);
    std::string first = own;
    team.broadcast(first);
    if (own == first) return;
    throw Error("its scene files or its options are not those of rank 0", ExitCode::BadInput);
}

Ending render_with_bar(RenderSession& session, const std::string& label, Supervisor& supervisor) {
    ProgressBar bar(label);
    supervisor.show = [&](const Progress& progress) { bar.update(progress); };
    supervisor.interrupted = interrupted;
    const Ending ending = render_to_goal(session, supervisor);
    supervisor.show = {};
    return ending;
}

Json run_json(const RunReport& run, Ending ending) {
    Json json = run_json(run);
    json["stopped_by"] = ending_names.at(size_t(ending));
    return json;
}

std::string devices_text(const Device& device, const Team& team) {
    const std::string& name = device.info().name;
    return team.size() == 1 ? name : fmt::format("{} ranks, the first on {}", team.size(), name);
}

ExitCode render_image(const RenderArguments& arguments, const std::string& command,
                      const Team& team) {
    const bool saving = arguments.checkpoint.file.has_value();
    const bool joining = team.size() > 1;
    if (team.is_root()) check_files(arguments);
    Checkpointer checkpointer(arguments.checkpoint, team);

    LoadedScene loaded(arguments.scene, command);
    if (team.is_root()) arguments.pictures.protect(arguments.images, loaded.description.files);
    RenderSettings& settings = loaded.settings;
    settings.part = arguments.part.value_or(Part{});
    const std::string scene_name = loaded.description.file.filename();
    Identity identity = saving || joining ? identify_scene(arguments.scene, loaded) : Identity{};
    const std::unique_ptr<CompiledScene> scene = loaded.compile(arguments.scene.build);
    loaded.description = {};

    ResumableRender job(*scene, settings, team);
    identity = identify(std::move(identity), settings, job.session().estimator().max_depth);
    Identity work = with_goal(identity, settings);
    work["checkpoints"] = fmt::format("{} {}", saving, arguments.checkpoint.resume);
    require_same_work(team, work);

    catch_interrupts();
    const bool quiet_enough = checkpointer.attach(job, std::move(identity), scene_name);
    Supervisor supervisor;
    checkpointer.supervise(supervisor);
    const std::string devices = devices_text(*loaded.device, team);
    const Ending ending =
        quiet_enough ? Ending::Noise : render_with_bar(job.session(), devices, supervisor);
    const RunReport run = joint_report(job.session());

    const Stopwatch join_clock;
    if (saving || joining) job.take_whole_film(saving ? checkpointer.save() : job.gather_film());
    const double join_seconds = join_clock.seconds();
    const ExitCode code = ending == Ending::Interrupted ? ExitCode::Interrupted : ExitCode::Done;
    if (!team.is_root()) return code;

    arguments.pictures.write(arguments.images, job.post_processor(),
                             {scene_name, settings.seed, run.spp, run.noise.level});
    Json report = report_json(loaded.provenance, settings);
    report["settings"]["part"] = {settings.part.index + 1, settings.part.count};
    report["picture"] = look_json(arguments.pictures.options().look);
    Json& entry = report["runs"].emplace_back(run_json(run, ending));
    if (joining) entry["join_seconds"] = join_seconds;
    if (const auto& [saves, seconds, bytes] = checkpointer.cost(); saving) {
        entry["checkpoints"] = {{"saves", saves}, {"seconds", seconds}, {"bytes", bytes}};
    }
    arguments.report.write(to_text(report));

    checkpointer.require_saved();
    summarize_part(run, settings, ending, devices);
    if (saving && ending == Ending::Interrupted) {
        note(fmt::format("to go on from {}, run the same command{}",
                         arguments.checkpoint.file->string(),
                         arguments.checkpoint.resume ? "" : " with --resume"));
    }
    return code;
}

}  // namespace rekindle
