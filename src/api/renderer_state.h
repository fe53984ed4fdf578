// What a renderer keeps from one image to the next.
#pragma once

#include <atomic>

#include "device/lasting_memory.h"
#include "device/thread_limit.h"
#include "rekindle/renderer.h"
#include "render/goal.h"
#include "render/resumable_render.h"
#include "report/report.h"
#include "scene/names.h"

namespace rekindle {

/// A scene on a device, with what results must know of it. Sessions share it with their renderer.
struct DeviceScene {
    std::shared_ptr<Device> device;
    CompiledScene compiled;
    const Scene::State* source;  ///< only to be compared, since the scene may be gone
    uint64_t revision = 0;       ///< rises whenever `compiled` changes
    Provenance provenance = {};
    Paths files = {};
    std::string file_name = {};
    std::shared_ptr<const IdNames> names = {};
};

struct Renderer::State {
    std::shared_ptr<Device> device;
    std::optional<int> threads;
    const Team* team;
    std::atomic<bool> cancelled = false;

    std::shared_ptr<DeviceScene> scene = {};
    std::unique_ptr<ResumableRender> last_render = {};
    std::shared_ptr<LastingMemory> result_memory = {};  ///< of `render_on_device`

    /// Brings `scene` up to date.
    void follow(const Scene& source, float albedo_scale,
                std::shared_ptr<const SkyTable> shared_sky = {});

    /// An empty film for `scene`, in the last render's memory if that fits. Give it back to
    /// `last_render` once it is complete: after an exception it may have paths in flight.
    std::unique_ptr<ResumableRender> begin_render(const RenderSettings& settings);

    bool is_cancelled(const Observer& observer) const {
        return cancelled || (observer.cancelled && observer.cancelled());
    }
    /// Callbacks that report to the observer, and heed it and `cancel`.
    GoalCallbacks callbacks_for(const Observer& observer, const std::string& stage = "") const;

    /// "NVIDIA H100", or "8 ranks, the first on NVIDIA H100".
    std::string devices_text() const;
};

/// Of a scene that is not yet on the device.
Provenance provenance_of(const Scene& scene, const DeviceInfo& device);

/// Says how many primitives the compiled scene left out, and why, if it did.
std::vector<std::string> warnings_of(const CompiledScene& compiled, const SceneDescription& scene);

}  // namespace rekindle
