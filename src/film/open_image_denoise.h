// Intel's neural denoiser, which is optional. It runs on the host.
#pragma once

#include "core/vector.h"
#include "rekindle/image.h"
#include "rekindle/look.h"

namespace rekindle {

/// Open Image Denoise if the build found it, and otherwise the stencil filter.
Denoiser best_denoiser();

/// Throws `OptionError` if this build lacks the denoiser.
void require_denoiser(Denoiser denoiser);

/// The means of each pixel's `SurfaceCues`, which may be noisy.
struct SurfaceCueImages {
    Image albedo, normal, emission;
};

/// Denoises in place. The result may differ between machines. Zero threads means all cores.
void open_image_denoise(Image& colour, const SurfaceCueImages& cues, int threads);

}  // namespace rekindle
