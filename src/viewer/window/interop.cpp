#include "viewer/window/interop.h"

#ifdef REKINDLE_HAS_CUDA

// The loader must come before any other header of OpenGL.
#include <glad/gl.h>
// So this stays second.
#include <cuda_gl_interop.h>

#include <algorithm>

#include "rekindle/error.h"

namespace rekindle::viewer {
namespace {

void check_cuda(cudaError_t status, const std::string& action) {
    if (status != cudaSuccess)
        throw Error("CUDA failed in " + action + ": " + cudaGetErrorString(status));
}

/// Makes the pixels' GPU this thread's, and says whether it is the one that OpenGL draws with.
bool join_gpu_of(const void* pixels) {
    cudaPointerAttributes owner{};
    check_cuda(cudaPointerGetAttributes(&owner, pixels), "finding the frame's GPU");
    check_cuda(cudaSetDevice(owner.device), "choosing the frame's GPU");
    std::array<int, 16> drawing{};
    unsigned count = 0;
    return cudaGLGetDevices(&count, drawing.data(), drawing.size(), cudaGLDeviceListAll) ==
               cudaSuccess &&
           count == 1 && drawing[0] == owner.device;
}

}  // namespace

SharedTexture::~SharedTexture() {
    if (resource_ != nullptr) cudaGraphicsUnregisterResource(resource_);
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
}

bool SharedTexture::write(const FrameBuffer& frame) {
    if (resource_ == nullptr) {
        if (!join_gpu_of(frame.pixels()) ||
            cudaGraphicsGLRegisterImage(&resource_, texture_, GL_TEXTURE_2D,
                                        cudaGraphicsRegisterFlagsWriteDiscard) != cudaSuccess) {
            cudaGetLastError();
            resource_ = nullptr;
            return false;
        }
        check_cuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "making a stream");
    }
    constexpr const char* action = "passing a frame to OpenGL";
    const size_t row = frame.size().width * sizeof(Rgba8);
    cudaArray_t texels = nullptr;
    check_cuda(cudaGraphicsMapResources(1, &resource_, stream_), action);
    check_cuda(cudaGraphicsSubResourceGetMappedArray(&texels, resource_, 0, 0), action);
    check_cuda(cudaMemcpy2DToArrayAsync(texels, 0, 0, frame.pixels(), row, row, frame.size().height,
                                        cudaMemcpyDeviceToDevice, stream_),
               action);
    check_cuda(cudaGraphicsUnmapResources(1, &resource_, stream_), action);
    check_cuda(cudaStreamSynchronize(stream_), action);
    return true;
}

std::vector<Rgba8> download(const FrameBuffer& frame) {
    std::vector<Rgba8> pixels(size_t(frame.size().width) * frame.size().height);
    check_cuda(cudaMemcpy(pixels.data(), frame.pixels(), pixels.size() * sizeof(Rgba8),
                          cudaMemcpyDeviceToHost),
               "downloading a frame");
    return pixels;
}

}  // namespace rekindle::viewer

#else  // no frame is ever on a GPU

namespace rekindle::viewer {

SharedTexture::~SharedTexture() = default;
bool SharedTexture::write(const FrameBuffer& /*frame*/) { return false; }
std::vector<Rgba8> download(const FrameBuffer& /*frame*/) { return {}; }

}  // namespace rekindle::viewer

#endif
