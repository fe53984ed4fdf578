// Measures schedulers against each other on one scene. docs/report.md describes the method.
#pragma once

#include "rekindle/gpu_model.h"
#include "rekindle/measure.h"
#include "render/session.h"

namespace rekindle {

struct ComparisonOptions {
    std::vector<const SchedulerKind*> schedulers;
    std::vector<double> albedo_scales;
    uint32_t repeats = 3;
    std::optional<Image> reference;  ///< converged, and of the crop's size
};

/// An image on its way, at one sample count.
struct CurvePoint {
    uint32_t spp = 0;
    double seconds = 0;
    std::optional<double> noise;
    std::optional<double> true_error;  ///< the root of the relative MSE against the reference
};

/// One scheduler on one scene. Its run has the median of `seconds`.
struct Measurement : TracedRun {
    std::vector<double> seconds;  ///< of each timed run, from the shortest up
    ImageError against_unbiased;  ///< at equal samples and seed, so it holds no noise
    Profile profile;
    uint64_t profiled_paths = 0;
    std::vector<CurvePoint> curve;
    std::optional<GpuBill> bill;  ///< on a CPU, if it was traced

    /// The time that the schedulers are ranked by: the modelled one if there is any.
    double ranked_seconds() const {
        return bill ? bill->seconds_per_path() * double(run.paths) : run.seconds;
    }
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
    const Measurement* find(std::string_view scheduler) const;
    /// The one that cuts paths off, likewise.
    const Measurement* cut_off() const;
    /// By `ranked_seconds`.
    const Measurement& fastest() const;
    bool is_modelled() const { return measurements.front().bill.has_value(); }
};

/// What a scheduler renders in the common time.
struct EqualTimeImage {
    const SchedulerKind* scheduler = nullptr;
    uint32_t spp = 0;  ///< at least 1, even if that takes longer
    double seconds = 0;
    Image image;
    ImageError error;  ///< against an unbiased image of another seed
};

struct EqualTime {
    double seconds = 0;  ///< as `ranked_seconds`
    uint32_t reference_spp = 0;
    std::vector<EqualTimeImage> images;
};

/// `fixed-k` at one of several K.
struct CutOffPoint {
    uint32_t k = 0;
    double ranked_seconds = 0;
    double light_lost = 0;
};

/// Other albedos get traces only of the wavefront's two extremes, cutting off and regenerating.
inline bool is_traced_in_sweeps(const SchedulerKind& kind) {
    return !kind.one_kernel && (kind.cuts_off || kind.regenerates);
}

struct Comparison {
    RenderSettings settings;
    Lineup own;  ///< at the scene's own albedo
    Image unbiased_image;
    EqualTime equal_time;
    Image fixed_k_image;               ///< empty if `fixed-k` did not run
    std::vector<CutOffPoint> k_sweep;  ///< likewise
    std::vector<Lineup> sweep;         ///< none of them is profiled
    bool interrupted = false;
};

/// What a comparison needs from its caller.
struct ComparisonHost {
    /// The scene with its albedos scaled, until the next call.
    std::function<const CompiledScene&(double albedo_scale)> scene_at;
    /// Told often what is running, and the share of the work that is done. If it returns false, the
    /// comparison ends with what is complete.
    std::function<bool(const std::string& stage, double done)> progress;
};

Comparison run_comparison(const RenderSettings& settings, const ComparisonOptions& options,
                          const ComparisonHost& host);

/// About how many paths make a run that is long enough to time and short enough to repeat.
uint64_t affordable_paths(const CompiledScene& scene, RenderSettings settings);

}  // namespace rekindle
