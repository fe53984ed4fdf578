// What to render and how. An option overrides the scene file, which overrides the default.
#pragma once

#include "core/vector.h"
#include "rekindle/description.h"
#include "schedule/scheduler.h"

namespace rekindle {

inline constexpr int max_image_side = 32768;
inline constexpr int64_t max_film_pixels = int64_t{1} << 27;
inline constexpr uint32_t max_samples = max_sum_terms;
inline constexpr uint32_t max_finite_depth = 1'000'000;

struct ImageSize {
    int width = 1280;
    int height = 720;
};

/// What the user asked for. Depths may be `no_limit`.
struct Options {
    std::optional<ImageSize> size;
    std::optional<Crop> crop;
    std::optional<uint32_t> spp;
    std::optional<double> noise;
    std::optional<double> seconds;
    bool adaptive = false;
    uint32_t seed = 0;
    SamplerKind sampler = SamplerKind::Sobol;
    std::optional<PixelFilter> filter;
    std::optional<uint32_t> max_depth;
    std::optional<uint32_t> roulette_depth;
    std::optional<float> clamp;
    bool transparent = false;

    std::optional<std::string> camera;  ///< a name, or a number from 0
    std::optional<Transform> look_at;
    std::optional<double> fov_degrees;  ///< across the image's width
    std::optional<double> view_width;   ///< what an orthographic camera sees across it
    std::optional<double> aperture_radius;
    std::optional<double> focus_distance;

    SchedulerOptions scheduler;
    std::optional<uint32_t> fixed_k;
    std::optional<double> bias;

    /// The cut-off of `fixed-k`, if the user set it directly or as a depth limit.
    std::optional<uint32_t> given_k() const {
        return fixed_k || max_depth == no_limit ? fixed_k : max_depth;
    }
};

/// The options with every gap filled.
struct RenderSettings {
    ImageSize size;
    Crop crop;
    uint32_t spp = 256;  ///< under `adaptive`, the mean over the pixels
    bool capped = true;  ///< if not, `spp` is only the most that a film holds
    std::optional<double> noise;
    std::optional<double> seconds;
    bool adaptive = false;
    Part part;
    uint32_t seed = 0;
    SamplerKind sampler = SamplerKind::Sobol;
    FilterDescription filter;
    uint32_t max_depth = no_limit;
    uint32_t roulette_depth = 3;
    bool hide_emitters = false;
    std::optional<float> clamp;
    bool transparent = false;
    CameraDescription camera;

    SchedulerOptions scheduler;
    /// The cut-off of `fixed-k`. Without it, a pilot run finds the K that loses the share `bias`.
    std::optional<uint32_t> fixed_k;
    double bias = 0.01;

    uint64_t pixel_count() const { return uint64_t(crop.width) * crop.height; }
    /// Whether the render pauses at each `next_check` to look at its noise.
    bool has_checks() const { return noise || seconds || adaptive; }
};

/// Throws `OptionError` for options that do not fit the scene or each other, and `InputError` if
/// the scene's own settings are past a limit.
RenderSettings resolve_settings(const SceneDescription& scene, const Options& options);

}  // namespace rekindle
