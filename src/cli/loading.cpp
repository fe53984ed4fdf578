#include "cli/loading.h"

#include <cstdlib>
#include <future>

#include "flags/terminal.h"
#include "rekindle/error.h"

namespace rekindle {

Renderer open_renderer(const DeviceOptions& device, const Team& team) {
    Renderer renderer(device, team);
    if (!renderer.device().why_not_gpu.empty()) warn(renderer.device().why_not_gpu);
    return renderer;
}

SceneAndRenderer load(const RenderRequest& request, const Team& team) {
    std::future<Scene> loading = std::async(std::launch::async, load_requested_scene, request);
    try {
        Renderer renderer = open_renderer(request.device, team);
        Scene scene = loading.get();
        for (const std::string& warning : scene.description().warnings) warn(warning);
        return {std::move(scene), std::move(renderer)};
    } catch (const DeviceError& error) {
        if (loading.wait_for(std::chrono::milliseconds(200)) == std::future_status::ready) {
            loading.get();  // a fault in the scene comes first
            throw;
        }
        // Loading cannot be stopped, and may take minutes.
        show_error(error.what());
        std::_Exit(int(error.code()));
    }
}

void prepare(SceneAndRenderer& loaded, const Options& options) {
    for (const std::string& text : loaded.renderer.prepare(loaded.scene, options).warnings) {
        warn(text);
    }
}

}  // namespace rekindle
