#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "device/device.h"
#include "rekindle/error.h"

namespace rekindle::cuda {

/// Makes this GPU the calling thread's current one, and returns the stream that its work goes to.
cudaStream_t enter(const Device& device);

/// Fails unless this build has code that the current GPU can run.
cudaError_t probe_machine_code();

/// Throws if a CUDA call failed. `action` says what the call was for.
inline void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    throw Error(std::string("CUDA failed in ") + action + ": " + cudaGetErrorString(status),
                status == cudaErrorMemoryAllocation ? ExitCode::NoDevice : ExitCode::Failed);
}

}  // namespace rekindle::cuda
