#include "api/renderer_state.h"

#include <fmt/core.h>

#include "core/stopwatch.h"
#include "rekindle/error.h"

namespace rekindle {

std::vector<std::string> warnings_of(const CompiledScene& compiled, const SceneDescription& scene) {
    std::vector<std::string> warnings;
    const auto warn = [&](const std::string& cause) {
        warnings.emplace_back(InputError(scene.file, cause).what());
    };
    if (compiled.too_small_count() > 0) {
        warn(fmt::format(
            "{} primitives were left out, being too small for single precision in a scene that "
            "reaches so far; move its farthest shapes nearer",
            compiled.too_small_count()));
    }
    if (const auto& ground = compiled.coarse_ground()) {
        warn(fmt::format(
            "a surface is so large that single precision misplaces its points by up to {:.2g}, "
            "beside objects of about {:.2g}, so light and shadows there may be wrong; make it "
            "smaller",
            ground->error, ground->detail));
    }
    if (compiled.dimmed_sky_pixels() > 0) {
        warn(fmt::format(
            "{} of the sky's pixels were dimmed to {:.3g}, the most that a map may hold, so the "
            "image is too dark; scale the map's values down",
            compiled.dimmed_sky_pixels(), brightest_sky_texel));
    }
    return warnings;
}

Provenance provenance_of(const Scene& scene, const DeviceInfo& device) {
    const SceneOrigin origin = scene.origin().value_or(SceneOrigin{});
    Provenance provenance{origin.name, "", device, 0, origin.seconds, scene.description().warnings};
    if (!device.why_not_gpu.empty()) provenance.warnings.push_back(device.why_not_gpu);
    return provenance;
}

void Renderer::State::follow(const Scene& source, float albedo_scale,
                             std::shared_ptr<const SkyTable> shared_sky) {
    const ThreadLimit limit(threads);
    const Stopwatch clock;
    const SceneOptions options{albedo_scale, std::move(shared_sky)};
    if (scene == nullptr || scene->source != &source.state()) {
        scene.reset();  // first, so that the device need not hold both
        // NOLINTNEXTLINE(modernize-make-shared): the compiled scene cannot be moved in
        scene.reset(new DeviceScene{device, {*device, source, options}, &source.state()});
    } else {
        // If the update throws, the sessions of the half-built scene must refuse to go on.
        ++scene->revision;
        if (!scene->compiled.update(source, options)) {
            --scene->revision;
            return;
        }
    }
    const SceneDescription& description = source.description();
    scene->files = description.files;
    scene->file_name = description.file.filename();
    scene->names = std::make_shared<IdNames>(given_names(source));
    scene->provenance = provenance_of(source, device->info());
    scene->provenance.primitives = scene->compiled.primitive_count();
    scene->provenance.build_seconds = clock.seconds();
    scene->provenance.load_seconds += scene->provenance.build_seconds;
    for (const std::string& warning : warnings_of(scene->compiled, description)) {
        scene->provenance.warnings.push_back(warning);
    }
}

std::unique_ptr<ResumableRender> Renderer::State::begin_render(const RenderSettings& settings) {
    std::unique_ptr<ResumableRender> render = std::move(last_render);
    if (render != nullptr && render->session().fits(scene->compiled, settings)) {
        render->reuse(scene->compiled, settings);
        return render;
    }
    render.reset();
    return std::make_unique<ResumableRender>(scene->compiled, settings, *team);
}

GoalCallbacks Renderer::State::callbacks_for(const Observer& observer,
                                             const std::string& stage) const {
    GoalCallbacks callbacks;
    callbacks.interrupted = [this, &observer] { return is_cancelled(observer); };
    if (observer.progress) {
        callbacks.show = [&observer, stage](Progress progress) {
            progress.stage = stage;
            observer.progress(progress);
        };
    }
    return callbacks;
}

std::string Renderer::State::devices_text() const {
    const std::string& name = device->info().name;
    return team->size() == 1 ? name : fmt::format("{} ranks, the first on {}", team->size(), name);
}

}  // namespace rekindle
