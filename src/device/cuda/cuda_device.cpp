#include <fmt/core.h>

#include "device/backends.h"
#include "device/cuda/check.h"
#include "device/gpu_count.h"

namespace rekindle::cuda {
namespace {

/// All work goes to the default stream, which keeps it in order.
class CudaDevice final : public Device {
public:
    explicit CudaDevice(const cudaDeviceProp& properties)
        : Device({Backend::Cuda, properties.name, properties.multiProcessorCount}) {
        check(cudaEventCreate(&start_), "creating an event");
        check(cudaEventCreate(&stop_), "creating an event");
    }

    ~CudaDevice() override {
        cudaEventDestroy(start_);
        cudaEventDestroy(stop_);
    }

    void fill(void* memory, uint8_t byte, size_t bytes) override {
        check(cudaMemsetAsync(memory, byte, bytes), "a fill");
    }
    void upload(void* to, const void* from, size_t bytes) override {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "an upload");
    }
    void copy(void* to, const void* from, size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice), "a copy");
    }

protected:
    void* try_allocate(size_t bytes) override {
        void* memory = nullptr;
        const cudaError_t status = cudaMalloc(&memory, bytes);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();  // or the next launch would report it
            return nullptr;
        }
        check(status, "an allocation");
        return memory;
    }
    void free(void* memory) noexcept override { cudaFree(memory); }
    void copy_to_host(void* to, const void* from, size_t bytes) override {
        check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "a kernel or a download");
    }
    void synchronize() override { check(cudaDeviceSynchronize(), "a kernel"); }
    void start_clock() override { check(cudaEventRecord(start_), "starting a clock"); }
    double stop_clock() override {
        float milliseconds = 0;
        check(cudaEventRecord(stop_), "stopping a clock");
        check(cudaEventSynchronize(stop_), "a kernel");
        check(cudaEventElapsedTime(&milliseconds, start_, stop_), "reading a clock");
        return milliseconds * 1e-3;
    }

private:
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
};

void require(cudaError_t status, int ordinal) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    const char* cause = status == cudaErrorInsufficientDriver
                            ? "there is no NVIDIA driver, or it is too old for this build"
                            : cudaGetErrorString(status);
    throw DeviceError(fmt::format("cannot use CUDA device {}: {}", ordinal, cause));
}

}  // namespace

std::unique_ptr<Device> open(int ordinal) {
    cudaDeviceProp properties{};
    require(cudaGetDeviceProperties(&properties, ordinal), ordinal);
    if (properties.major * 10 + properties.minor < 75) {
        throw DeviceError(fmt::format("cannot use {}: it is older than Turing", properties.name));
    }
    require(cudaSetDevice(ordinal), ordinal);
    return std::make_unique<CudaDevice>(properties);
}

}  // namespace rekindle::cuda

int rekindle::gpu_count() {
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
    cudaGetLastError();
    return 0;
}
