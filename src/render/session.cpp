#include "render/session.h"

#include <chrono>

#include "core/error.h"

namespace rekindle {
namespace {

Pixel corner_of(const Crop& crop) { return {uint16_t(crop.x), uint16_t(crop.y)}; }

/// Passing through hidden lights is compiled in with masks, which do much the same.
Features features_for(const CompiledScene& scene, const RenderSettings& settings) {
    return scene.features() | (settings.hide_emitters ? feature::layers : feature::none);
}

}  // namespace

RenderSession::RenderSession(const CompiledScene& scene, const RenderSettings& settings)
    : scene_(&scene),
      settings_(settings),
      film_(scene.device(), settings.crop.width, settings.crop.height),
      queue_(scene.device(), corner_of(settings.crop), settings.crop.width, settings.crop.height),
      counters_(scene.device()),
      scheduler_(make_scheduler(scene.device(), settings.scheduler, features_for(scene, settings),
                                settings.pixel_count() * settings.spp)) {
    run_.scheduler = settings.scheduler.kind;
    run_.pool = scheduler_->pool_size();
    run_.max_depth = settings.max_depth;
    if (run_.scheduler == SchedulerKind::FixedK) choose_k();
}

void RenderSession::choose_k() {
    constexpr uint32_t pilot_paths = 1 << 14;
    uint32_t k = settings_.fixed_k.value_or(0);
    if (k == 0) {
        run_.pilot_albedo = survey(pilot_paths).albedo;
        k = steps_for_bias(settings_.bias, *run_.pilot_albedo);
    }
    run_.max_depth = std::min(run_.max_depth, k);
}

Estimator RenderSession::estimator() const {
    const auto [width, height] = settings_.size;
    return {scene_->space().camera(settings_.camera, width, height, settings_.filter),
            settings_.sampler,
            settings_.seed,
            settings_.max_depth,
            settings_.roulette_depth,
            settings_.hide_emitters};
}

void RenderSession::render(uint32_t count, const Monitor& monitor) {
    if (count > max_samples - run_.spp) {
        throw OptionError("a film holds at most " + std::to_string(max_samples) +
                          " samples a pixel");
    }
    Job job{scene_->view(),
            estimator(),
            film_.view(),
            corner_of(settings_.crop),
            uint32_t(settings_.crop.width),
            {},
            counters_.view()};
    job.estimator.max_depth = run_.max_depth;
    queue_.open(run_.spp, count, monitor);

    Device& device = scene_->device();
    device.wait();
    const DeviceUsage before = device.usage();
    const auto start = std::chrono::steady_clock::now();
    scheduler_->run(job, queue_);
    run_.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    run_.paths += (queue_.end_sample() - run_.spp) * settings_.pixel_count();
    run_.spp = queue_.end_sample();
    run_.usage.launches += device.usage().launches - before.launches;
    run_.usage.host_waits += device.usage().host_waits - before.host_waits;
}

void RenderSession::restart() {
    film_.clear();
    counters_.reset();
    run_.spp = 0;
    run_.paths = 0;
    run_.seconds = 0;
    run_.usage = {};
}

RunReport RenderSession::report() const {
    RunReport report = run_;
    report.totals = counters_.totals();
    report.rejected_samples = film_.rejected_samples();
    report.usage.bytes = scene_->device().usage().bytes;
    report.usage.peak_bytes = scene_->device().usage().peak_bytes;
    return report;
}

Survey RenderSession::survey(uint32_t paths) const {
    Estimator pilot = estimator();
    pilot.seed = 0;
    pilot.max_depth = std::min(pilot.max_depth, longest_surveyed_path);
    return survey_paths(scene_->device(), scene_->view(), pilot, settings_.size.width,
                        settings_.size.height, paths);
}

}  // namespace rekindle
