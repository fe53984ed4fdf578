#pragma once

#include "viewer/render_thread.h"

struct cudaGraphicsResource;  // NOLINT(readability-identifier-naming)
struct CUstream_st;           // NOLINT(readability-identifier-naming)

namespace rekindle::viewer {

/// An OpenGL texture as CUDA sees it. The texture's context must be current, and the texture must
/// keep its size for as long as this lives.
class SharedTexture {
public:
    explicit SharedTexture(unsigned texture) : texture_(texture) {}
    SharedTexture(const SharedTexture&) = delete;
    SharedTexture& operator=(const SharedTexture&) = delete;
    ~SharedTexture();  // NOLINT(performance-trivially-destructible): only without CUDA

    /// Copies a frame on the GPU to the texture's corner, beside any kernels that are running.
    /// Returns false if OpenGL is not on that GPU.
    bool write(const FrameBuffer& frame);

private:
    [[maybe_unused]] unsigned texture_;
    [[maybe_unused]] cudaGraphicsResource* resource_ = nullptr;
    [[maybe_unused]] CUstream_st* stream_ = nullptr;
};

/// The pixels of a frame on the GPU, for when `write` has refused it.
std::vector<Rgba8> download(const FrameBuffer& frame);

}  // namespace rekindle::viewer
