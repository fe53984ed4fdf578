#pragma once

#include "core/stopwatch.h"
#include "viewer/request.h"
#include "viewer/runner.h"

namespace rekindle::viewer {

/// One or two runners on one view, which take turns so that they have had equal time.
class Race {
public:
    /// `earlier` hands on its history of speeds, and what it knew of the scene's cost.
    Race(const CompiledScene& scene, const std::vector<RenderSettings>& sides, const Race* earlier);

    void set_camera(const CameraDescription& camera);

    /// Whether every side has a picture of this view, and one at the full size.
    bool started() const { return started_; }
    bool sharp() const;
    /// Whether it has reached the samples, the noise or the time of these options.
    bool finished(const Options& goal) const;

    /// Renders one round. If the monitor throws, it starts again at the next.
    void run_round(const Request& request, const Monitor& monitor);
    /// Paints a side, unless it has had no samples and no `repaint` since it was last painted.
    const Buffer<Rgba8>* paint(size_t side, const Look& look);
    void repaint() { unpainted_.fill(true); }

    /// Renews the telemetry, if that would keep to a tenth of the time or if it is `urgent`.
    void measure(bool urgent);
    const std::shared_ptr<const Telemetry>& telemetry() const { return telemetry_; }

    size_t size() const { return runners_.size(); }
    Runner& runner(size_t side) { return *runners_.at(side); }
    const std::vector<Status::Side>& sides() const { return sides_; }

private:
    size_t next_side() const;
    void render(const Request& request, const Monitor& monitor);
    void describe(size_t side);

    Device* device_;
    std::vector<std::unique_ptr<Runner>> runners_;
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
