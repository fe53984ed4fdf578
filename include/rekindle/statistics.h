// What is measured while rendering: lanes, rays, times and noise.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "rekindle/path_options.h"
#include "rekindle/schedulers.h"

namespace rekindle {

enum class Backend : uint8_t { Cpu, Cuda };

struct DeviceInfo {
    Backend backend = Backend::Cpu;
    std::string name;    ///< "NVIDIA H100 80GB HBM3", or "CPU (16 threads)"
    int processors = 1;  ///< multiprocessors, or threads
    /// Set if "auto" took the CPU although the machine has an NVIDIA card.
    std::string why_not_gpu = {};
};

/// What the host has asked of a device so far.
struct DeviceUsage {
    uint64_t launches = 0;
    uint64_t host_waits = 0;  ///< downloads and calls of `wait`
    size_t bytes = 0;         ///< allocated now
    size_t peak_bytes = 0;
};

struct KernelTime {
    uint64_t launches = 0;
    double seconds = 0;
};

struct LaunchTime {
    const char* kernel;
    double seconds;
};

struct Profile {
    static constexpr size_t max_timeline = 4096;

    std::map<std::string, KernelTime> kernels;  ///< all launches, by kernel name
    std::vector<LaunchTime> timeline;           ///< the first `max_timeline` launches, in order
};

/// Lanes, summed over steps.
struct LaneCounts {
    uint64_t launched = 0;       ///< held by the schedule
    uint64_t in_busy_warps = 0;  ///< in a warp with at least one active lane
    uint64_t active = 0;

    double utilization() const { return launched > 0 ? double(active) / double(launched) : 0; }
    LaneCounts& operator+=(const LaneCounts& other) {
        launched += other.launched;
        in_busy_warps += other.in_busy_warps;
        active += other.active;
        return *this;
    }
    friend bool operator==(const LaneCounts&, const LaneCounts&) = default;
};

/// What a scheduler did. A path step is one segment with its shading and its shadow ray, except
/// under `persistent`, where it is one round of refilling.
struct Totals {
    LaneCounts steady;           ///< per path step, while samples remained
    LaneCounts drain;            ///< per path step, after the last sample was claimed
    LaneCounts traversal;        ///< per BVH step, in a traced run only; empty warps take none
    uint64_t shading_steps = 0;  ///< batches of hits that a warp shaded, in a traced run only
    uint64_t closest_rays = 0;
    uint64_t shadow_rays = 0;
    uint64_t cut_off = 0;  ///< paths that only the depth limit ended

    LaneCounts lanes() const { return LaneCounts(steady) += drain; }
    uint64_t rays() const { return closest_rays + shadow_rays; }
};

inline constexpr int lanes_in_warp = 32;

/// The corner of the schedule that a lane map shows.
inline constexpr uint32_t mapped_lanes = 64;
inline constexpr uint32_t mapped_steps = 128;

/// The lanes of a run, step by step. Wavefront warps step together. Under `megakernel` and
/// `persistent`, step n sums each warp's own n-th step.
struct UtilizationTrace {
    uint32_t steps_per_bin = 1;
    std::vector<LaneCounts> bins;  ///< the last also holds whatever came later
    /// [step][lane], `mapped_steps` by `mapped_lanes`: the segment that a lane traced, counted from
    /// 1 and held at 255, or zero if it was idle.
    std::vector<uint8_t> lane_map;
};

/// With fewer samples a pixel, the estimate would be far too low.
inline constexpr uint32_t least_samples_for_noise = 4;

struct Noise {
    /// The root mean square, over lit pixels, of the luminance's standard error over (the luminance
    /// that the pixel probably tends to + 0.1 × the median). It is empty if samples are too few or
    /// no pixel is lit.
    std::optional<double> level;
    double unlit_share = 1;
    double median_luminance = 0;  ///< of lit pixels
    double worst_pixel = 0;       ///< the largest relative error
    double without_worst = 0;     ///< the level if that pixel had no error
    /// Rare, bright paths make up so much of the level that those not yet found may add more.
    bool is_lower_bound = false;

    bool operator==(const Noise&) const = default;
};

inline constexpr uint32_t longest_surveyed_path = 1024;

/// How a scene's paths behave, whatever schedules them.
struct Survey {
    /// The mean, over all bounces, of the largest share of a colour that was kept.
    double albedo = 0;
    /// The share of segments that ended on a surface. It is 1 in a closed room.
    double hit_share = 0;
    /// How many paths had i segments. Longer ones count as `longest_surveyed_path`.
    std::vector<uint64_t> lengths;
};

/// The K at which `fixed-k` loses at most the share `bias` of the light, in a closed room of this
/// albedo: 1 + ⌈ln bias / ln albedo⌉, with the albedo held within 0.01 to 0.99.
uint32_t steps_for_bias(double bias, double albedo);

/// What the guide has learned from so far.
struct GuideReport {
    uint32_t cells = 0;
    uint64_t pilot_paths = 0;  ///< they stay out of the image, and out of the run's counts
    double seconds = 0;        ///< of learning, which are part of the run's
};

/// What a render has done since it last started.
struct RunReport {
    const SchedulerKind* scheduler = &scheduler_named(default_scheduler);
    uint32_t pool = 0;
    /// It is 1 where a CPU rendered without simulating warps. That lane is always active.
    int warp_width = lanes_in_warp;
    bool only_diffuse = false;  ///< whether the scene needs no other shading
    uint32_t spp = 0;  ///< under adaptive sampling, the passes: about the mean over the pixels
    uint32_t resumed_spp = 0;          ///< those of them that came from a checkpoint
    uint64_t paths = 0;                ///< traced since the start or the resume
    std::vector<uint64_t> rank_paths;  ///< in a team, those of each rank
    double seconds = 0;                ///< from the first launch until the film is complete
    Noise noise;
    double noise_seconds = 0;  ///< all but the last estimate are also part of `seconds`
    Totals totals;
    uint64_t rejected_samples = 0;
    DeviceUsage usage;  ///< launches and waits of this run; all the device's memory

    uint32_t max_depth = no_limit;       ///< under `fixed-k`, this is K
    std::optional<double> pilot_albedo;  ///< if K came from a pilot run
    std::optional<GuideReport> guide;    ///< if the render is guided

    double paths_per_second() const { return seconds > 0 ? double(paths) / seconds : 0; }
    double rays_per_second() const { return seconds > 0 ? double(totals.rays()) / seconds : 0; }
};

/// Lanes step by step, from runs that are not timed.
struct Traces {
    uint32_t spp = 0;  ///< fewer than the timed runs had, if those were long
    Totals totals;
    UtilizationTrace whole;
    std::vector<LaneCounts> opening;  ///< the first `mapped_steps` steps, one by one
};

/// A run, with its lanes step by step.
struct TracedRun {
    RunReport run;
    Traces traces;

    const SchedulerKind* kind() const { return run.scheduler; }
};

/// Why a render stopped.
enum class Ending : uint8_t {
    Samples,      ///< it has the samples that were asked for, or that cap it
    Noise,        ///< it reached the noise
    Time,         ///< its time ran out
    Black,        ///< no pixel is lit, so there is no noise to lower
    Firefly,      ///< only one pixel keeps it above the noise
    OutOfReach,   ///< the noise would take more samples than a film holds
    Interrupted,  ///< the user stopped it
};

inline constexpr std::array<std::string_view, 7> ending_names = {
    "samples", "noise", "time", "black", "firefly", "out-of-reach", "interrupted"};

}  // namespace rekindle
