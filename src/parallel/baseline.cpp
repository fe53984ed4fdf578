#include "parallel/baseline.h"

namespace rekindle {

std::unique_ptr<Baseline> open_baseline(Device& device) {
#ifdef REKINDLE_HAS_CUDA
    if (device.info().backend == Backend::Cuda) return open_cub_baseline(device);
#endif
    return open_openmp_baseline(device);
}

}  // namespace rekindle
