#pragma once

#include "render/checkpoint.h"
#include "render/post_processor.h"

namespace rekindle {

/// A session and its post-processor, which are saved, resumed and joined as one. In a team, all
/// ranks make each call together, and only rank 0 gets a film back.
class ResumableRender {
public:
    ResumableRender(const CompiledScene& scene, const RenderSettings& settings,
                    const Team& team = Team::alone());

    RenderSession& session() { return session_; }
    PostProcessor& post_processor() { return post_processor_; }

    /// Empties the film.
    void restart();
    /// Restarts with another view.
    void set_camera(const CameraDescription& camera);
    /// Restarts as another image, which the session must fit.
    void reuse(const CompiledScene& scene, const RenderSettings& settings);

    /// The caller must still fill in `identity`, `scene_name` and `estimators`.
    Checkpoint checkpoint();
    /// The checkpoint must be of this session's identity and part.
    void resume(const Checkpoint& checkpoint);

    FilmSums gather_film();
    /// Lets rank 0's post-processor show the gathered film. That ends the render.
    void take_whole_film(const FilmSums& sums);

private:
    void forget_layers();
    /// Starts the alpha from what a film has covered. Other ranks' pixels are marked as done.
    void load_coverage(const FilmSums* sums, PixelShare share);
    PixelShare own_pixels() const { return {session_.team().rank(), session_.team().size()}; }

    RenderSession session_;
    PostProcessor post_processor_;
};

/// The sums from which a post-processor takes that film's alpha.
std::vector<CountSum> coverage_of(const FilmSums& sums);

}  // namespace rekindle
