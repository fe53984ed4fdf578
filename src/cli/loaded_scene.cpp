#include "cli/loaded_scene.h"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <future>

#include "cli/terminal.h"
#include "core/stopwatch.h"
#include "output/file.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

fs::path bundled_folder() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/rekindle/scenes";
}

}  // namespace

std::vector<std::string> bundled_scenes() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(bundled_folder(), ignored)) {
        if (entry.path().extension() == ".xml") names.push_back(entry.path().stem());
    }
    std::ranges::sort(names);
    return names;
}

fs::path find_scene(const std::string& name) {
    fs::path path = name;
    std::error_code ignored;
    if (path.has_extension() || path.has_parent_path() || fs::is_regular_file(path, ignored))
        return path;

    const std::vector<std::string> bundled = bundled_scenes();
    if (std::ranges::count(bundled, name) > 0) return bundled_folder() / (name + ".xml");
    std::string list;
    for (const std::string& scene : bundled) list += (list.empty() ? "" : ", ") + scene;
    throw InputError(path, fmt::format("no such file or bundled scene (those are: {})", list));
}

std::string too_small_warning(const SceneDescription& description, const CompiledScene& scene) {
    return fmt::format(
        "{}: {} primitives were left out, being too small for single precision in "
        "a scene that reaches so far; move its farthest shapes nearer",
        description.file.string(), scene.too_small_count());
}

LoadedScene::LoadedScene(const SceneArguments& arguments, const std::string& command) {
    const Stopwatch clock;
    const DeviceArguments& wanted = arguments.device;
    if (wanted.threads > 0) omp_set_num_threads(wanted.threads);
    auto opening =
        std::async(std::launch::async, [&] { return open_device(wanted.name, wanted.threads); });

    description = load_scene(find_scene(arguments.scene), arguments.import);
    if (arguments.sky_map) set_sky_map(description, *arguments.sky_map);
    for (const fs::path& file : description.files) protect_input(file);
    for (const std::string& warning : description.warnings) warn(warning);
    settings = resolve_settings(description, arguments.options);

    opening.get();  // it started the driver, but CUDA lets each thread choose its own GPU
    device = open_device(wanted.name, wanted.threads);
    provenance = {arguments.scene,     command, device->info(), 0, clock.seconds(),
                  description.warnings};
}

std::unique_ptr<CompiledScene> LoadedScene::compile(const SceneOptions& options) {
    const Stopwatch clock;
    auto scene = std::make_unique<CompiledScene>(*device, description, options);
    provenance.primitives = scene->primitive_count();
    if (scene->too_small_count() > 0) {
        warn(provenance.warnings.emplace_back(too_small_warning(description, *scene)));
    }
    provenance.load_seconds += clock.seconds();
    return scene;
}

}  // namespace rekindle
