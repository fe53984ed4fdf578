// Whether an image is guided, and its guide if it is.
#pragma once

#include "guide/guide.h"
#include "render/settings.h"

namespace rekindle {

/// It keeps its memory from image to image.
class Guidance {
public:
    explicit Guidance(Device& device) : device_(&device) {}

    /// Decides for a new image, whose `estimator` has no guide yet. `features` are the scene's.
    void begin(const SceneView& scene, Features features, const RenderSettings& settings,
               Estimator estimator);
    void turn_off() { on_ = false; }

    bool is_on() const { return on_; }
    /// As `Guide::learn`. An image that is not guided has nothing to learn.
    bool learn(uint32_t sample, const std::function<bool()>& go_on);
    /// The time since the last call that went into deciding.
    double take_deciding_seconds() { return std::exchange(deciding_seconds_, 0); }

    /// Null if the image is not guided.
    const Guide* guide() const { return on_ ? guide_.get() : nullptr; }
    std::optional<GuideReport> report() const;

private:
    Device* device_;
    std::optional<ViewProbe> probe_;
    std::unique_ptr<Guide> guide_;
    bool on_ = false;
    double deciding_seconds_ = 0;
    double learning_seconds_ = 0;
};

}  // namespace rekindle
