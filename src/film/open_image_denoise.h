// Intel's neural denoiser, which is optional. It runs on the host.
#pragma once

#include "core/image.h"
#include "film/look.h"

namespace rekindle {

/// Open Image Denoise if the build found it, and otherwise the stencil filter.
Denoiser best_denoiser();

/// Throws `OptionError` if this build lacks the denoiser.
void require_denoiser(Denoiser denoiser);

/// The means of each pixel's `Guide`, which may be noisy.
struct GuideImages {
    Image albedo, normal, emission;
};

/// Denoises in place. The result may differ between machines. Zero threads means all cores.
void open_image_denoise(Image& colour, const GuideImages& guides, int threads);

}  // namespace rekindle
