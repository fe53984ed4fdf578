// Intel's neural denoiser, which is optional. It runs on the host.
#pragma once

#include "core/image.h"
#include "film/look.h"

namespace rekindle {

/// Open Image Denoise if the build found it, and otherwise the stencil filter.
Denoiser best_denoiser();

/// Throws `OptionError` if this build lacks the denoiser.
void require_denoiser(Denoiser denoiser);

/// The guides may be noisy. The result may differ between machines.
Image open_image_denoise(Image colour, Image albedo, Image normal, int threads);

}  // namespace rekindle
