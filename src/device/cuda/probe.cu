#include "device/cuda/check.h"

namespace rekindle::cuda {
namespace {

__global__ void do_nothing() {}

}  // namespace

cudaError_t probe_machine_code() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, do_nothing);
}

}  // namespace rekindle::cuda
