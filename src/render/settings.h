// What to render and how. An option overrides the scene file, which overrides the default.
#pragma once

#include "rekindle/option_table.h"
#include "schedule/scheduler.h"

namespace rekindle {

static_assert(max_samples == max_sum_terms);

/// The options with every gap filled.
struct RenderSettings : PathOptions {
    Options given;  ///< as they were asked for

    ImageSize size;
    Crop crop;
    uint32_t spp = 256;  ///< under `adaptive`, the mean over the pixels
    bool capped = true;  ///< if not, `spp` is only the most that a film holds
    std::optional<double> noise;
    std::optional<double> seconds;
    bool adaptive = false;
    SamplePart part;
    FilterDescription filter;
    uint32_t max_depth = no_limit;
    uint32_t roulette_depth = default_roulette_depth;
    bool hide_emitters = false;
    CameraDescription camera;
    /// For each of the film's tiles, or for none: whether no ray of this camera meets anything
    /// there. Those need no paths, and the report counts none for them.
    std::vector<bool> empty_tiles;

    SchedulerOptions scheduler;
    /// The cut-off of `fixed-k`. Without it, a pilot run finds the K that loses the share `bias`.
    std::optional<uint32_t> fixed_k;
    double bias = default_bias;

    uint64_t pixel_count() const { return uint64_t(crop.width) * crop.height; }
    /// Whether the render pauses at each `next_check` to look at its noise.
    bool has_checks() const { return noise || seconds || adaptive; }
    /// For the table of options to read. The crop is set only if it is not the whole image.
    RenderRequest as_request() const;
};

/// Throws `OptionError` for options that do not fit the scene or each other, and `InputError` if
/// the scene's own settings are past a limit.
RenderSettings resolve_settings(const SceneDescription& scene, const Options& options);

}  // namespace rekindle
