#include "viewer/runner.h"

#include <algorithm>
#include <utility>

#include "core/stopwatch.h"

namespace rekindle::viewer {
namespace {

constexpr std::array shrinks{1, 2, 3, 4, 6, 8, 12, 16, 24};

uint32_t samples_within(double wanted, uint32_t most) {
    return uint32_t(std::clamp(wanted, 1.0, double(std::max(most, 1U))));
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
    if (run.scheduler == SchedulerKind::FixedK) steps = run.max_depth;
    if (run.scheduler == SchedulerKind::WaitAll || run.scheduler == SchedulerKind::Compact) {
        steps = std::max(steps, double(survey.lengths.size()) / 2);
    }
    return 1.25 * recorded_steps / std::max(steps, 1.0) + 1;
}

}  // namespace

Runner::Runner(const CompiledScene& scene, const RenderSettings& settings, double seconds_per_path)
    : scene_(&scene), settings_(settings), seconds_per_path_(seconds_per_path) {
    if (settings.scheduler.kind != SchedulerKind::FixedK || settings.fixed_k) return;
    // The pilot runs once, so that K holds still while the camera moves.
    settings_.fixed_k = RenderSession(scene, shrunk(4)).estimator().max_depth;
}

/// A scheduler sizes its pool for `spp` samples between drains, and here every round drains.
RenderSettings Runner::shrunk(int shrink) const {
    RenderSettings settings = settings_;
    auto& [width, height] = settings.size;
    width = (width + shrink - 1) / shrink;
    height = (height + shrink - 1) / shrink;
    settings.crop = {0, 0, width, height};
    settings.adaptive = settings.adaptive && shrink == 1;
    settings.noise = settings.seconds = std::nullopt;

    const DeviceInfo& device = scene_->device().info();
    const double round = device.processors * (device.backend == Backend::Cuda ? 131072.0 : 65536.0);
    settings.spp = shrink > 1 ? 1 : samples_within(round / double(settings.pixel_count()), 1024);
    return settings;
}

double Runner::seconds_per_sample(int shrink) const {
    return seconds_per_path_ * double(settings_.pixel_count()) / (shrink * shrink);
}

void Runner::set_camera(const CameraDescription& camera) {
    settings_.camera = camera;
    for (auto& [shrink, canvas] : canvases_) canvas.stale = true;
    if (traced_) traced_->set_camera(camera);
    noise_history_.clear();
}

void Runner::preview(double seconds, uint32_t most) {
    // Going finer takes some room to spare, or the size would flicker.
    const auto fits = [&](int shrink) {
        return seconds_per_sample(shrink) <= (shrink < shrink_ ? 0.8 : 1) * seconds;
    };
    const int shrink = *std::find_if(shrinks.begin(), shrinks.end() - 1, fits);
    render(shrink, shrink > 1 ? 1 : samples_within(seconds / 3 / seconds_per_sample(1), most), {});
}

void Runner::refine(double seconds, uint32_t most, const Monitor& monitor) {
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

void Runner::render(int shrink, uint32_t count, const Monitor& monitor) {
    Canvas& canvas = canvases_.try_emplace(shrink, *scene_, shrunk(shrink)).first->second;
    if (std::exchange(canvas.stale, false)) {
        canvas.session.set_camera(settings_.camera);
        canvas.post_processor.restart(canvas.session);
    }
    const uint32_t before = canvas.session.samples();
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
    seconds_ = (before > 0 ? seconds_ : 0) + seconds;
    if (paths > 0) seconds_per_path_ = seconds / paths;
    recent_paths_ += paths;
    recent_seconds_ += seconds;
}

std::optional<double> Runner::measure_noise() {
    if (!sharp() || session().samples() < least_samples_for_noise) return {};
    const std::optional<double> noise = session().noise().level;
    if (!noise) return {};
    const size_t size = noise_history_.size();  // the axis is logarithmic, so thin them likewise
    if (size >= 2 && noise_history_.back().x < 1.05 * noise_history_[size - 2].x) {
        noise_history_.pop_back();
    }
    noise_history_.push_back({seconds_, *noise});
    return noise;
}

double Runner::take_speed() {
    if (recent_seconds_ == 0) return 1 / seconds_per_path_;
    return std::exchange(recent_paths_, 0) / std::exchange(recent_seconds_, 0);
}

Measurement Runner::record_lanes(const Survey& survey) {
    if (!traced_) {
        // The image has about as many pixels as the pool has lanes, so a batch sees the whole view.
        const uint32_t most_lanes = 256 * scene_->device().info().processors;
        const uint32_t asked = settings_.scheduler.pool;
        const double shrink = std::sqrt(double(settings_.pixel_count()) / most_lanes);
        RenderSettings settings = shrunk(int(std::ceil(shrink)));
        settings.scheduler.pool = asked == 0 ? most_lanes : std::min(asked, most_lanes);
        settings.adaptive = false;
        traced_.emplace(*scene_, settings);
    }
    Measurement lanes;
    lanes.run = traced_->report();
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
