// What a path carries from step to step, and the settings that all paths share.
#pragma once

#include "rekindle/path_options.h"
#include "transport/guide_view.h"

namespace rekindle {

/// Beside the scene, all that an image depends on.
struct Estimator : PathOptions {
    Camera camera;
    uint32_t max_depth;       ///< in segments
    uint32_t roulette_depth;  ///< roulette is played after this segment and each later one
    bool hide_emitters;       ///< camera rays pass through lights, and see no sky
    GuideView guide{};
    uint16_t camera_medium = 0;
};

struct Path {
    Ray ray;
    Rgb throughput;
    float scatter_pdf;  ///< of the ray's direction; zero from a delta lobe, −1 from the camera
    Rgb radiance;
    float eta;  ///< the product of the relative indices of refraction crossed
    Pixel pixel;
    uint32_t sample;
    uint32_t depth;  ///< segments traced; one that goes straight through a surface is still one
    /// How far the segment had come when it passed the ray's origin. Only `feature::layers` sets
    /// it.
    float passed = 0;
    /// The number of the medium that the ray is in, and how many rays the path has had before. Only
    /// `feature::media` sets them.
    uint16_t medium = 0;
    uint16_t stretches = 0;

    /// Whether it has passed nothing but holes in masks.
    RK_INLINE bool is_camera_ray() const { return scatter_pdf < 0; }
};

/// What shading leaves to be done.
struct Bounce {
    Flag goes_on = false;     ///< the path has a new ray
    Flag has_shadow = false;  ///< even if the path has ended
    Flag cut_off = false;     ///< only the depth limit ended it
    float albedo = 0;         ///< the largest share of a colour that this bounce kept
};

/// The random numbers of one sample of one pixel.
RK_INLINE Sampler sampler_for(const Estimator& estimator, Pixel pixel, uint32_t sample) {
    return {estimator.sampler, estimator.seed, pixel.key(), sample};
}

}  // namespace rekindle
