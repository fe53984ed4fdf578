#include "render/guidance.h"

#include "core/stopwatch.h"

namespace rekindle {
namespace {

/// With two segments there is only direct light, and a roulette that was asked for must be played.
bool may_be_guided(const RenderSettings& settings) {
    const Options& given = settings.given;
    if (given.guide != GuideMode::Auto) return given.guide == GuideMode::On;
    return !given.roulette_depth && settings.max_depth > 2 &&
           is_large_enough_to_guide(uint64_t(settings.size.width) * settings.size.height);
}

}  // namespace

void Guidance::begin(const SceneView& scene, Features features, const RenderSettings& settings,
                     Estimator estimator) {
    on_ = false;
    deciding_seconds_ = learning_seconds_ = 0;
    if (!may_be_guided(settings)) return;

    const auto [width, height] = settings.size;
    if (!probe_) probe_.emplace(*device_);
    device_->wait();
    const Stopwatch clock;
    const ViewShape shape = probe_->measure(scene, estimator.camera, width, height);
    deciding_seconds_ = clock.seconds();
    if (settings.given.guide == GuideMode::Auto &&
        !is_enclosed_enough_to_guide(shape, uint64_t(width) * height, scene.lights.has_sky))
        return;

    if (guide_ == nullptr || !guide_->fits(features, width, height)) {
        guide_.reset();
        guide_ = std::make_unique<Guide>(*device_, features, width, height);
    }
    estimator.roulette_depth = settings.given.roulette_depth.value_or(1);
    guide_->begin(scene, estimator, shape);
    on_ = true;
}

bool Guidance::learn(uint32_t sample, const std::function<bool()>& go_on) {
    if (!on_) return true;
    const Stopwatch clock;
    const bool learned = guide_->learn(sample, go_on);
    learning_seconds_ += clock.seconds();
    return learned;
}

std::optional<GuideReport> Guidance::report() const {
    if (!on_) return {};
    return GuideReport{guide_->cell_count(), guide_->pilot_paths(), learning_seconds_};
}

}  // namespace rekindle
