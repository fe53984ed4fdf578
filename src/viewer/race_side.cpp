#include "viewer/race_side.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/stopwatch.h"
#include "rekindle/gpu_model.h"
#include "rekindle/measure.h"
#include "viewer/request.h"

namespace rekindle::viewer {
namespace {

constexpr std::array shrinks{1, 2, 3, 4, 6, 8, 12, 16, 24};

uint32_t samples_within(double wanted, uint32_t most) {
    return uint32_t(std::clamp(wanted, 1.0, double(std::max(most, 1U))));
}

double pixels_of(const Options& options) {
    return double(options.size->width) * options.size->height;
}

/// About how many paths a lane starts in `recorded_steps` steps, with some to spare.
double paths_per_lane(const RunReport& run, const Survey& survey) {
    double paths = 0;
    double segments = 0;
    for (size_t length = 0; length < survey.lengths.size(); ++length) {
        paths += double(survey.lengths[length]);
        segments += double(survey.lengths[length] * length);
    }
    double steps = segments / paths;
    const SchedulerKind& kind = *run.scheduler;
    if (kind.cuts_off) {
        steps = run.max_depth;
    } else if (!kind.regenerates &&
               !kind.one_kernel) {  // a batch lasts as long as its longest path
        steps = std::max(steps, double(survey.lengths.size()) / 2);
    }
    return 1.25 * recorded_steps / std::max(steps, 1.0) + 1;
}

}  // namespace

RaceSide::RaceSide(Renderer& renderer, const Scene& scene, const Options& options,
                   double seconds_per_path, bool racing)
    : renderer_(&renderer),
      scene_(&scene),
      options_(options),
      racing_(racing),
      seconds_per_path_(seconds_per_path) {
    check_options(scene.description(), options);
    if (options.guide != GuideMode::Off) first_learning_seconds_ = 3 * seconds_per_sample(1);
    if (!options.scheduler_kind().cuts_off || options.given_k()) return;
    // The pilot runs once, so that K holds still while the camera moves.
    options_.fixed_k = renderer.start(scene, shrunk(4)).run().max_depth;
}

/// A scheduler sizes its pool for `spp` samples between drains, and here every round drains.
Options RaceSide::shrunk(int shrink) const {
    Options options = options_;
    auto& [width, height] = *options.size;
    width = (width + shrink - 1) / shrink;
    height = (height + shrink - 1) / shrink;
    options.crop = Crop{0, 0, width, height};
    options.adaptive = options.adaptive && shrink == 1;
    options.noise = options.seconds = std::nullopt;
    if (shrink > 1) options.guide = GuideMode::Off;  // a preview cannot wait for a pilot

    const DeviceInfo& device = renderer_->device();
    const double round = device.processors * (device.backend == Backend::Cuda ? 131072.0 : 65536.0);
    options.spp = shrink > 1 ? 1 : samples_within(round / pixels_of(options), 1024);
    return options;
}

RaceSide::Handicap RaceSide::find_handicap() const {
    constexpr double pixels = 4096;
    constexpr uint32_t samples = 8;
    const bool on_cpu = renderer_->device().backend == Backend::Cpu;
    const bool cuts_off = options_.scheduler_kind().cuts_off;
    if (!on_cpu && !cuts_off) return {};
    Options options = shrunk(int(std::ceil(std::sqrt(pixels_of(options_) / pixels))));
    options.spp = samples;
    options.adaptive = false;
    Session own = renderer_->start(*scene_, options);
    if (on_cpu) own.start_trace(1);
    own.render(samples);

    Handicap handicap;
    if (on_cpu) handicap.gpu_seconds_per_path = model_gpu(own.run()).seconds_per_path();
    if (!cuts_off) return handicap;
    options.scheduler.reset();
    Session unbiased = renderer_->start(*scene_, options);
    unbiased.render(samples);
    handicap.light_lost = 1 - image_error(own.image(), unbiased.image()).mean_ratio();
    return handicap;
}

std::optional<double> RaceSide::modelled_seconds() const {
    if (!sharp() || !handicap_ || !handicap_->gpu_seconds_per_path) return {};
    return paths_ * *handicap_->gpu_seconds_per_path;
}

double RaceSide::seconds_per_sample(int shrink) const {
    return seconds_per_path_ * pixels_of(options_) / (shrink * shrink);
}

void RaceSide::set_camera(const CameraDescription& camera) {
    options_ = with_camera(options_, camera);
    for (auto& [shrink, canvas] : canvases_) canvas.stale = true;
    if (traced_) traced_->set_camera(camera);
    noise_history_.clear();
    handicap_.reset();
}

void RaceSide::preview(double seconds, uint32_t most) {
    // Going finer takes some room to spare, or the size would flicker.
    const auto fits = [&](int shrink) {
        const double learning = shrink == 1 ? first_learning_seconds_ : 0;
        return seconds_per_sample(shrink) + learning <= (shrink < shrink_ ? 0.8 : 1) * seconds;
    };
    const int shrink = *std::find_if(shrinks.begin(), shrinks.end() - 1, fits);
    render(shrink, shrink > 1 ? 1 : samples_within(seconds / 3 / seconds_per_sample(1), most), {});
}

void RaceSide::refine(double seconds, uint32_t most, const Monitor& monitor) {
    constexpr double patience = 0.25;  // for a sharp picture with none in between
    if (sharp()) {
        // A round at most quadruples the samples, in case the guess at its speed is far off.
        const uint32_t samples = session().samples();
        const uint32_t room = std::min(most - samples, 3 * samples);
        render(1, samples_within(seconds / seconds_per_sample(1), room), monitor);
    } else {
        render(seconds_per_sample(1) < patience ? 1 : shrink_ / 2, 1, monitor);
    }
}

void RaceSide::render(int shrink, uint32_t count, const Monitor& monitor) {
    if (!canvases_.contains(shrink)) {
        canvases_.emplace(shrink, Canvas{renderer_->start(*scene_, shrunk(shrink))});
    }
    if (racing_ && shrink == 1 && !handicap_) handicap_ = find_handicap();
    Canvas& canvas = canvases_.at(shrink);
    if (std::exchange(canvas.stale, false)) canvas.session.set_camera(*options_.own_camera);
    const uint32_t before = canvas.session.samples();
    const double learned_before = canvas.session.guide().value_or(GuideReport{}).seconds;
    const Stopwatch clock;
    try {
        canvas.session.render(count, monitor);
    } catch (...) {
        canvases_.erase(shrink);  // its pool still has paths in flight
        throw;
    }
    const double seconds = clock.seconds();
    const double paths =
        double(canvas.session.samples() - before) * canvas.session.paths_per_pass();
    shrink_ = shrink;
    paths_ = (before > 0 ? paths_ : 0) + paths;
    seconds_ = (before > 0 ? seconds_ : 0) + seconds;
    const double learning = canvas.session.guide().value_or(GuideReport{}).seconds - learned_before;
    if (before == 0 && shrink == 1) first_learning_seconds_ = learning;
    if (paths > 0) seconds_per_path_ = (seconds - learning) / paths;
    recent_paths_ += paths;
    recent_seconds_ += seconds;
}

Noise RaceSide::measure_noise() {
    if (!sharp() || session().samples() < least_samples_for_noise) return {};
    const Noise noise = session().noise();
    if (!noise.level) return {};
    const size_t size = noise_history_.size();  // the axis is logarithmic, so thin them likewise
    if (size >= 2 && noise_history_.back().x < 1.05 * noise_history_[size - 2].x) {
        noise_history_.pop_back();
    }
    noise_history_.push_back({race_seconds(), std::hypot(*noise.level, light_lost())});
    return noise;
}

double RaceSide::take_speed() {
    if (recent_seconds_ == 0) return 1 / seconds_per_path_;
    return std::exchange(recent_paths_, 0) / std::exchange(recent_seconds_, 0);
}

TracedRun RaceSide::record_lanes(const Survey& survey) {
    if (!traced_) {
        // The image has about as many pixels as the pool has lanes, so a batch sees the whole view.
        const uint32_t most_lanes = 256 * renderer_->device().processors;
        Options options = shrunk(int(std::ceil(std::sqrt(pixels_of(options_) / most_lanes))));
        options.pool = std::min(options.pool.value_or(most_lanes), most_lanes);
        options.adaptive = false;
        options.guide = GuideMode::Off;
        traced_ = renderer_->start(*scene_, options);
    }
    TracedRun lanes;
    lanes.run = traced_->run();
    const double paths = lanes.run.pool * paths_per_lane(lanes.run, survey);
    if (traced_->samples() > max_samples / 2) traced_->restart();
    traced_->start_trace(1);
    traced_->render(samples_within(1 + paths / traced_->paths_per_pass(), max_samples / 4));

    UtilizationTrace& trace = lanes.traces.whole = traced_->trace();
    trace.bins.resize(std::min<size_t>(trace.bins.size(), recorded_steps));
    lanes.traces.opening = trace.bins;
    return lanes;
}

}  // namespace rekindle::viewer
