#pragma once

#include "film/noise.h"
#include "render/guidance.h"
#include "render/settings.h"
#include "replay/survey.h"
#include "scene/compiled_scene.h"
#include "schedule/counters.h"

namespace rekindle {

struct FilmSums;

/// Where a session is in its sequence of samples.
struct SamplePosition {
    uint32_t passes = 0;
    std::vector<uint32_t> weights = {};  ///< of the tiles, or none before the first adaptive check
    uint32_t weighed_at = 0;             ///< the pass from which they hold
};

/// One image in the making: a film, and a scheduler that adds samples to it. The scene must outlive
/// the session. The image depends only on how many samples it has, not on how they were asked for.
///
/// In a team, a session renders its rank's share of the pixels and leaves the others black. Then
/// all ranks must call `noise` and `report` together, and pass each adaptive check together.
class RenderSession {
public:
    RenderSession(const CompiledScene& scene, const RenderSettings& settings,
                  const Team& team = Team::alone());
    RenderSession(const RenderSession&) = delete;
    RenderSession& operator=(const RenderSession&) = delete;

    /// Renders `count` passes, or fewer if the monitor stops it. A pass gives each pixel a sample;
    /// under adaptive sampling, it gives some pixels several and others none.
    void render(uint32_t count, const Monitor& monitor = {});
    /// Throws `OptionError` if the film cannot take that many more.
    void require_room(uint32_t count) const;
    /// Empties the film and the report. The guide keeps what it has learned.
    void restart();
    /// Restarts with another view.
    void set_camera(const CameraDescription& camera);

    /// Restarts with no guide, whatever the settings say.
    void drop_guide();

    /// Whether its film and its scheduler would serve this image too.
    bool fits(const CompiledScene& scene, const RenderSettings& settings) const;
    /// Restarts as that image, which it must fit.
    void reuse(const CompiledScene& scene, const RenderSettings& settings);

    SamplePosition position() const { return {run_.spp, weights_, weighed_at_}; }
    /// Restarts from a saved film, of which each rank takes its own pixels.
    void resume(const FilmSums& sums, const SamplePosition& position);
    /// A checkpoint holds no guide. This learns the one of the next sample again, as `render`
    /// would. Returns false if `go_on` stopped it.
    bool catch_up(const std::function<bool()>& go_on);
    /// Likewise the one of the first samples, which the layer of path lengths follows again.
    void learn_for_replay() const;
    /// Replaces rank 0's share by the whole team's film, to make images of. After that, it must
    /// restart before it renders or measures again.
    void take_whole_film(const FilmSums& sums);

    const RenderSettings& settings() const { return settings_; }
    const CompiledScene& scene() const { return *scene_; }
    const Team& team() const { return *team_; }
    const Film& film() const { return film_; }
    /// With the depth limit of `fixed-k`, if that is the scheduler.
    Estimator estimator() const;
    const Guidance& guidance() const { return guidance_; }
    /// Null if the image is not guided.
    const Guide* guide() const { return guidance_.guide(); }

    uint32_t samples() const { return run_.spp; }
    uint32_t paths_per_pass() const { return queue_.paths_per_pass(); }
    Image image() const { return film_.develop(); }
    Noise noise() const;
    RunReport report() const;

    /// Records the lanes of each step until the next `restart`. That slows rendering.
    void start_trace(uint32_t steps_per_bin);
    UtilizationTrace trace() const { return counters_.trace(); }

    /// Follows some paths as the settings define them, which `fixed-k` does not cut off. They come
    /// from the whole image and one seed, so all crops and seeds of a scene share their K.
    Survey survey(uint32_t paths) const;

private:
    void begin_run();
    void choose_k();
    void choose_scheduler();
    uint32_t passes_before_pause(uint32_t end) const;
    bool learn(uint32_t pass, const std::function<bool()>& go_on) const;
    void adapt();
    uint32_t run_passes(uint32_t count, const Monitor& monitor);

    const CompiledScene* scene_;
    const Team* team_;
    RenderSettings settings_;
    Film film_;
    SampleQueue queue_;
    Counters counters_;
    mutable Guidance guidance_;  ///< it learns when it is first needed
    SchedulerSetup setup_{};
    std::unique_ptr<Scheduler> scheduler_;
    RunReport run_;
    uint16_t camera_medium_ = vacuum;

    std::vector<uint32_t> weights_;  ///< of the tiles, or none before the first adaptive check
    uint32_t weighed_at_ = 0;        ///< the pass from which the queue counts

    /// The noise is measured when it is first asked for, and holds until the film changes.
    struct Measured {
        NoiseMeter meter;
        std::optional<Noise> noise = {};
        double seconds = 0;
        double last_seconds = 0;
    };
    mutable Measured measured_;
};

}  // namespace rekindle
