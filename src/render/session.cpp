#include "render/session.h"

#include <utility>

#include "core/stopwatch.h"
#include "film/film_sums.h"
#include "rekindle/error.h"
#include "render/adaptive.h"
#include "replay/medium_probe.h"
#include "replay/replay.h"

namespace rekindle {
namespace {

Pixel corner_of(const Crop& crop) { return {uint16_t(crop.x), uint16_t(crop.y)}; }

/// Passing through hidden lights is compiled in with masks, which do much the same.
Features features_for(const CompiledScene& scene, const RenderSettings& settings) {
    return scene.features() | (settings.hide_emitters ? feature::layers : feature::none);
}

SchedulerSetup setup_for(const CompiledScene& scene, const RenderSettings& settings, bool guided) {
    const uint32_t passes_between_drains =
        settings.has_checks() ? std::min(settings.spp, 32U) : settings.spp;
    return {&scene.device(), settings.scheduler,
            features_for(scene, settings) | (guided ? feature::guided : feature::none),
            settings.pixel_count() * passes_between_drains};
}

}  // namespace

RenderSession::RenderSession(const CompiledScene& scene, const RenderSettings& settings,
                             const Team& team)
    : scene_(&scene),
      team_(&team),
      settings_(settings),
      film_(scene.device(), settings.crop.width, settings.crop.height),
      queue_(film_, corner_of(settings.crop), {team.rank(), team.size()}, settings.part),
      counters_(scene.device()),
      guidance_(scene.device()),
      measured_{NoiseMeter(film_, team)} {
    begin_run();
}

void RenderSession::begin_run() {
    queue_.skip(settings_.empty_tiles);
    run_ = {};
    run_.scheduler = settings_.scheduler.kind;
    run_.max_depth = settings_.max_depth;
    run_.only_diffuse = !has_any(features_for(*scene_, settings_), feature::any_shading);
    guidance_.turn_off();
    camera_medium_ = medium_at(*scene_, estimator().camera.position);
    if (run_.scheduler->cuts_off) choose_k();
    guidance_.begin(scene_->view(), features_for(*scene_, settings_), settings_, estimator());
    choose_scheduler();
}

void RenderSession::choose_scheduler() {
    const SchedulerSetup wanted = setup_for(*scene_, settings_, guidance_.is_on());
    if (scheduler_ == nullptr || wanted != setup_) {
        scheduler_.reset();  // first, so that the device need not hold both
        scheduler_ = make_scheduler(wanted);
        setup_ = wanted;
    }
    run_.pool = scheduler_->pool_size();
    run_.warp_width = scheduler_->warp_width();
}

void RenderSession::start_trace(uint32_t steps_per_bin) {
    settings_.scheduler.any_driver = false;
    if (run_.warp_width != warp_size) choose_scheduler();
    counters_.start_trace(steps_per_bin);
}

void RenderSession::drop_guide() {
    restart();
    guidance_.turn_off();
    choose_scheduler();
}

bool RenderSession::fits(const CompiledScene& scene, const RenderSettings& settings) const {
    const auto window = [](const Crop& crop) {
        return std::tuple(crop.x, crop.y, crop.width, crop.height);
    };
    return setup_for(scene, settings, guidance_.is_on()) == setup_ &&
           settings.part == settings_.part && window(settings.crop) == window(settings_.crop);
}

void RenderSession::reuse(const CompiledScene& scene, const RenderSettings& settings) {
    scene_ = &scene;
    settings_ = settings;
    restart();
    begin_run();
}

void RenderSession::choose_k() {
    constexpr uint32_t pilot_paths = 1 << 14;
    uint32_t k = settings_.fixed_k.value_or(0);
    if (k == 0) {
        run_.pilot_albedo = survey(pilot_paths).albedo;
        k = steps_for_bias(settings_.bias, *run_.pilot_albedo);
    }
    run_.max_depth = std::min(settings_.max_depth, k);
}

Estimator RenderSession::estimator() const {
    const auto [width, height] = settings_.size;
    return {PathOptions(settings_),
            scene_->space().camera(settings_.camera, width, height, settings_.filter),
            run_.max_depth,
            settings_.roulette_depth,
            settings_.hide_emitters,
            guide() != nullptr ? guide()->view(settings_.part.sample(run_.spp)) : GuideView{},
            camera_medium_};
}

void RenderSession::require_room(uint32_t count) const {
    if (count <= max_samples - run_.spp) return;
    throw OptionError("a film holds at most " + std::to_string(max_samples) + " samples a pixel");
}

void RenderSession::render(uint32_t count, const Monitor& monitor) {
    require_room(count);
    const uint32_t end = run_.spp + count;
    const uint64_t earlier_paths = run_.paths;
    const Monitor counting_on = [&](uint64_t started) {
        return !monitor || monitor(run_.paths - earlier_paths + started);
    };
    // A monitor may refuse to stop a render that has started nothing, so learning counts as a start
    // once there is an image to show.
    const auto keep_learning = [&] { return counting_on(run_.spp > 0 ? 1 : 0); };
    scene_->device().wait();
    run_.seconds += guidance_.take_deciding_seconds();
    while (run_.spp < end) {
        if (measured_.noise) run_.seconds += std::exchange(measured_.last_seconds, 0);
        const Stopwatch clock;
        if (settings_.adaptive && is_check(run_.spp) && weighed_at_ != run_.spp) adapt();
        if (!learn(run_.spp, keep_learning)) {
            run_.seconds += clock.seconds();
            return;
        }
        const uint32_t wanted = passes_before_pause(end);
        const uint32_t passes = run_passes(wanted, counting_on);

        film_.count_samples(passes, weights_);
        measured_.noise.reset();
        run_.spp += passes;
        run_.paths += uint64_t{passes} * paths_per_pass();
        run_.seconds += clock.seconds();
        if (passes < wanted) return;
    }
}

/// It pauses at each adaptive check, and wherever the guide learns more.
uint32_t RenderSession::passes_before_pause(uint32_t end) const {
    if (settings_.adaptive) end = std::min(end, next_check(run_.spp));
    const uint32_t next_stage = stage_of_sample(settings_.part.sample(run_.spp)) + 1;
    if (guidance_.is_on() && next_stage < guide_stages) {
        end = std::min(end, settings_.part.share_of(first_sample_of_stage(next_stage)));
    }
    return end - run_.spp;
}

void RenderSession::adapt() {
    noise();
    weights_ =
        tile_weights(film_.tiles(), measured_.meter.tile_errors(), film_.tile_samples(), run_.spp);
    queue_.weigh(weights_);
    weighed_at_ = run_.spp;
}

uint32_t RenderSession::run_passes(uint32_t count, const Monitor& monitor) {
    if (paths_per_pass() == 0) return count;  // a rank may have no pixels
    queue_.open(run_.spp - weighed_at_, count, monitor);
    const Device& device = scene_->device();
    const DeviceUsage before = device.usage();
    scheduler_->run({scene_->view(),
                     estimator(),
                     film_.view(),
                     corner_of(settings_.crop),
                     {},
                     counters_.view()},
                    queue_);
    run_.usage.launches += device.usage().launches - before.launches;
    run_.usage.host_waits += device.usage().host_waits - before.host_waits;
    return queue_.passes();
}

Noise RenderSession::noise() const {
    if (!measured_.noise) {
        const Stopwatch clock;
        measured_.noise = measured_.meter.measure(film_);
        measured_.last_seconds = clock.seconds();
        measured_.seconds += measured_.last_seconds;
    }
    return *measured_.noise;
}

void RenderSession::set_camera(const CameraDescription& camera) {
    settings_.camera = camera;
    settings_.empty_tiles.clear();
    restart();
    begin_run();
}

void RenderSession::restart() {
    film_.clear();
    counters_.reset();
    weights_.clear();
    queue_.weigh(weights_);
    weighed_at_ = 0;
    measured_.noise.reset();
    measured_.seconds = 0;
    run_.spp = 0;
    run_.resumed_spp = 0;
    run_.paths = 0;
    run_.seconds = 0;
    run_.usage = {};
}

void RenderSession::resume(const FilmSums& sums, const SamplePosition& position) {
    restart();
    weights_ = position.weights;
    weighed_at_ = position.weighed_at;
    run_.spp = run_.resumed_spp = position.passes;

    // The queue numbers its samples from the counts that the tiles had when they were weighed.
    const uint32_t since = position.passes - weighed_at_;
    std::vector<uint32_t> counts = sums.tile_samples;
    for (size_t tile = 0; tile < counts.size(); ++tile) {
        counts[tile] -= since * (weights_.empty() ? 1 : weights_[tile]);
    }
    film_.count_samples(1, counts);
    queue_.weigh(weights_);

    const PixelShare share{team_->rank(), team_->size()};
    const Tiles tiles = film_.tiles();
    load_film(film_, sums, *team_, [&](uint32_t x, uint32_t y) { return share.has(tiles, x, y); });
}

bool RenderSession::learn(uint32_t pass, const std::function<bool()>& go_on) const {
    return guidance_.learn(settings_.part.sample(pass), go_on);
}

bool RenderSession::catch_up(const std::function<bool()>& go_on) {
    const Stopwatch clock;
    const bool ready = learn(run_.spp, go_on);
    run_.seconds += clock.seconds();
    return ready;
}

void RenderSession::learn_for_replay() const {
    if (run_.spp > 0) learn(std::min(run_.spp, max_replayed_samples) - 1, [] { return true; });
}

void RenderSession::take_whole_film(const FilmSums& sums) { load_film(film_, sums); }

RunReport RenderSession::report() const {
    RunReport report = run_;
    report.guide = guidance_.report();
    report.noise = noise();
    report.noise_seconds = measured_.seconds;
    report.totals = counters_.totals();
    report.rejected_samples = film_.rejected_samples();
    report.usage.bytes = scene_->device().usage().bytes;
    report.usage.peak_bytes = scene_->device().usage().peak_bytes;
    return report;
}

Survey RenderSession::survey(uint32_t paths) const {
    Estimator pilot = estimator();
    pilot.seed = 0;
    pilot.guide = {};
    pilot.max_depth = std::min(settings_.max_depth, longest_surveyed_path);
    return survey_paths(scene_->device(), scene_->view(), pilot, settings_.size.width,
                        settings_.size.height, paths);
}

}  // namespace rekindle
