#include "cli/render_arguments.h"

#include <algorithm>

#include "cli/loaded_scene.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "output/file.h"
#include "render/checkpoint.h"

namespace rekindle {
namespace {

using Text = const std::string&;

constexpr uint32_t max_turntable_views = 100'000;

Part parse_part(Text text) {
    const std::vector<std::string> numbers = split(text, '/');
    if (numbers.size() != 2) throw OptionError("'" + text + "' is not I/N, such as 3/8");
    const auto count = uint32_t(parse_integer(numbers[1], 1, max_parts));
    return {uint32_t(parse_integer(numbers[0], 1, count)) - 1, count};
}

std::vector<std::string> parse_formats(Text text) {
    std::vector<std::string> extensions;
    for (const std::string& word : split(text, ',')) {
        const std::string extension = word.starts_with('.') ? word : "." + word;
        if (!is_image_name("view" + extension)) {
            throw OptionError("'" + word + "' is not png, exr or pfm");
        }
        if (std::ranges::count(extensions, extension) == 0) extensions.push_back(extension);
    }
    return extensions;
}

void add_long_run_options(Command& command, RenderArguments& arguments) {
    CheckpointArguments& checkpoint = arguments.checkpoint;
    command.group("Checkpoints and clusters");
    command.option("--checkpoint", "FILE", "Save the render at intervals, on Ctrl-C and at the end",
                   [&](Text text) { checkpoint.file = text; });
    command.flag("--resume", "Go on from that checkpoint, or start if there is none yet",
                 checkpoint.resume);
    command.option("--checkpoint-every", "TIME", "Between saves (1m, or more if saving is slow)",
                   [&](Text text) { checkpoint.seconds = parse_duration(text); });
    command.option("--part", "I/N", "Render one of N shares of the samples, for `rekindle merge`",
                   [&](Text text) { arguments.part = parse_part(text); });
    command.flag("--mpi", "Share the render among the ranks that mpirun or srun started",
                 arguments.mpi);
}

void add_view_options(Command& command, DatasetArguments& views) {
    command.group("Many views (-o is then a folder, and finished views are skipped)");
    command.option("--views", "FILE", "Render the cameras of a NeRF transforms.json",
                   [&](Text text) { views.file = text; });
    command.option(
        "--turntable", "N", "Render N cameras in a circle around the scene",
        [&](Text text) { views.turntable = parse_integer(text, 1, max_turntable_views); });
    command.option("--format", "png,exr,pfm", "The formats of each view (png)",
                   [&](Text text) { views.extensions = parse_formats(text); });
}

/// -o takes every word up to the next option, so a SCENE that follows it is among the images.
void take_scene_from_images(RenderArguments& arguments) {
    Paths& images = arguments.images;
    const auto last = std::find_if_not(images.rbegin(), images.rend(), is_image_name);
    if (images.size() < 2 || last == images.rend()) {
        throw OptionError("name a scene, as in: rekindle render cornell -o cornell.png");
    }
    arguments.scene.scene = *last;
    images.erase(std::next(last).base());
}

void refuse_if(bool wrong, const char* message) {
    if (wrong) throw OptionError(message);
}

void check_views(const RenderArguments& arguments) {
    const Options& options = arguments.scene.options;
    refuse_if(arguments.views.file && arguments.views.turntable,
              "give --views or --turntable, not both");
    refuse_if(arguments.images.size() != 1 || is_image_name(arguments.images.front()),
              "with --views or --turntable, -o names one folder, and --format the kinds of image");
    refuse_if(arguments.checkpoint.file || arguments.checkpoint.resume || arguments.part,
              "--views and --turntable take no --checkpoint, --resume or --part; the same command "
              "goes on by skipping the finished views");
    refuse_if(options.crop.has_value(), "--views and --turntable render whole images: drop --crop");
    refuse_if(
        arguments.views.file && (options.look_at || options.fov_degrees || options.view_width),
        "--views sets the cameras: drop --look-at, --fov and --view-width");
}

void check_one_image(const RenderArguments& arguments) {
    const Options& options = arguments.scene.options;
    const CheckpointArguments& checkpoint = arguments.checkpoint;
    refuse_if(!arguments.views.extensions.empty(),
              "--format is for --views and --turntable; an image's name gives its format");
    refuse_if(!checkpoint.file && (checkpoint.resume || checkpoint.seconds),
              "--resume and --checkpoint-every need --checkpoint FILE");
    refuse_if(arguments.part && (options.noise || options.adaptive),
              "--part cannot go with --noise or --adaptive, which look at the whole render; --mpi "
              "can");
    refuse_if(arguments.images.empty() && !arguments.report.given() && !checkpoint.file,
              "name a file to write, such as -o image.png");
}

}  // namespace

void ReportArguments::add_to(Command& command) {
    command.option("--report", "FILE", "Write this run's JSON report", [this](Text text) {
        if (text == "-") throw OptionError("--report takes a file; --json prints it");
        file = text;
    });
    command.flag("--json", "Print that report on stdout", print);
}

void ReportArguments::write(const std::string& text) const {
    if (file) write_file(*file, text);
    if (print) rekindle::print(text);
}

void RenderArguments::add_to(Command& command) {
    command.list("-o,--output", "FILE", "Images to write: .png, or linear .exr and .pfm",
                 [this](Text text) { images.emplace_back(text); });
    report.add_to(command);
    scene.add_to(command, /*scene_required=*/false);
    command.option(
        "--scheduler", "NAME", joined(scheduler_names, ", ") + " (persistent)", [this](Text text) {
            scene.options.scheduler.kind = SchedulerKind(parse_name(text, scheduler_names));
        });
    command.group("Scene");
    scene.add_albedo_scale_to(command);
    add_goal_options(command, scene.options);
    pictures.add_to(command);
    add_long_run_options(command, *this);
    add_view_options(command, views);
}

void RenderArguments::complete() {
    if (scene.scene.empty()) take_scene_from_images(*this);
    if (views.given()) {
        check_views(*this);
    } else {
        check_one_image(*this);
    }
}

void RenderArguments::warn_of_unused() const {
    const Options& options = scene.options;
    if (options.scheduler.kind != SchedulerKind::FixedK) {
        if (options.fixed_k || options.bias) {
            warn("--fixed-k and --bias apply only to --scheduler fixed-k");
        }
    } else if (options.bias && options.given_k()) {
        warn("--bias has no effect, since --fixed-k or --max-depth sets K");
    }
    if (part && !checkpoint.file) warn("a part can be merged only from its --checkpoint FILE");
}

Paths RenderArguments::inputs() const {
    Paths files{find_scene(scene.scene)};
    if (scene.sky_map) files.push_back(*scene.sky_map);
    if (views.file) files.push_back(*views.file);
    return files;
}

}  // namespace rekindle
