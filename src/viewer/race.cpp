#include "viewer/race.h"

#include <algorithm>
#include <utility>

#include "plot/lanes.h"

namespace rekindle::viewer {
namespace {

/// With no `--spp`, a noise that is out of reach must still end.
constexpr uint32_t default_most_samples = 1 << 16;
/// An image with no lit pixel has no noise to reach, but its light may only be rare.
constexpr uint32_t samples_for_black = 256;
constexpr uint32_t samples_to_trust_noise = 16;

bool is_gpu(const Renderer& renderer) { return renderer.device().backend == Backend::Cuda; }

double mean_luminance(const Image& image) {
    double total = 0;
    for (const Rgb pixel : image.pixels)
        total += 0.212671 * pixel.x + 0.715160 * pixel.y + 0.072169 * pixel.z;
    return total / double(image.pixels.size());
}

std::vector<std::pair<std::string, double>> stages_of(const Profile& profile) {
    std::vector<std::pair<std::string, double>> stages;
    for (const char* stage : plot::stage_names) {
        double seconds = 0;
        for (const auto& [kernel, time] : profile.kernels) {
            if (plot::stage_of(kernel) == stage) seconds += time.seconds;
        }
        if (seconds > 0) stages.emplace_back(stage, seconds);
    }
    return stages;
}

}  // namespace

Race::Race(Renderer& renderer, const Scene& scene, const Request& request, const Race* earlier)
    : renderer_(&renderer), scene_(&scene.description()), sides_(request.schedulers().size()) {
    double seconds_per_path = (is_gpu(renderer) ? 2e-7 : 2e-6) / renderer.device().processors;
    if (earlier != nullptr) {
        speeds_ = earlier->speeds_;
        clock_ = earlier->clock_;
    }
    for (size_t side = 0; side < sides_.size(); ++side) {
        if (earlier != nullptr && side < earlier->size())
            seconds_per_path = earlier->racers_[side]->seconds_per_path();
        racers_.push_back(std::make_unique<RaceSide>(renderer, scene, request.options_of(side),
                                                     seconds_per_path, sides_.size() > 1));
    }
}

void Race::set_camera(const CameraDescription& camera) {
    for (const auto& racer : racers_) racer->set_camera(camera);
    started_ = false;
    survey_.reset();
}

bool Race::sharp() const { return started_ && std::ranges::all_of(racers_, &RaceSide::sharp); }

size_t Race::next_side() const {
    const auto lag = [](const auto& racer) {
        return std::pair(racer->sharp(), racer->race_seconds());
    };
    return std::ranges::min_element(racers_, {}, lag) - racers_.begin();
}

bool Race::finished(const Options& goal) const {
    if (!sharp()) return false;
    const Status::Side& behind = sides_[next_side()];
    if (behind.samples >= goal.spp.value_or(default_most_samples)) return true;
    if (goal.seconds && behind.seconds >= *goal.seconds) return true;
    return goal.noise && std::ranges::all_of(sides_, [&](const Status::Side& side) {
               return side.noise
                          ? side.samples >= samples_to_trust_noise && side.noise <= goal.noise
                          : side.samples >= samples_for_black;
           });
}

void Race::run_round(const Request& request, const Monitor& monitor) {
    // A profile makes the host wait after each launch, so it is rare, and a race has none.
    const bool profiled =
        size() == 1 && (profile_.kernels.empty() || since_profiled_.seconds() > 1);
    if (profiled) renderer_->start_profile();
    const Stopwatch round;
    try {
        render(request, monitor);
    } catch (...) {
        renderer_->finish_profile();
        set_camera(camera_for(*scene_, racers_.front()->options()));
        throw;
    }
    clock_ += round.seconds();
    if (profiled) {
        profile_ = renderer_->finish_profile();
        since_profiled_ = {};
    }
    const Stopwatch describing;
    for (size_t side = 0; side < size(); ++side) {
        if (unpainted_[side]) describe(side);
    }
    noise_seconds_ = describing.seconds();
}

void Race::render(const Request& request, const Monitor& monitor) {
    const uint32_t most = request.render.options.spp.value_or(default_most_samples);
    if (!started_) {
        const double frame = (is_gpu(*renderer_) ? 0.012 : 0.03) / double(size());
        for (const auto& racer : racers_) racer->preview(frame, request.paused ? 1 : most);
        started_ = true;
        repaint();
        return;
    }
    // Every round ends in a drain, which a race's longer turns keep from weighing on `regen`.
    const size_t side = next_side();
    RaceSide& racer = *racers_[side];
    racer.refine(std::clamp(racer.seconds() / 4, 0.012, size() == 1 ? 0.025 : 0.05), most, monitor);
    unpainted_[side] = true;
}

void Race::describe(size_t side) {
    RaceSide& racer = *racers_[side];
    Status::Side& shown = sides_[side];
    shown.scheduler = &racer.options().scheduler_kind();
    shown.size = racer.session().size();
    shown.preview = !racer.sharp();
    shown.samples = racer.session().samples();
    shown.seconds = racer.seconds();
    shown.modelled_seconds = racer.modelled_seconds();
    shown.light_lost = racer.light_lost();
    const Noise noise = racer.measure_noise();
    shown.noise = noise.level;
    shown.noise_is_lower_bound = noise.is_lower_bound;
}

bool Race::paint(size_t side, const Look& look, FrameBuffer& frame, bool keep_on_gpu) {
    if (!started_ || !std::exchange(unpainted_.at(side), false)) return false;
    const Stopwatch clock;
    sides_[side].levels = racer(side).session().paint(look, frame, keep_on_gpu);
    paint_seconds_ = clock.seconds();
    return true;
}

void Race::measure(bool urgent) {
    constexpr size_t most_speeds = 200;
    const bool due = since_measured_.seconds() > std::max(0.15, 9 * measuring_seconds_);
    if (!started_ || !(urgent || due || telemetry_ == nullptr)) return;
    const Stopwatch clock;
    if (!survey_) survey_ = racer(0).session().survey(is_gpu(*renderer_) ? 1 << 14 : 1 << 11);

    Telemetry fresh;
    const Options& options = racer(0).options();
    fresh.survey = *survey_;
    fresh.depths = depths_of(options, scene_->settings);
    fresh.depths.k = options.given_k().value_or(
        steps_for_bias(options.bias.value_or(default_bias), survey_->albedo));
    for (size_t side = 0; side < size(); ++side) {
        RaceSide& one = racer(side);
        const SchedulerKind* kind = sides_[side].scheduler;
        if (kind->cuts_off) fresh.depths.k = one.session().run().max_depth;
        fresh.sides.push_back({one.record_lanes(*survey_), one.noise_history(),
                               size() > 1 ? mean_luminance(one.session().image()) : 0});
        sides_[side].paths_per_second = one.take_speed();
        speeds_.push_back({clock_, kind, sides_[side].paths_per_second});
        if (speeds_.size() > most_speeds) speeds_.pop_front();
    }
    fresh.modelled = size() > 1 && !is_gpu(*renderer_);
    fresh.speeds = speeds_;
    fresh.stages = stages_of(profile_);
    fresh.stages.insert(fresh.stages.end(), {{"noise", noise_seconds_}, {"paint", paint_seconds_}});
    telemetry_ = std::make_shared<const Telemetry>(std::move(fresh));
    measuring_seconds_ = clock.seconds();
    since_measured_ = {};
}

}  // namespace rekindle::viewer
