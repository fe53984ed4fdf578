#pragma once

namespace rekindle {

/// The CUDA devices that this process may use. Without a driver or the CUDA back end, none.
int gpu_count();

}  // namespace rekindle
