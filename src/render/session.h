#pragma once

#include "film/film.h"
#include "render/settings.h"
#include "scene/compiled_scene.h"
#include "schedule/counters.h"
#include "schedule/survey.h"

namespace rekindle {

/// What a session has done since it last started.
struct RunReport {
    SchedulerKind scheduler = SchedulerKind::Persistent;
    uint32_t pool = 0;
    uint32_t spp = 0;
    uint64_t paths = 0;
    double seconds = 0;  ///< from the first launch until the film is complete
    Totals totals;
    uint64_t rejected_samples = 0;
    DeviceUsage usage;  ///< launches and waits of this run; all the device's memory

    uint32_t max_depth = no_limit;       ///< under `fixed-k`, this is K
    std::optional<double> pilot_albedo;  ///< if K came from a pilot run

    double paths_per_second() const { return seconds > 0 ? double(paths) / seconds : 0; }
    double rays_per_second() const { return seconds > 0 ? double(totals.rays()) / seconds : 0; }
};

/// One image in the making: a film, and a scheduler that adds samples to it. The scene must outlive
/// the session. The image depends only on how many samples it has, not on how they were asked for.
class RenderSession {
public:
    RenderSession(const CompiledScene& scene, const RenderSettings& settings);

    /// Adds `count` samples to every pixel, or fewer if the monitor stops it.
    void render(uint32_t count, const Monitor& monitor = {});
    /// Empties the film and the report.
    void restart();

    const RenderSettings& settings() const { return settings_; }
    uint32_t samples() const { return run_.spp; }
    Image image() const { return film_.develop(run_.spp); }
    RunReport report() const;

    /// Records the lanes of each step until the next `restart`. That slows rendering.
    void start_trace(uint32_t steps_per_bin) { counters_.start_trace(steps_per_bin); }
    UtilizationTrace trace() const { return counters_.trace(); }

    /// Follows some paths as the settings define them, which `fixed-k` does not cut off. They come
    /// from the whole image and one seed, so all crops and seeds of a scene share their K.
    Survey survey(uint32_t paths) const;

private:
    Estimator estimator() const;
    void choose_k();

    const CompiledScene* scene_;
    RenderSettings settings_;
    Film film_;
    SampleQueue queue_;
    Counters counters_;
    std::unique_ptr<Scheduler> scheduler_;
    RunReport run_;
};

}  // namespace rekindle
