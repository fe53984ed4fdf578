// Measures schedulers against each other on one scene. docs/report.md describes the method.
#pragma once

#include "render/image_error.h"
#include "render/session.h"

namespace rekindle {

struct ComparisonOptions {
    std::vector<SchedulerKind> schedulers;
    std::vector<double> albedo_scales;
    uint32_t repeats = 3;
    std::optional<Image> reference;  ///< converged, and of the crop's size
};

/// Lanes step by step, from runs that are not timed.
struct Traces {
    uint32_t spp = 0;  ///< fewer than the timed runs had, if those were long
    Totals totals;
    UtilizationTrace whole;
    std::vector<LaneCounts> opening;  ///< the first `mapped_steps` steps, one by one
};

/// An image on its way, at one sample count.
struct CurvePoint {
    uint32_t spp = 0;
    double seconds = 0;
    std::optional<double> noise;
    std::optional<double> true_error;  ///< the root of the relative MSE against the reference
};

/// One scheduler on one scene.
struct Measurement {
    RunReport run;                ///< with the median of `seconds`
    std::vector<double> seconds;  ///< of each timed run, from the shortest up
    ImageError against_unbiased;  ///< at equal samples and seed, so it holds no noise
    Traces traces;
    Profile profile;
    uint64_t profiled_paths = 0;
    std::vector<CurvePoint> curve;

    SchedulerKind kind() const { return run.scheduler; }
    /// (longest − shortest) / median
    double spread() const { return (seconds.back() - seconds.front()) / run.seconds; }
    double light_lost() const { return 1 - against_unbiased.mean_ratio(); }
};

/// All the schedulers at one albedo.
struct Lineup {
    double albedo_scale = 1;
    Survey survey;
    std::vector<Measurement> measurements;

    /// Null if that scheduler did not run.
    const Measurement* find(SchedulerKind kind) const;
    const Measurement& fastest() const;
};

/// What a scheduler renders in the common time.
struct EqualTimeImage {
    SchedulerKind scheduler = SchedulerKind::Persistent;
    uint32_t spp = 0;  ///< at least 1, even if that takes longer
    double seconds = 0;
    Image image;
    ImageError error;  ///< against an unbiased image of another seed
};

struct EqualTime {
    double seconds = 0;
    uint32_t reference_spp = 0;
    std::vector<EqualTimeImage> images;
};

struct Comparison {
    RenderSettings settings;
    Lineup own;  ///< at the scene's own albedo
    Image unbiased_image;
    Image fixed_k_image;  ///< empty if `fixed-k` did not run
    EqualTime equal_time;
    std::vector<Lineup> sweep;  ///< only `fixed-k` and `regen` are traced, and none is profiled
    bool interrupted = false;
};

/// What a comparison needs from its caller.
struct ComparisonHost {
    /// Builds the scene. Only one is alive at a time.
    std::function<std::unique_ptr<CompiledScene>(const SceneOptions&)> compile;
    /// Told often what is running, and the share of the work that is done. If it returns false, the
    /// comparison ends with what is complete.
    std::function<bool(const std::string& stage, double done)> progress;
};

/// `scene` is the one at its own albedo.
Comparison compare_schedulers(std::unique_ptr<CompiledScene> scene, const RenderSettings& settings,
                              const ComparisonOptions& options, const ComparisonHost& host);

/// About how many paths make a run that is long enough to time and short enough to repeat.
uint64_t affordable_paths(const CompiledScene& scene, RenderSettings settings);

}  // namespace rekindle
