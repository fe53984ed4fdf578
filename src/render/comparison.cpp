#include "render/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "render/comparison_runs.h"

namespace rekindle {
namespace {

/// Leaves a run at once, from inside its monitor.
struct Stopped : std::exception {};

/// The samples that a scheduler renders in this time, at the speed that it is ranked by.
uint32_t samples_in(double seconds, const Measurement& one) {
    return std::max(uint32_t(std::lround(one.run.spp * seconds / one.ranked_seconds())), 1U);
}

/// From 2 to twice the usual K, in even ratios.
std::set<uint32_t> ks_around(uint32_t usual, uint32_t max_depth) {
    constexpr int steps = 7;
    constexpr uint32_t highest_usual = 128;
    std::set<uint32_t> ks;
    for (int step = 0; step <= steps; ++step) {
        const double k = 2 * std::pow(std::min(usual, highest_usual), double(step) / steps);
        ks.insert(std::min(uint32_t(std::lround(k)), max_depth));
    }
    return ks;
}

class Comparer {
public:
    Comparer(const ComparisonOptions& options, const ComparisonHost& host, Comparison& result)
        : options_(options), host_(host), result_(result), settings_(result.settings) {
        const auto others =
            std::ranges::count_if(options.albedo_scales, [](double scale) { return scale != 1; });
        stages_ = options.schedulers.size() * size_t(1 + others) + 1 +
                  std::ranges::count_if(options.schedulers, &SchedulerKind::cuts_off);
    }

    void run() {
        const CompiledScene& scene = host_.scene_at(1);
        run_lineup(scene, result_.own);
        render_in_equal_time(scene);
        if (const Measurement* fixed = result_.own.cut_off()) sweep_k(scene, *fixed);
        for (const double scale : options_.albedo_scales) {
            Lineup lineup = result_.own;
            if (scale != 1) {
                lineup = {scale, {}, {}};
                run_lineup(host_.scene_at(scale), lineup);
            }
            result_.sweep.push_back(std::move(lineup));
        }
    }

private:
    /// `fixed-k` goes last, when the image that it is held against is there.
    void run_lineup(const CompiledScene& scene, Lineup& lineup) {
        const uint64_t paths = settings_.pixel_count() * settings_.spp;
        lineup.survey = RenderSession(scene, for_image_alone())
                            .survey(uint32_t(std::clamp<uint64_t>(paths / 4, 1 << 14, 1 << 20)));
        std::vector<const SchedulerKind*> order = options_.schedulers;
        // They stand in one table, so their addresses keep its order.
        std::ranges::sort(order, {}, [](auto* kind) { return std::pair(kind->cuts_off, kind); });

        const bool own = &lineup == &result_.own;
        Image scaled_image;
        Image& unbiased = own ? result_.unbiased_image : scaled_image;
        for (const SchedulerKind* kind : order) {
            begin_stage(own ? std::string(kind->name)
                            : fmt::format("{}, albedo x {}", kind->name, lineup.albedo_scale));
            scene.device().reset_peak_bytes();
            RenderSession session(scene, with(kind));
            Measurement measured = time_runs(session, options_.repeats, monitor_);
            Image image = session.image();
            if (own || is_traced_in_sweeps(*kind) || scene.device().info().backend == Backend::Cpu)
                trace_runs(session, measured, monitor_);
            if (own) {
                profile_run(session, scene.device(), measured, monitor_);
                measured.curve = error_curve(session, options_.reference, monitor_);
            }

            if (unbiased.pixels.empty()) {
                unbiased = kind->cuts_off ? render(scene, for_image_alone()) : image;
            }
            measured.against_unbiased = image_error(image, unbiased);
            if (own && kind->cuts_off) result_.fixed_k_image = std::move(image);
            lineup.measurements.push_back(std::move(measured));
            std::ranges::sort(lineup.measurements, {}, &Measurement::kind);
        }
    }

    /// The time is the fastest run's, unless the slowest needs more for one sample.
    void render_in_equal_time(const CompiledScene& scene) {
        begin_stage("images at equal time");
        const Measurement& fastest = result_.own.fastest();
        EqualTime equal{fastest.ranked_seconds(), 0, {}};
        for (const Measurement& measured : result_.own.measurements) {
            equal.seconds = std::max(equal.seconds, measured.ranked_seconds() / measured.run.spp);
        }
        equal.reference_spp = std::min(4 * samples_in(equal.seconds, fastest), max_samples);

        RenderSettings other_seed = for_image_alone();
        other_seed.seed += 1;
        other_seed.spp = equal.reference_spp;
        const Image reference = render(scene, other_seed);
        for (const Measurement& measured : result_.own.measurements) {
            const uint32_t spp = samples_in(equal.seconds, measured);
            RenderSession session(scene, with(measured.kind()));
            session.render(spp, monitor_);
            Image image = session.image();
            const ImageError error = image_error(image, reference);
            equal.images.push_back(
                {measured.kind(), spp, session.report().seconds, std::move(image), error});
        }
        result_.equal_time = std::move(equal);
    }

    void sweep_k(const CompiledScene& scene, const Measurement& fixed) {
        begin_stage("fixed-k at other K");
        RenderSettings settings = with(fixed.kind());
        std::vector<CutOffPoint> points;
        for (const uint32_t k : ks_around(fixed.run.max_depth, settings.max_depth)) {
            settings.fixed_k = k;
            RenderSession session(scene, settings);
            const double seconds = ranked_run(session, monitor_);
            const ImageError error = image_error(session.image(), result_.unbiased_image);
            points.push_back({k, seconds, 1 - error.mean_ratio()});
        }
        result_.k_sweep = std::move(points);
    }

    /// For an unbiased image whose time does not matter.
    RenderSettings for_image_alone() const {
        RenderSettings settings = settings_;
        settings.scheduler = {.any_driver = true};
        return settings;
    }

    RenderSettings with(const SchedulerKind* kind) const {
        RenderSettings settings = settings_;
        settings.scheduler.kind = kind;
        settings.scheduler.any_driver = false;
        return settings;
    }

    Image render(const CompiledScene& scene, const RenderSettings& settings) const {
        RenderSession session(scene, settings);
        session.render(settings.spp, monitor_);
        return session.image();
    }

    void begin_stage(std::string name) {
        stage_ = std::move(name);
        ++stages_begun_;
        report_progress();
    }

    void report_progress() const {
        if (!host_.progress(stage_, double(stages_begun_ - 1) / double(stages_))) throw Stopped();
    }

    const ComparisonOptions& options_;
    const ComparisonHost& host_;
    Comparison& result_;
    const RenderSettings& settings_;
    std::string stage_;
    size_t stages_ = 0;
    size_t stages_begun_ = 0;
    Monitor monitor_ = [this](uint64_t /*paths_started*/) {
        report_progress();
        return true;
    };
};

}  // namespace

const Measurement* Lineup::find(std::string_view scheduler) const {
    const auto found =
        std::ranges::find(measurements, &scheduler_named(scheduler), &Measurement::kind);
    return found == measurements.end() ? nullptr : &*found;
}

const Measurement* Lineup::cut_off() const {
    const auto found = std::ranges::find_if(
        measurements, [](const Measurement& one) { return one.kind()->cuts_off; });
    return found == measurements.end() ? nullptr : &*found;
}

const Measurement& Lineup::fastest() const {
    return *std::ranges::min_element(measurements, {}, &Measurement::ranked_seconds);
}

Comparison run_comparison(const RenderSettings& settings, const ComparisonOptions& options,
                          const ComparisonHost& host) {
    Comparison result;
    result.settings = settings;
    try {
        Comparer(options, host, result).run();
    } catch (const Stopped&) {
        result.interrupted = true;
    }
    return result;
}

uint64_t affordable_paths(const CompiledScene& scene, RenderSettings settings) {
    const bool on_gpu = scene.device().info().backend == Backend::Cuda;
    const double seconds = on_gpu ? 0.15 : 0.4;
    const int shrink = std::max(1, settings.size.width / (on_gpu ? 512 : 64));
    settings.size = {settings.size.width / shrink, std::max(1, settings.size.height / shrink)};
    settings.crop = {0, 0, settings.size.width, settings.size.height};
    settings.scheduler = {};

    RenderSession pilot(scene, settings);
    pilot.render(1);  // loads the kernel
    for (uint32_t spp = 1;; spp *= 2) {
        pilot.restart();
        pilot.render(spp);
        const RunReport run = pilot.report();
        if (run.seconds > seconds / 10 || spp > max_samples / 2) {
            return uint64_t(run.paths_per_second() * seconds);
        }
    }
}

}  // namespace rekindle
