#include "cli/loading.h"

#include <future>

#include "flags/terminal.h"

namespace rekindle {

SceneAndRenderer load(const RenderRequest& request, const Team& team) {
    auto opening = std::async(std::launch::async, [&] { return Renderer(request.device, team); });
    Scene scene = load_requested_scene(request);
    for (const std::string& warning : scene.description().warnings) warn(warning);
    check_options(scene.description(), request.options);
    return {std::move(scene), opening.get()};
}

void prepare(SceneAndRenderer& loaded, const Options& options) {
    for (const std::string& text : loaded.renderer.prepare(loaded.scene, options).warnings) {
        warn(text);
    }
}

}  // namespace rekindle
