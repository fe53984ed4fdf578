// Finding and reading scene files.
#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/stopwatch.h"
#include "device/thread_limit.h"
#include "import/bitmap_file.h"
#include "import/import.h"
#include "rekindle/error.h"
#include "rekindle/files.h"
#include "rekindle/option_table.h"
#include "scene/load_options.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

fs::path bundled_folder() { return installation_folder() / "share/rekindle/scenes"; }

}  // namespace

fs::path installation_folder() {
    Dl_info library{};
    ::dladdr(reinterpret_cast<void*>(&bundled_folder), &library);
    return fs::weakly_canonical(library.dli_fname).parent_path().parent_path();
}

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
    throw InputError(path, fmt::format("no such file or bundled scene (those are: {})",
                                       fmt::join(bundled, ", ")));
}

Bitmap read_texture(const fs::path& file, bool raw, std::vector<std::string>& warnings) {
    return read_bitmap(file, raw, &warnings);
}

Scene Scene::load(const std::string& name, const LoadOptions& options) {
    check_request({.load = options});
    const Stopwatch clock;
    SceneDescription description =
        load_scene(find_scene(name), {.defines = options.defines,
                                      .animation = options.animation,
                                      .seconds = options.animation_seconds,
                                      .variant = options.variant});
    if (options.sky_map) set_sky_map(description, *options.sky_map);
    apply_load_options(description, options);
    return Scene(std::move(description), SceneOrigin{name, options, clock.seconds()});
}

Scene load_requested_scene(const RenderRequest& request) {
    const ThreadLimit limit(request.device.threads);
    return Scene::load(request.scene, request.load);
}

}  // namespace rekindle
