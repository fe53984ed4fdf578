#pragma once

#include "core/stopwatch.h"
#include "viewer/race_side.h"
#include "viewer/request.h"

namespace rekindle::viewer {

/// One or two sides on one view, which take turns so that they have had equal time.
class Race {
public:
    /// `earlier` hands on its history of speeds, and what it knew of the scene's cost.
    Race(Renderer& renderer, const Scene& scene, const Request& request, const Race* earlier);

    void set_camera(const CameraDescription& camera);

    /// Whether every side has a picture of this view, and one at the full size.
    bool started() const { return started_; }
    bool sharp() const;
    /// Whether it has reached the samples, the noise or the time of these options.
    bool finished(const Options& goal) const;

    /// Renders one round. If the monitor throws, it starts again at the next.
    void run_round(const Request& request, const Monitor& monitor);
    /// Paints a side, unless it has had no samples and no `repaint` since it was last painted.
    /// Returns whether it did.
    bool paint(size_t side, const Look& look, FrameBuffer& frame, bool keep_on_gpu);
    void repaint() { unpainted_.fill(true); }

    /// Renews the telemetry, if that would keep to a tenth of the time or if it is `urgent`.
    void measure(bool urgent);
    const std::shared_ptr<const Telemetry>& telemetry() const { return telemetry_; }

    size_t size() const { return racers_.size(); }
    RaceSide& racer(size_t side) { return *racers_.at(side); }
    const std::vector<Status::Side>& sides() const { return sides_; }

private:
    size_t next_side() const;
    void render(const Request& request, const Monitor& monitor);
    void describe(size_t side);

    Renderer* renderer_;
    const SceneDescription* scene_;
    std::vector<std::unique_ptr<RaceSide>> racers_;
    std::vector<Status::Side> sides_;
    std::array<bool, 2> unpainted_{};
    bool started_ = false;

    std::shared_ptr<const Telemetry> telemetry_;
    std::optional<Survey> survey_;
    std::deque<Speed> speeds_;
    double clock_ = 0;
    Stopwatch since_measured_;
    double measuring_seconds_ = 0;
    Stopwatch since_profiled_;
    Profile profile_;
    double noise_seconds_ = 0;
    double paint_seconds_ = 0;
};

}  // namespace rekindle::viewer
